package viewer

import (
	"context"
	"fmt"
	"net/http"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
)

const fullBoard = "RggrGkrmKncCmNRcMGCpnNPpMPPPppPp r"

func treeBody(t testing.TB, board string, r treeRequest) string {
	t.Helper()
	return gameBody(t, gameRequest{Board: board, treeRequest: r})
}

func TestSteppingGivesTheTreeOfOneRun(t *testing.T) {
	steps := 60
	if testing.Short() {
		steps = 12
	}
	sources := map[string]bool{}
	for _, c := range []struct {
		board    string
		settings choices
	}{{fullBoard, nil}, {fullBoard, choices{"preset": "classic"}}, {"Kk--------------X-----------X--- r\n0 0 0 1 0 0 0 0 0 0 0 0 0 1", nil}} {
		viewer := New(Options{})
		var earlier, now treeView
		var open []string
		for n := 1; n <= steps; n++ {
			earlier, now = now, ask[treeView](t, viewer, "/api/tree", treeBody(t, c.board, treeRequest{Settings: c.settings, Iterations: n, Explain: true, Open: open}))
			checkStep(t, earlier, now)
			open, sources[now.Step.Source] = append(open, strings.Join(now.Step.Path, ".")), true
		}
		whole := treeBody(t, c.board, treeRequest{Settings: c.settings, Iterations: steps, Open: open})
		if stepped, run := ask[treeView](t, viewer, "/api/tree", whole), ask[treeView](t, New(Options{}), "/api/tree", whole); !reflect.DeepEqual(stepped, run) {
			t.Errorf("%v: stepping gives\n%+v\nand one run\n%+v", c.settings, stepped, run)
		}
	}
	if !sources["playouts"] || !sources["evaluation"] {
		t.Errorf("the values came from %v", sources)
	}
}

// checkStep holds an iteration's account to the two trees: the path's nodes changed as it says, and no other move was visited.
func checkStep(t *testing.T, earlier, now treeView) {
	t.Helper()
	step, before, after := now.Step, earlier.Root, now.Root
	if len(step.Updates) != len(step.Path)+1 {
		t.Fatalf("iteration %d is no step from the tree before it: %+v", now.Iterations, step)
	}
	named := func(parent branch, move string) branch {
		if i := slices.IndexFunc(parent.Children, func(b branch) bool { return b.Move == move }); i >= 0 {
			return parent.Children[i]
		}
		return branch{}
	}
	for i, u := range step.Updates {
		if u.Before.Visits != before.Visits || u.Before.Mean != before.Mean || !reflect.DeepEqual(u.After, after.Node) || after.Visits <= before.Visits {
			t.Fatalf("iteration %d reports %+v, but %+v became %+v", now.Iterations, u, before.Node, after.Node)
		}
		if i == len(step.Path) {
			break
		}
		for _, child := range after.Children {
			if old := named(before, child.Move); child.Move != step.Path[i] && child.Visits != old.Visits && !before.Transposed {
				t.Fatalf("iteration %d follows %v, but visits %s", now.Iterations, step.Path, child.Move)
			}
		}
		before, after = named(before, step.Path[i]), named(after, step.Path[i])
	}
	if before.Visits == 0 && (after.Mean-step.Value)*(after.Mean-step.Value) > 1e-12 {
		t.Fatalf("iteration %d found %v, but its new leaf has %v", now.Iterations, step.Value, after.Mean)
	}
}

func TestAStepNamesTheSourceOfItsValue(t *testing.T) {
	viewer := New(Options{})
	explain := func(board string, iterations int, tables string) *stepView {
		return ask[treeView](t, viewer, "/api/tree", treeBody(t, board, treeRequest{Iterations: iterations, Explain: true, Settings: choices{"tables": tables}})).Step
	}
	cornered := strings.Repeat("----", 5) + "-G------m--- r"
	if step := explain(cornered, 5000, "off"); step.Source != "ending" || len(step.Updates) == 0 || step.Updates[0].After.State != "proven" {
		t.Errorf("the step that proves the root: %+v", step)
	}
	if step := explain(cornered, 5000, "on"); len(step.Updates) > 0 {
		t.Errorf("a search with a table is compared to one that had no time for it: %+v", step)
	}
	for n := 1; ; n++ {
		step := explain("---g---r-------n---------G--KR-- r", n, "off")
		if leaf := step.Updates[len(step.Path)]; step.Source == "transposition" && (leaf.Before.Visits == 0 || leaf.Before.Transposed) {
			break
		} else if step.Source == "transposition" || n == 500 {
			t.Fatalf("iteration %d: %+v", n, step)
		}
	}
}

func TestThePlotHoldsTheRootsOfShorterSearches(t *testing.T) {
	viewer := New(Options{})
	grow := func(n int) treeView {
		return ask[treeView](t, viewer, "/api/tree", treeBody(t, fullBoard, treeRequest{Settings: choices{"preset": "classic"}, Iterations: n}))
	}
	history := grow(700).History
	if len(history) < 64 || len(history) > 128 || history[len(history)-1].Iterations != 700 {
		t.Fatalf("%d samples", len(history))
	}
	for _, sample := range []rootSample{history[0], history[40]} {
		children := grow(sample.Iterations).Root.Children
		for _, child := range children {
			if got := sample.Moves[child.Move]; got != [2]float64{float64(child.Visits), child.Value} || sample.Best != children[0].Move {
				t.Errorf("after %d iterations the plot has %v and the best %s, and the tree %+v", sample.Iterations, got, sample.Best, child.Node)
			}
		}
	}
}

func TestTheExplorerRefusesWhatIsPastItsLimits(t *testing.T) {
	viewer, many := New(Options{}), make([]string, maxOpenNodes+1)
	for i := range many {
		many[i] = fmt.Sprint(i)
	}
	for cause, r := range map[string]treeRequest{
		"1 to 200000 iterations, not 200001": {Iterations: maxIterations + 1},
		"1 to 200000 iterations, not 0":      {},
		"the most is 200: close some":        {Iterations: 1, Open: many},
		"cannot set memory":                  {Iterations: 1, Settings: choices{"memory": "65536"}},
		"cannot set threads":                 {Iterations: 1, Settings: choices{"threads": "2"}},
		`unknown parameter "weights"`:        {Iterations: 1, Settings: choices{"weights": "file"}},
		"want a number from 0 to 10":         {Iterations: 1, Settings: choices{"c": "NaN"}},
		"is not a preset":                    {Iterations: 1, Settings: choices{"preset": "best"}},
		`the seed cannot be "-1"`:            {Iterations: 1, Seed: "-1"},
		"has no node":                        {Iterations: 1, Path: "a1-d8"},
	} {
		if status, text := request(viewer, "/api/branch", treeBody(t, fullBoard, r)); status < 400 || status >= 500 || !strings.Contains(text, cause) {
			t.Errorf("%d %q, want %q", status, text, cause)
		}
	}
	for _, route := range []string{"tree", "branch", "parameters", "placed"} {
		if status, _ := request(viewer, "/api/"+route, "{}", "Origin", "http://other.test"); status != http.StatusForbidden {
			t.Errorf("%s from another site: status %d", route, status)
		}
	}

	late, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	settings, err := choices{}.settings()
	check(t, err)
	if _, err := (recipe{cdc.NewGame(cdc.Initial(), cdc.HW2), settings, 1, 100}).grow(late); err == nil || !strings.Contains(err.Error(), "ask for fewer") {
		t.Errorf("a search that ran out of time: %v", err)
	}
}

// The root is proven at once, but each tree has the room for the most iterations.
func TestTheKeptTreesHaveABoundOnTheirMemory(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc >> 20)
	}
	viewer, before := New(Options{}), heap()
	for seed := range 2 * keptTrees {
		ask[treeView](t, viewer, "/api/tree", treeBody(t, strings.Repeat("----", 7)+"Gm-- r", treeRequest{Iterations: maxIterations, Seed: fmt.Sprint(seed)}))
	}
	if held := heap() - before; held < treeMegabytes || held > keptTrees*treeMegabytes {
		t.Errorf("the server holds %d MB", held)
	}
	runtime.KeepAlive(viewer)
}

func BenchmarkOpenANodeInATreeOfAMillion(b *testing.B) {
	wide := choices{"preset": "classic", "batch": "1", "expand-visits": "1", "expand-growth": "0.1", "c": "2"}
	viewer, r := New(Options{}), treeRequest{Settings: wide, Iterations: 100_000}
	grown := ask[treeView](b, viewer, "/api/tree", treeBody(b, fullBoard, r))
	if grown.Nodes < 1_000_000 {
		b.Fatalf("%d nodes", grown.Nodes)
	}
	for at, depth := grown.Root, 0; depth < 8; depth++ {
		r.Path += "." + at.Children[0].Move
		at = ask[branch](b, viewer, "/api/branch", treeBody(b, fullBoard, r))
	}
	for body := treeBody(b, fullBoard, r); b.Loop(); {
		if opened := ask[branch](b, viewer, "/api/branch", body); len(opened.Children) == 0 {
			b.Fatal("the node has no children")
		}
	}
	b.ReportMetric(float64(grown.Nodes), "nodes")
}
