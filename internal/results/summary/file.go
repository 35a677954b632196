package summary

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/base/textfile"
	"darkchess/internal/results/stats"
)

// Read reads a summary and checks that it holds the results that its kind promises.
func Read(path string) (Summary, error) {
	const maxMB = 256
	text, err := textfile.ReadFile(path, maxMB)
	if err != nil {
		return Summary{}, err
	}
	return Parse(path, text)
}

// Parse is [Read] for a file's text. The path only names it in errors.
func Parse(path, text string) (Summary, error) {
	var s Summary
	// A later version may have changed the other fields' types, so it is told first.
	err := json.Unmarshal([]byte(text), &s)
	if s.Version > Version || err == nil && s.Version < 1 {
		return Summary{}, fmt.Errorf("%s has format version %d; this build reads versions 1 to %d", path, s.Version, Version)
	}
	if err != nil {
		return Summary{}, fmt.Errorf("%s is not a summary: %w", path, err)
	}
	if err := s.check(); err != nil {
		return Summary{}, fmt.Errorf("%s: %w", path, err)
	}
	if s.Version == 1 {
		s.upgrade()
	}
	return s, nil
}

// Output describes a summary's file, which may replace only a summary of the same kind.
func Output(path string, kind Kind) output.File {
	return output.File{Path: path, Kind: output.Summary(string(kind))}
}

// Write stores a summary, making its folder if need be. A failed write leaves
// an earlier file as it was.
func Write(path string, s Summary) error {
	s.Version = Version
	if err := s.check(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	data, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, append(data, '\n'))
}

func (s Summary) check() error {
	present, known := map[Kind]bool{
		KindMatch:      s.Match != nil,
		KindSweep:      s.Sweep != nil,
		KindAblation:   s.Ablation != nil,
		KindGenerators: s.Generators != nil,
		KindSPRT:       s.SPRT != nil,
		KindTune:       s.Tune != nil,
		KindPerfect:    s.Perfect != nil,
		KindRatings:    s.Ratings != nil,
	}[s.Kind]
	switch {
	case !known:
		return fmt.Errorf("unknown kind of summary %q", s.Kind)
	case !present:
		return fmt.Errorf("the %s results are missing", s.Kind)
	case !s.listsAgree():
		return errors.New("the summary is damaged: its lists do not match")
	}
	return nil
}

// listsAgree is false for a damaged summary, whose lists differ in length.
func (s Summary) listsAgree() bool {
	agree := true
	if w := s.Sweep; w != nil {
		points := 1
		for _, axis := range w.Axes {
			points *= len(axis.Values)
		}
		agree = (len(w.Axes) == 1 || len(w.Axes) == 2) && len(w.Points) == points && 0 <= w.Best && w.Best < points &&
			!slices.ContainsFunc(w.Points, func(p Point) bool { return len(p.Values) != len(w.Axes) })
	}
	if g := s.Generators; g != nil {
		for _, c := range []*Comparison{g.EqualPlayouts, g.EqualTime} {
			agree = agree && (c == nil || len(c.Points) == len(g.Rows) && 0 <= c.Reference && c.Reference < len(c.Points))
		}
	}
	if t := s.Tune; t != nil {
		agree = agree && !slices.ContainsFunc(t.Trace, func(step TuneStep) bool { return len(step.Values) != len(t.Params) }) &&
			!slices.ContainsFunc(t.Forfeited, func(p Probe) bool { return len(p.Values) != len(t.Params) })
	}
	if p := s.Perfect; p != nil {
		agree = agree && len(p.C) > 0 && len(p.Playouts) > 0 && len(p.Percent) == len(p.C) &&
			!slices.ContainsFunc(p.Percent, func(row []stats.Estimate) bool { return len(row) != len(p.Playouts) })
	}
	return agree
}

// CommandName joins a command's words with every path cut to its last element,
// so that a summary tells nothing of the folders of the machine that made it.
func CommandName(words []string) string {
	short := make([]string, len(words))
	for i, word := range words {
		flag, value := "", word
		if at := strings.IndexByte(word, '='); at >= 0 && strings.HasPrefix(word, "-") {
			flag, value = word[:at+1], word[at+1:]
		}
		short[i] = flag + value[strings.LastIndexAny(value, `/\`)+1:]
	}
	return strings.Join(short, " ")
}
