package study

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"darkchess/internal/base/tomlfile"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/protocol"
)

func TestBadFilesAreRefusedWithLineAndCause(t *testing.T) {
	const sweep = "kind = 'sweep'\n"
	for text, want := range map[string]string{
		"":                                               `: no kind is given`,
		"\nkind = 'swep'":                                `:2: kind cannot be "swep"`,
		sweep + "time = 50ms":                            `:2: toml:`,
		sweep + "seed = 1\nseed = 2":                     `:3: toml:`,
		sweep + "gmaes = 4":                              `:2: unknown key "gmaes": did you mean "games"?`,
		sweep + "games = 5":                              `:2: games cannot be 5: want an even number`,
		sweep + "games = [4, 6]":                         `:2: "games" takes one value`,
		sweep + "time = 50":                              `:2: time cannot be "50": want a time with its unit`,
		sweep + "playouts = 5\ntime = '1s'":              `:3: give either playouts or time`,
		sweep + "preset = 'clasic'":                      `:2: preset cannot be "clasic"`,
		sweep + "name = '../c'":                          `:2: name cannot be "../c"`,
		sweep + "boards = 'nowhere'":                     `:2: `,
		sweep + "c = [1, 2]":                             `:2: c is a parameter of the agent: put it under [set] or [vary]`,
		sweep + "[varry]\nc = [1, 2]":                    `:3: unknown table "varry": did you mean [vary]?`,
		sweep + "[vary]\nc = [1, 2]\ngames = 4":          `:4: games is a setting of the study`,
		sweep + "[vary]\n\nrave_k = [1, 2]":              `:4: unknown parameter "rave_k": did you mean "rave-k"?`,
		sweep + "[vary]\nc = [1, -2]":                    `:3: c cannot be "-2": want a number from 0`,
		sweep + "[vary]\nc = [1, nan]":                   `:3: c cannot be "nan"`,
		sweep + "[vary]\nc = [1, 1.0]":                   `:3: c has the value 1 twice`,
		sweep + "[vary]\nc = 1":                          `:3: c needs two values or more`,
		sweep + "[vary]\nc = [[1], [2]]":                 `:3: c must be a value or a flat list`,
		sweep + "[set]\ndepth = 1.5":                     `:3: depth cannot be "1.5": want a whole number`,
		"format = 2\nkind = 'new'":                       `:1: the file has format "2"`,
		sweep + "vary.rave-k = [1, 2]\nset.rave = false": `:2: rave-k has no effect while rave is off`,
		sweep + "vary.cutoff-plies = [1, 2]\nset.evaluation = false": `:2: cutoff-plies has no effect while evaluation is off`,
		sweep + "vary.draw = [0, 1]\nface-down = true":               `:2: draw has no effect in a game that begins face down`,
		sweep + "vary.draw-whole = [0, 1]":                           `:2: draw-whole has no effect in a game that begins face up`,
		sweep + "vary.search = []\npreset = 'classic'":               `:2: search has no effect while evaluation is off`,
		sweep + "games = 1000000\nvary.c = [1, 2]":                   `:2: the study has 2000000 games`,
		sweep:                               `: a sweep varies one parameter or two, not 0`,
		"kind = 'ablate'\nvary.c = [1, 2]":  `:2: only sweep and tune vary parameters`,
		"kind = 'prng'\nset.prng = 'libc'":  `:2: prng cannot be set`,
		"kind = 'sprt'\nelo0 = 30":          `: `,
		"kind = 'tune'\nvary.rave = []":     `:2: rave is not a number`,
		"kind = 'tune'\nvary.c = [1, 2, 3]": `:2: c needs two values, the ends`,
	} {
		_, err := load(t, text)
		wantText(t, fmt.Sprint(err), "test.toml"+want)
	}
	_, err := load(t, strings.Repeat("#\n", tomlfile.MaxMB<<20))
	wantText(t, fmt.Sprint(err), "too large")
}

func TestSpellingsOfOneStudyReadAlike(t *testing.T) {
	const plain = "kind = \"sweep\"\ntitle = \"暗棋\"\ngames = 1000\n[vary]\nc = [0.5, 1]\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	must(t, err)
	want, err := load(t, plain)
	must(t, err)
	for _, text := range []string{
		utf16,
		"\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"games = 1_000 # each\nvary = { 'c' = [\n  0.5, # low\n  1,\n] }\ntitle = '暗棋'\nkind = 'sweep'",
	} {
		got, err := load(t, text)
		must(t, err)
		if diff := cmp.Diff(want.Spec(), got.Spec(), cmpopts.IgnoreUnexported(runspec.Run{}), cmpopts.IgnoreFields(runspec.Run{}, "Variant")); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestFlagsOverrideAFile(t *testing.T) {
	file := writeFile(t, "test.toml", "kind='sweep'\nplayouts=10\nopponent-playouts=20\nvary.c=[1,2]")
	spec, err := ReadFile(file, tomlfile.Entry{Key: "time", Values: []string{"7ms"}})
	must(t, err)
	s, err := New(spec)
	must(t, err)
	if got, want := s.Spec(), (protocol.Budget{Time: 7 * time.Millisecond}); got.Budget != want || got.OpponentBudget != want {
		t.Errorf("got %v and %v", got.Budget, got.OpponentBudget)
	}
	flags, err := ParameterFlags(nil, []string{"c=1,2", "c=3,4"})
	must(t, err)
	spec, err = ReadFile(file, flags...)
	must(t, err)
	_, err = New(spec)
	wantText(t, fmt.Sprint(err), "test.toml: c is varied twice")
}

func TestTheReportsStudiesAreValid(t *testing.T) {
	files, err := filepath.Glob("../../../studies/*.toml")
	more, _ := filepath.Glob("../../../studies/*/*.toml")
	files = append(files, more...)
	if err != nil || len(files) == 0 {
		t.Fatalf("no study files: %v", err)
	}
	for _, file := range files {
		spec, err := ReadFile(file)
		must(t, err)
		_, err = New(spec)
		must(t, err)
	}
}
