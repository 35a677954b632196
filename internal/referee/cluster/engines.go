package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"darkchess/cdc"
	"darkchess/games/catalog"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
)

// identity tells a worker which of its own engines a run means. It holds no command and no path.
type identity struct {
	// Program is the file's bare name, for messages.
	Program  string `json:"program"`
	Version  string `json:"version"`
	Checksum string `json:"sha256"`
	// Arguments is a digest of the protocol and of the arguments that are no parameters.
	Arguments string `json:"arguments"`
}

// checkParam refuses all but a flag that a job may carry, with a value in its range.
func checkParam(name, value string) (err error) {
	switch name {
	case "preset":
		_, err = player.Preset(value)
	case "rules":
		_, err = cdc.ParseRules(value)
	case "seed":
		_, err = strconv.ParseUint(value, 0, 64)
	case "clock":
		err = param.NewChoice(new(string), name, []string{string(protocol.PlyClock), string(protocol.GameClock)}, "").Set(value)
	default:
		if search := catalog.Search(); catalog.Replaced() {
			return search.Params().Set(name, value)
		}
		err = new(player.Settings).Params().Set(name, value) // which has those of the side games' search too
	}
	return err
}

// identify splits an engine's command into its identity and its parameters. A
// budget travels as the job's own. Weights and tables show in the version.
func identify(e arena.Engine) (id identity, flags []string) {
	words := e.Words()
	id = identity{Program: filepath.Base(words[0]), Version: e.Version, Checksum: e.Checksum}
	// What comes before a bundled program belongs to a wrapper, such as taskset.
	program := 0
	for i, word := range words {
		if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 && !strings.HasPrefix(words[max(0, i-1)], "--") {
			program = i
		}
	}
	rest := []string{e.Mode()}
	for i := 1; i < len(words); i++ {
		name, value, inline := strings.Cut(strings.TrimLeft(words[i], "-"), "=")
		last := i
		if !inline && i+1 < len(words) {
			last, value = i+1, words[i+1]
		}
		switch own := e.Bundled() && i > program; {
		case own && (name == "weights" || name == "tables-folder" || slices.Contains(protocol.BudgetFlags, name)):
			i = last
		case own && checkParam(name, value) == nil:
			i, flags = last, append(flags, "--"+name, value)
		default:
			rest = append(rest, filepath.Base(words[i]))
		}
	}
	id.Arguments = digest(fmt.Sprintf("%q", rest))
	return id, flags
}

// wireName is what a job calls a run's i-th engine.
func wireName(i int, id identity) string { return fmt.Sprintf("%d:%s", i+1, id.Program) }

// toWire returns a job as it travels. An engine's own name may hold its whole command.
func toWire(job arena.Job, engines arena.Engines) arena.Job {
	for side, p := range job.Players {
		at := slices.IndexFunc(engines, func(e arena.Engine) bool { return e.Name == p.Engine })
		id, flags := identify(engines[at])
		job.Players[side] = arena.Player{Engine: wireName(at, id), Flags: append(flags, p.Flags...), Budget: engines.Budget(p)}
	}
	return job
}

// checkFlags refuses all but parameters with values in their ranges.
func checkFlags(job arena.Job) error {
	for _, p := range job.Players {
		for pair := range slices.Chunk(p.Flags, 2) {
			name, isFlag := strings.CutPrefix(pair[0], "--")
			if !isFlag || len(pair) < 2 {
				return fmt.Errorf("%q is not a parameter with a value", pair)
			}
			if err := checkParam(name, pair[1]); err != nil {
				return err
			}
		}
	}
	return nil
}

// cast finds a worker's own engine for each that a run needs, or says why it cannot.
func cast(own arena.Engines, needed []identity) (arena.Engines, error) {
	var engines arena.Engines
	for i, want := range needed {
		reason := fmt.Errorf("the run needs the engine %q, which no --engine of this worker names", want.Program)
		at := slices.IndexFunc(own, func(e arena.Engine) bool {
			have, _ := identify(e)
			switch {
			case have.Checksum == want.Checksum && have.Version == want.Version && have.Arguments == want.Arguments:
				return true
			case have.Checksum == want.Checksum && have.Version == want.Version:
				reason = fmt.Errorf("the run starts %q with other arguments than this worker does", want.Program)
			case have.Program == want.Program:
				reason = fmt.Errorf("the run needs %q in version %q (SHA-256 %.12s), and this worker has version %q (%.12s)",
					want.Program, want.Version, want.Checksum, have.Version, have.Checksum)
			}
			return false
		})
		if at < 0 {
			return nil, reason
		}
		engines = append(engines, own[at])
		engines[i].Name = wireName(i, want)
	}
	return engines, nil
}

// checkPlain refuses a worker's engine that would play otherwise than its jobs say.
func checkPlain(e arena.Engine) error {
	if _, flags := identify(e); len(flags) > 0 || e.Budget(protocol.Budget{}) != (protocol.Budget{}) {
		return fmt.Errorf("%q has parameters or a budget of its own: a worker's engine gets those from each job", e.Command)
	}
	return nil
}
