// Package programtest runs a side game's program in a test.
package programtest

import (
	"regexp"
	"strings"
	"testing"

	"darkchess/games/internal/program"
)

// Case is a run of a program. Out and Log are regular expressions, in which a dot matches a line break too.
type Case struct {
	Args, In string
	Status   int
	Out, Log string
}

// Check runs each case.
func Check(t *testing.T, p program.Program, cases []Case) {
	t.Helper()
	for _, c := range cases {
		var out, log strings.Builder
		status := p.Run(strings.Fields(c.Args), program.Streams{In: strings.NewReader(c.In), Out: &out, Log: &log})
		if status != c.Status || !regexp.MustCompile("(?s)"+c.Out).MatchString(out.String()) || !regexp.MustCompile("(?s)"+c.Log).MatchString(log.String()) {
			t.Errorf("%+v\ngave status %d, the output\n%s\nand the log\n%s", c, status, &out, &log)
		}
	}
}
