package arena

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestACommandSplitsAsInAShellAndNothingExpands(t *testing.T) {
	tests := map[string][]string{
		"  agent   --c 1 ":              {"agent", "--c", "1"},
		`"my engines/bot" '' a'b c'`:    {"my engines/bot", "", "ab c"},
		`bot $HOME *.txt; ls | wc`:      {"bot", "$HOME", "*.txt;", "ls", "|", "wc"},
		"bot #1\u3000--fast\r":          {"bot", "#1", "--fast"},
		"'my\u3000bot'\u3000--c\u00a01": {"my\u3000bot", "--c", "1"},
		`"it's" 'C:\bot'`:               {"it's", `C:\bot`},
	}
	if runtime.GOOS != "windows" {
		tests[`my\ bot "say \"hi\"" "a\b"`] = []string{"my bot", `say "hi"`, `a\b`}
	} else {
		tests[`C:\bots\bot "C:\my bots\"`] = []string{`C:\bots\bot`, `C:\my bots\`}
	}
	for command, want := range tests {
		if got, err := splitWords(command); err != nil || !slices.Equal(got, want) {
			t.Errorf("splitWords(%q) = %q, %v; want %q", command, got, err, want)
		}
	}
}

func TestRelativePathsSurviveAnotherFolder(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	const command = "@contestant.go --weights=@job.go --tables-folder @process --search process @scripted/faults.go"
	got := withAbsolutePaths(strings.Fields(strings.ReplaceAll(command, "@", "")))
	if want := strings.ReplaceAll(command, "@", filepath.ToSlash(here)+"/"); filepath.ToSlash(strings.Join(got, " ")) != want {
		t.Errorf("got %q", got)
	}
}

func TestAScriptCountsAsPartOfItsEngineAndALogDoesNot(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"bot.jar", "bot.log"} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if files := programFiles([]string{"java", "-jar", "bot.jar", "bot.log"}); len(files) != 1 || files[0].path != "bot.jar" {
		t.Errorf("got %v", files)
	}
}
