package viewer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/cli"
	"darkchess/internal/present/treeview"
	"darkchess/internal/present/viewer"
)

func TestTheExplorersNumbersAreThoseOfAnalyze(t *testing.T) {
	const faceUp = "RggrGkrmKncCmNRcMGCpnNPpMPPPppPp r"
	handler, met := viewer.New(viewer.Options{}), map[string]bool{}
	for _, c := range []struct {
		board    string
		settings map[string]string
	}{
		{faceUp, nil},
		{faceUp, map[string]string{"preset": "classic", "c": "0.5", "rave": "off"}},
		{faceUp, map[string]string{"selection": "thompson", "depth-i": "off"}},
		{strings.Repeat("X", 32) + " ?\nb2(g) c5(R)", nil},
		{"---g---r-------n---------G--KR-- r\na1-a2 d8-c8", map[string]string{"burst": "0"}},
		{strings.Repeat("----", 5) + "-G------m--- r", nil},
	} {
		arguments := strings.Fields("analyze - --format json --levels 3 --rules hw2 --seed 7 --iterations 600 --memory 128")
		for name, value := range c.settings {
			arguments = append(arguments, "--"+name, value)
		}
		command, printed := cli.NewRoot(), new(bytes.Buffer)
		command.SetArgs(arguments)
		command.SetIn(strings.NewReader(c.board))
		command.SetOut(printed)
		var want, got treeview.Search
		if err := command.ExecuteContext(t.Context()); err != nil || json.Unmarshal(printed.Bytes(), &want) != nil {
			t.Fatalf("%v: %v\n%s", arguments, err, printed)
		}

		ask := func(route, path string, answer any) {
			body, _ := json.Marshal(map[string]any{"board": c.board, "rules": "hw2", "seed": "7", "iterations": 600, "settings": c.settings, "path": path})
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "http://localhost/api/"+route, bytes.NewReader(body)))
			if json.Unmarshal(w.Body.Bytes(), answer) != nil {
				t.Fatalf("%s %s: %s", route, path, w.Body)
			}
		}
		var open func(n *treeview.Node, path string, levels int)
		open = func(n *treeview.Node, path string, levels int) {
			for i := range n.Children {
				child := &n.Children[i]
				met[child.State], met[fmt.Sprint("outcome ", child.Outcome)], met[fmt.Sprint("transposed ", child.Transposed)] = true, true, true
				if levels > 1 && child.Visits > 0 {
					ask("branch", path+"."+child.Move, child)
					open(child, path+"."+child.Move, levels-1)
				}
			}
		}
		ask("tree", "", &got)
		open(&got.Root, "", 3)
		if diff := cmp.Diff(want.Root, got.Root); diff != "" || got.Iterations != want.Iterations || got.Nodes != want.Nodes {
			t.Errorf("%v: %d nodes, want %d\n%s", arguments, got.Nodes, want.Nodes, diff)
		}
	}
	if len(met) != 8 {
		t.Errorf("these searches do not have every kind of node, but only %v", met)
	}
}
