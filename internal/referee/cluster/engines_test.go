package cluster

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"darkchess/internal/referee/arena"
)

func bundled(command string) arena.Engine {
	e := modelEngines[0]
	e.Name, e.Command = command, command
	return e
}

func TestAJobCarriesNoCommandAndNoPath(t *testing.T) {
	engines := arena.Engines{bundled("/home/me/agent -c=0.4 --weights /home/me/w.bin --preset classic --time 2s"), {Name: "x", Command: "file:/home/me/search --book /home/me/b"}}
	job := toWire(arena.Job{Players: [2]arena.Player{{Engine: engines[0].Name, Flags: []string{"--rave", "off"}}, {Engine: "x"}}}, engines)
	ours, _ := identify(engines[0])
	theirs, _ := identify(engines[1])
	data, err := json.Marshal([]any{job.Players, ours, theirs})
	check(t, err)
	if strings.Contains(string(data), "home") || strings.Contains(string(data), "book") {
		t.Errorf("sent %s", data)
	}
	if p := job.Players[0]; strings.Join(p.Flags, " ") != "--c 0.4 --preset classic --rave off" || p.Budget.Time != 2*time.Second || checkFlags(job) != nil {
		t.Errorf("the agent became %+v", p)
	}

	own := arena.Engines{{Command: "file:elsewhere/search --book books/b"}, bundled("agent --weights w.bin")}
	found, err := cast(own, []identity{ours, theirs})
	if err != nil || found.Check(arena.Job{Rules: "hw2", Players: job.Players}) != nil || found[0].Command != own[1].Command {
		t.Errorf("cast %+v (%v)", found, err)
	}
	for cause, command := range map[string]string{"other arguments": "socket:search --book b", `needs the engine "search"`: "agent"} {
		_, err := cast(arena.Engines{{Command: command, Checksum: map[bool]string{true: "abc"}[command == "agent"]}}, []identity{theirs})
		wantError(t, err, cause)
	}
}

func TestAWorkersEngineHasNoParameters(t *testing.T) {
	check(t, checkPlain(bundled("agent --tables-folder tables")))
	for _, command := range []string{"agent --c 1", "agent --playouts 5"} {
		wantError(t, checkPlain(bundled(command)), "gets those from each job")
	}
}
