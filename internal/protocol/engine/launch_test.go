package engine

import (
	"strings"
	"testing"
)

func TestTheCommandLineSelectsTheProtocol(t *testing.T) {
	socket := launch{host: "127.0.0.1", port: "3000"}
	for commandLine, want := range map[string]struct {
		how  launch
		args string
	}{
		"bin/agent --time 1s":            {launch{}, "--time 1s"},
		"research":                       {launch{}, ""},
		"Search/search":                  {launch{fileMode: true}, ""},
		"SEARCH.EXE":                     {launch{fileMode: true}, ""},
		"search 127.0.0.1 3000":          {socket, ""},
		"127.0.0.1 3000":                 {socket, ""},
		"agent --time 1s 127.0.0.1 3000": {socket, "--time 1s"},
	} {
		if how, args := parseLaunch(strings.Fields(commandLine)); how != want.how || strings.Join(args, " ") != want.args {
			t.Errorf("%s: %+v with %q", commandLine, how, args)
		}
	}
}
