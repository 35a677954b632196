//go:build !race

package viewer

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"darkchess/internal/base/bintest"
)

// everyKindOfRun has a small run of each command, and of each format of tournament.
func everyKindOfRun() map[string][]string {
	field := []string{"baseline", "agent --preset classic", "agent --preset classic --c 3", "agent --preset classic --uct off", "agent --preset classic --rave off"}
	tournament := func(flags string, engines int) []string {
		return append(strings.Fields("tournament --deals 1 --format "+flags), field[:engines]...)
	}
	study := func(words string) []string { return strings.Fields(words + " --preset classic") }
	return map[string][]string{
		"match":              {"match", "--deals", "2", "--a", field[1]},
		"sweep":              study("sweep --vary c=0.1,1,3 --games 4 --confirm 2"),
		"grid":               study("sweep --vary c=0.1,1 --vary rave-k=10,100 --games 2"),
		"ablation":           study("ablate --games 2"),
		"sprt":               study("sprt --games 4"),
		"tuning":             study("tune --vary c=0.1,1.5 --games 8 --confirm 2"),
		"generators":         study("prng --games 2 --timed-games 0 --timings 2 --timing 1ms --test-numbers 65536"),
		"round-robin":        tournament("round-robin", 3),
		"gauntlet":           tournament("gauntlet", 3),
		"swiss":              tournament("swiss --rounds 3", 5),
		"double-elimination": tournament("double-elimination --best-of 1", 5),
	}
}

// aroundTables matches what only a terminal gets: a study's name, and the paths of a run's files.
var aroundTables = regexp.MustCompile(`\A\n\w+: |(?m)^(Summary:|Plot:|Journal:|The journal and) .*$`)

// compareTables runs the real commands, whose output a run's page must match word for word.
func compareTables(p page) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for name, arguments := range everyKindOfRun() {
		command := exec.Command(bintest.Program(p, "experiments"), append(arguments, "--playouts", "8", "--rules", "hw2:8", "--out", filepath.Join(p.runs, name))...)
		log := new(strings.Builder)
		command.Dir, command.Stderr = p.TempDir(), log
		printed, err := command.Output()
		if err != nil {
			p.Errorf("%s: %v\n%s", name, err, log)
			continue
		}
		p.open("run?run=" + name)
		p.untilText("#progress", "Finished")
		p.until(visible("#sheet td"))
		shown := p.value(`[...document.querySelectorAll("#sheet :is(h2, p, th, td)")].map((part) => part.textContent).join(" ")`)
		if words(shown) != words(aroundTables.ReplaceAllString(string(printed), "")) {
			p.Errorf("%s: the page shows\n%s\nand the command prints\n%s", name, words(shown), printed)
		}
		if arguments[0] == "tournament" {
			checkStandings(p.T, ask[runPage](p, New(Options{Runs: p.runs}), "/api/run?run="+name, ""))
		}
	}
}

// checkStandings holds the route's plain table to the order of the command's.
func checkStandings(t *testing.T, page runPage) {
	var got, want []string
	for _, row := range page.Table.Rows {
		got = append(got, row.Label)
	}
	for _, row := range page.Sheet.Tables[1].Rows {
		want = append(want, row[1])
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: the route ranks %q, and the command %q", page.Name, got, want)
	}
}
