package study

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/arena/scripted"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

// bestEffort is where the outside engine is strongest.
const bestEffort = 300

// TestMain gives the scripted engine a flag of its own, which it insists is a whole number.
func TestMain(m *testing.M) {
	if at := slices.Index(os.Args, "--effort"); at > 0 {
		effort, err := strconv.Atoi(os.Args[at+1])
		if err != nil {
			os.Exit(2)
		}
		os.Args = append(os.Args, "--greed", fmt.Sprint(1-math.Abs(float64(effort-bestEffort))/bestEffort))
	}
	scripted.Main()
	os.Exit(m.Run())
}

// runOutside plays a study file's text with real processes.
func runOutside(t *testing.T, text string) (summary.Summary, error) {
	s, err := load(t, fmt.Sprintf("rules='hw2:10'\nagent=%q\nopponent=%q\n%s", scripted.Command("--effort {effort}"), scripted.Command("--greed 0.6"), text))
	must(t, err)
	engines, err := arena.NewEngines(t.Context(), []string{s.Spec().Agent, s.Spec().Opponent}, arena.Limits{}, s.FirstValues()...)
	must(t, err)
	m := model{dir: t.TempDir()}
	if err := s.Open(t.Context(), engines, runner.Options{Dir: m.dir}); err != nil {
		return summary.Summary{}, err
	}
	result, err := s.Run(t.Context())
	must(t, s.Close())
	m.wantJournalToAgree(t, Sheet(result))
	return result, err
}

func TestASweepFindsAnOutsideEnginesBestValue(t *testing.T) {
	t.Parallel()
	got, err := runOutside(t, "kind='sweep'\ngames=20\nconfirm=16\nset.effort=100\nvary.effort=[500, 100, 300]")
	must(t, err)
	wantText(t, fmt.Sprint(Sheet(got)), "Highest score: effort=300. Default: effort=100.", "Clearly worse than the highest: effort=100, effort=500.", "Confirmed:")
}

func TestTuningFindsAnOutsideEnginesBestValue(t *testing.T) {
	t.Parallel()
	got, err := runOutside(t, "kind='tune'\ngames=80\nstep-games=4\nconfirm=0\nset.effort=100\nvary.effort=[0, 600]")
	must(t, err)
	if tuned := got.Tune.Params[0]; tuned.Start != 100 || math.Abs(tuned.Tuned-bestEffort) > 50 {
		t.Errorf("got %+v", tuned)
	}
	t.Log(Sheet(got))
}

func TestAValueThatTheEngineRefusesCostsNoGame(t *testing.T) {
	t.Parallel()
	_, err := runOutside(t, "kind='sweep'\nvary.effort=[100, 'a lot']")
	wantText(t, fmt.Sprint(err), `with "--effort a lot"`)
}
