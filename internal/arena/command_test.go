package arena

import (
	"runtime"
	"slices"
	"testing"
)

func TestSplitWords(t *testing.T) {
	tests := map[string][]string{
		"  agent   --c 1 ":           {"agent", "--c", "1"},
		`"my engines/bot" '' a'b c'`: {"my engines/bot", "", "ab c"},
		`bot $HOME *.txt; ls | wc`:   {"bot", "$HOME", "*.txt;", "ls", "|", "wc"},
		`"it's" 'C:\bot'`:            {"it's", `C:\bot`},
	}
	if runtime.GOOS != "windows" {
		tests[`my\ bot "say \"hi\"" "a\b"`] = []string{"my bot", `say "hi"`, `a\b`}
	}
	for command, want := range tests {
		if got, err := splitWords(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("splitWords(%q) = %q, %v; want %q", command, got, err, want)
		}
	}
}
