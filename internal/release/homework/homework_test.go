package homework

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/referee/arena"
)

func newPlan(t *testing.T) Plan {
	p := Plan{Within: 10 * time.Minute, Cores: 2, Folder: t.TempDir(), AgentBuild: "a", Opponent: "baseline", Boards: make([]arena.Board, 3)}
	for _, name := range []string{"c.toml", "rave.toml"} {
		p.StudyFiles = append(p.StudyFiles, filepath.Join(p.Folder, name))
		write(t, filepath.Join(p.Folder, name), "kind = 'ablation'")
	}
	return p
}

func write(t *testing.T, path, text string) {
	if err := atomicfile.Write(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

// commands returns what is left of a plan, if a run has taken some time before the studies.
func commands(t *testing.T, p Plan, spent time.Duration) (match, studies string) {
	w, err := p.Resume()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(w.Match(), " "), strings.Join(w.Studies(spent, 30*time.Second), " ")
}

func TestTheStudiesGetTheTimeThatTheMatchLeaves(t *testing.T) {
	for spent, want := range map[time.Duration]string{time.Minute: "--within 8m40s", 9 * time.Minute: "--within 40s", time.Hour: "--within 1ms"} {
		if match, studies := commands(t, newPlan(t), spent); !strings.Contains(match, "--time 460ms") || !strings.Contains(studies, want) {
			t.Errorf("after %v: %s; %s", spent, match, studies)
		}
	}
	p := newPlan(t)
	p.Within = 24 * time.Hour
	if match, _ := commands(t, p, 0); !strings.Contains(match, "--time 9.5s") {
		t.Errorf("the course's limit is not kept: %s", match)
	}
}

func TestOnlyTheSamePlanIsResumed(t *testing.T) {
	p := newPlan(t)
	commands(t, p, 0)
	for _, name := range []string{"bench", "c", "my-own-match"} {
		write(t, p.summaryPath(name), "{}")
	}
	if match, studies := commands(t, p, 0); match != "" || !strings.Contains(studies, "--within 3m20s") || strings.Contains(studies, "c.toml") || !strings.Contains(studies, "rave.toml") {
		t.Errorf("resumed: %s; %s", match, studies)
	}
	p.AgentBuild = "b"
	if match, studies := commands(t, p, 0); match == "" || !strings.Contains(studies, "c.toml") {
		t.Errorf("with another agent: %s; %s", match, studies)
	}
	if _, err := os.Stat(p.summaryPath("my-own-match")); err != nil {
		t.Error(err)
	}
}

func TestTheResultsOfAnotherPlanAreKept(t *testing.T) {
	p := newPlan(t)
	commands(t, p, 0)
	write(t, p.summaryPath("c"), "an hour's work")
	p.Within *= 2
	commands(t, p, 0)
	for name, want := range map[string]string{"results/c.json": "an hour's work", "plan.txt": "within 10m0s"} {
		if got, err := os.ReadFile(filepath.Join(p.Folder, "earlier-1", name)); !strings.HasPrefix(string(got), want) {
			t.Errorf("%s holds %q (%v)", name, got, err)
		}
	}
}

func TestOtherResultsAreLeftAlone(t *testing.T) {
	p := newPlan(t)
	write(t, p.summaryPath("bench"), "{}")
	_, err := p.Resume()
	if _, lost := os.Stat(p.summaryPath("bench")); err == nil || lost != nil {
		t.Errorf("got %v and %v", err, lost)
	}
}
