package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/printable"
	"darkchess/internal/present/figure"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/present/report/typeset"
	"darkchess/internal/results/summary"
)

// sources returns the summaries that a directive shows.
func (r *results) sources(verb, name string) ([]finding.Source, error) {
	switch {
	case !slices.Contains([]string{"figure", "plot", "table", "boards"}, verb):
		return nil, nil
	case verb != "plot" || r.has(name): // though it may hold a comma
		return r.list([]string{name})
	}
	return r.list(strings.Split(name, ","))
}

func (w *writer) directive(verb, name string, caption []typeset.Span) error {
	sources, err := w.results.sources(verb, name)
	if err != nil {
		return err
	}
	if verb != "boards" {
		caption = append(caption, typeset.Span{Text: " " + marksOf(sources)})
	}
	var (
		picture figure.Figure
		table   typeset.Table
	)
	switch verb {
	case "plot":
		picture, err = plot(sources)
	case "figure":
		picture, err = figure.New(sources[0].Summary)
	case "boards":
		picture, err = w.boards(sources[0])
	case "diagram":
		if picture = figure.Iteration(); name != "iteration" {
			err = fmt.Errorf("there is no diagram %q: want iteration", name)
		}
	case "table":
		table, err = finding.Table(sources[0])
	case "parameters":
		table, err = parameters(name)
	case "caption":
		w.caption = caption
		return nil
	default:
		err = fmt.Errorf("@%s is unknown: want one of @%s, or \\@ for a plain @", verb, strings.Join(slices.Sorted(maps.Keys(numberedAs)), ", @"))
	}
	switch {
	case err != nil:
	case numberedAs[verb] == "Figure":
		w.doc.Picture(picture, caption)
	default:
		w.doc.Table(table, caption)
	}
	return err
}

// marksOf returns the mark that some results share, or else says which has which.
func marksOf(sources []finding.Source) string {
	names := map[string][]string{}
	for _, s := range sources {
		names[s.Mark] = append(names[s.Mark], s.Name)
	}
	var marks []string
	for _, mark := range slices.Sorted(maps.Keys(names)) {
		if len(names) > 1 && mark != "" {
			mark = "Of these, " + printable.List(names[mark]) + ": " + mark
		}
		marks = append(marks, mark)
	}
	return strings.Join(marks, " ")
}

func plot(sources []finding.Source) (figure.Figure, error) {
	var all []summary.Summary
	for _, s := range sources {
		all = append(all, s.Drawn())
	}
	return figure.Panels(all...)
}

func (w *writer) boards(s finding.Source) (figure.Figure, error) {
	if s.Match == nil || !finding.NewMatch(s, nil).HasBoards() {
		return figure.Figure{}, fmt.Errorf("%s is not a match on 1 to %d boards", w.results.path(s.Name), figure.MaxBoards)
	}
	f, err := figure.Boards(s.Match.Rows)
	if err != nil {
		err = fmt.Errorf("%s: %w", w.results.path(s.Name), err)
	}
	return f, err
}

// parameters lists the agent's parameters under presets, which are separated by commas.
func parameters(presets string) (typeset.Table, error) {
	declared, header := new(player.Settings).Params(), []string{"flag"}
	rows := make([][]string, len(declared))
	for name := range strings.SplitSeq(presets, ",") {
		settings, err := player.Preset(name)
		if err != nil {
			return typeset.Table{}, err
		}
		header = append(header, name)
		for i, p := range settings.Params() {
			rows[i] = append(rows[i], p.String())
		}
	}
	t := typeset.Table{Header: typeset.PlainRow(append(header, "meaning")...)}
	for i, p := range declared {
		t.Rows = append(t.Rows, typeset.PlainRow(slices.Concat([]string{"--" + p.Name}, rows[i], []string{p.Help})...))
	}
	return t, nil
}
