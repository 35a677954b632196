package report

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/results/summary"
)

// The marks that stand beside a result.
const (
	bundledMark = "bundled"
	otherMark   = "other\u00a0build"
)

// A standard is what a reader takes every result to be: of one build of
// the agent, and if the report has an author, that author's.
type standard struct {
	authored bool
	// build is the one handed in, or without an author the match's. It is empty if it is not known.
	build string
}

func (st standard) isOther(build string) bool {
	return build == "" || st.build != "" && build != st.build
}

// mark returns a text such as "[bundled]", or nothing.
func (st standard) mark(s summary.Summary) string {
	var marks []string
	if st.authored && s.Bundled {
		marks = append(marks, bundledMark)
	}
	// Every build plays classic alike, but an author's may have been changed.
	if st.isOther(s.Setup.AgentBuild) && (st.authored || s.Setup.Preset != classic) {
		marks = append(marks, otherMark)
	}
	if marks == nil {
		return ""
	}
	return "[" + strings.Join(marks, ", ") + "]"
}

// notice explains the marks that some results have.
func (st standard) notice(used []finding.Source) string {
	other := "the one handed in"
	if !st.authored {
		other = "the one that played the match"
	}
	var text []string
	for _, meaning := range [][2]string{
		{bundledMark, "came with the project: this report's author did not play it"},
		{otherMark, "was played by another build of the agent than " + other},
	} {
		if slices.ContainsFunc(used, func(s finding.Source) bool { return strings.Contains(s.Mark, meaning[0]) }) {
			text = append(text, fmt.Sprintf("A result marked [%s] %s.", meaning[0], meaning[1]))
		}
	}
	return strings.Join(text, " ")
}

// keywords lists the results for the PDF's properties, where [Warnings] finds them after the summaries have changed.
func keywords(preset string, used []finding.Source) string {
	origins := url.Values{}
	for _, s := range used {
		if origins.Add(s.Name, s.Setup.AgentBuild); s.Bundled {
			origins.Add(s.Name, bundledMark)
		}
	}
	return "results " + origins.Encode() + " preset " + preset
}

var storedKeywords = regexp.MustCompile(`/Keywords \(results ([^) ]*)(?: preset (\w+))?\)`)

// PresetOf returns the preset that a report describes, or "" for a PDF that does not say.
func PresetOf(pdf []byte) string {
	if found := storedKeywords.FindSubmatch(pdf); found != nil {
		return string(found[2])
	}
	return ""
}

// Warnings names the results in a report that are not its holder's own, or not of
// the agent's build, which may be unknown. A PDF from elsewhere has none.
func Warnings(pdf []byte, agentBuild string) (warnings []string) {
	found := storedKeywords.FindSubmatch(pdf)
	if found == nil {
		return nil
	}
	origins, _ := url.ParseQuery(string(found[1])) // what can be read is enough
	var bundled, other []string
	for _, name := range slices.Sorted(maps.Keys(origins)) {
		if slices.Contains(origins[name], bundledMark) {
			bundled = append(bundled, printable.Text(name))
		} else if (standard{build: agentBuild}).isOther(origins.Get(name)) {
			other = append(other, printable.Text(name))
		}
	}
	if bundled != nil {
		warnings = append(warnings, "the report has results that came with the project, and are not your work: "+printable.List(bundled)+". `make homework` plays your own")
	}
	if other != nil {
		warnings = append(warnings, "the report has results of another build of the agent: "+printable.List(other)+". Play them again")
	}
	return warnings
}

// Bundle marks every summary in a folder as one that comes with the project.
func Bundle(folder string) error {
	r, err := readResults(Options{Results: folder})
	for i := 0; err == nil && i < len(r.all); i++ {
		r.all[i].Bundled = true
		err = summary.Write(r.path(r.all[i].Name), r.all[i])
	}
	return err
}
