package arena

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"darkchess/internal/referee/arena/scripted"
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

func TestACommandMayNameItsProtocolAndItsFolder(t *testing.T) {
	for command, want := range map[string]commandLine{
		"cd entry && ./bot -x":            {"", "entry", []string{"./bot", "-x"}},
		"file:cd 'a && b'&&./bot":         {fileMode, "a && b", []string{"./bot"}},
		"cd my entry; socket:./bot 'a b'": {socketMode, "my entry", []string{"./bot", "a b"}},
		`sh -c "cd it's && ./bot" ''`:     {"", "", []string{"sh", "-c", "cd it's && ./bot", ""}},
	} {
		for _, text := range []string{command, want.String()} {
			if got, err := parseCommand(text); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %#v, %v", text, got, err)
			}
		}
	}
	for command, cause := range map[string]string{"cd entry ./bot": "cd FOLDER && COMMAND", "cd absent && ./bot": "working folder", "cd . &&": "empty"} {
		_, err := NewEngine(t.Context(), "", command, Limits{})
		wantError(t, err, cause)
	}
}

func TestAShellsOperatorIsRefusedWithWhatToWrite(t *testing.T) {
	for command, want := range map[string]string{
		"./mine 2>log":                    `write: sh -c './mine 2>log "$@"' sh`,
		"socket:cd a && ./mine | tee log": `write: socket:cd a && sh -c './mine "$@" | tee log' sh`,
		"make && ./mine":                  `write: sh -c 'make && ./mine "$@"' sh`,
		"./mine &":                        `write: sh -c './mine "$@"' sh`,
		"./mine<in":                       `its "<"`,
		"./mine; ls":                      `its ";"`,
		"./mine -j $(nproc)":              `its "$("`,
		"./mine -j `nproc`":               "its \"`\"",
		"DEPTH=3 ./mine":                  "write env before DEPTH=3",
	} {
		_, err := NewEngine(t.Context(), "", command, Limits{})
		wantError(t, err, want)
	}
	if words := (Engine{Command: "./mine 2>log"}).Words(); !slices.Equal(words, []string{"./mine", "2>log"}) {
		t.Errorf("a journal's engine has the words %q", words)
	}
	quoted, err := NewEngine(t.Context(), "", scripted.Command(`--name '2>log' --version "a|b"`), Limits{})
	if err == nil {
		quoted, err = NewEngine(t.Context(), "", quoted.WithFlags("--note", "$(x)"), Limits{})
	}
	if err != nil || quoted.Program != "2>log" || quoted.Version != "a|b" {
		t.Errorf("got %+v, %v", quoted, err)
	}
}

func TestAnEngineFindsTheFilesOfItsFolderInEveryMode(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "book"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, mode := range modes {
		engines, job := newJob(t, "cd "+quote(folder)+" && "+commandIn(mode, "--greed 1 --fault no-book"), scripted.Command(""))
		job.Board = winInOne(t)
		if game := play(t, engines, job); game.Winner != A {
			t.Errorf("%q: %+v", mode, game.Result)
		}
	}
}

func TestRelativePathsSurviveAnotherFolder(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	const command = "@contestant.go --weights=@job.go --tables-folder @process --search process @scripted/faults.go"
	got := withAbsolutePaths("", strings.Fields(strings.ReplaceAll(command, "@", "")))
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
	if files := programFiles("", []string{"java", "-jar", "bot.jar", "bot.log"}); len(files) != 1 || files[0] != "bot.jar" {
		t.Errorf("got %v", files)
	}
}
