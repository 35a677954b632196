package arena

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// quotedOrOperator has a shell's operator in its group, or else is quoted text to pass over.
	quotedOrOperator = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'[^']*'|\\.|([|&;<>]+|\$\(|` + "`)")
	assignment       = regexp.MustCompile(`^[A-Za-z_]\w*=`)
)

// refuseShellSyntax fails for a command that only a shell would carry out, and says what to
// write. text is the part that became the words.
func (l commandLine) refuseShellSyntax(text string) error {
	text = strings.TrimSpace(text)
	if assignment.MatchString(text) {
		return fmt.Errorf("no shell runs the command, so it cannot set a variable: write env before %s", l.words[0])
	}
	// The harness's own arguments go to the engine, which is at the head of a pipe.
	operator, engineEnds := "", len(strings.TrimRight(text, "&; "))
	for _, found := range quotedOrOperator.FindAllStringSubmatchIndex(hideSeparators(text), -1) {
		if found[2] < 0 {
			continue
		}
		symbol := text[found[2]:found[3]]
		if operator == "" {
			operator = symbol
		}
		if symbol == "|" && l.words[0] != "tee" {
			engineEnds = min(engineEnds, found[2])
		}
	}
	if operator == "" {
		return nil
	}
	script := strings.TrimSpace(strings.TrimSpace(text[:engineEnds]) + ` "$@" ` + strings.Trim(text[engineEnds:], "&; "))
	if rest, found := strings.CutPrefix(script, l.words[0]); found && isBundledName(l.words[0]) {
		if path, err := FindBundled(l.words[0]); err == nil {
			script = quote(path) + rest
		}
	}
	l.words = []string{"sh", "-c", script, "sh"}
	return fmt.Errorf("no shell runs the command, so its %q would be passed on as an argument. Quote it if you mean that. Otherwise use a script, or write: %v", operator, l)
}
