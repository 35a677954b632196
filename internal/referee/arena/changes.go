package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"darkchess/internal/base/version"
	"darkchess/internal/protocol/engine"
	"darkchess/internal/referee/arena/process"
)

var errSettingsFile = errors.New("it takes flags from the .toml file beside it, which the results would not show: move that away, and write its flags in the command")

// wordsWith returns the engine's words with a player's flags, but none that a single game adds.
func (e Engine) wordsWith(flags []string) []string {
	words, rest := fill(e.words, flags)
	return append(words, rest...)
}

// watchCommand watches the files that the command names, and returns their checksums.
func (e Engine) watchCommand(flags []string) (programs, inputs map[string]string) {
	words, _ := fill(e.words, flags)
	return e.watch.add(programFiles(e.folder, words), true), e.watch.add(inputFiles(e.folder, e.wordsWith(flags)), true)
}

// watchRunning watches the files of what really runs, and returns their checksums but for the system's.
func (w *watch) watchRunning(running []process.Running) (programs, inputs map[string]string) {
	programPaths, inputPaths := runningFiles(running)
	w.add(programPaths, false)
	return w.add(withoutSystemFiles(programPaths), false), w.add(inputPaths, false)
}

// watchUntilExit looks at a process that never says when it is ready, less and less often.
func (w *watch) watchUntilExit(p *process.Process) {
	for wait := time.Millisecond; ; wait *= 2 {
		select {
		case <-p.Exited():
			return
		case <-time.After(wait):
			w.watchRunning(p.Running())
		}
	}
}

// fingerprint returns the [Engine.Checksum] of an engine that has been started with some flags, if it can be.
func (e Engine) fingerprint(flags []string, running []process.Running) (string, error) {
	named, namedInputs := e.watchCommand(flags)
	hidden, hiddenInputs := e.watch.watchRunning(running)
	sums := slices.Collect(maps.Values(hidden))
	if !e.Bundled() { // whose version tells of its inputs
		sums = slices.AppendSeq(slices.AppendSeq(sums, maps.Values(namedInputs)), maps.Values(hiddenInputs))
	}
	counted := slices.Collect(maps.Values(named))
	sums = slices.DeleteFunc(sums, func(sum string) bool { return slices.Contains(counted, sum) })
	slices.Sort(sums)
	words, _ := fill(e.words, flags)
	programs := programFiles(e.folder, words)
	if len(programs) == 1 && len(sums) == 0 && named[programs[0]] != "" {
		return named[programs[0]], nil // a study asks again for each setting, and the binary is large
	}
	return checksum(programs, slices.Compact(sums)...)
}

// checkUnchanged fails if any file that the engine is known to use has changed.
func (e Engine) checkUnchanged(flags []string) error {
	e.watchCommand(flags)
	// Such an engine is not asked for its version in a game.
	if e.Bundled() && e.anonymous() && isFile(engine.SettingsPath(e.words[0])) {
		return e.changed(errSettingsFile)
	}
	return e.changed(e.watch.checkFiles())
}

// checkStarted is checkUnchanged with what a contestant has shown since its start.
func (e Engine) checkStarted(flags []string, c *contestant) error {
	var now sighting
	if e.Bundled() && e.mode() == plainMode {
		if now.version = c.version; strings.HasSuffix(c.version, version.WithSettings) {
			return e.changed(errSettingsFile)
		}
	}
	programs, inputs := e.watch.watchRunning(c.running)
	maps.Copy(programs, inputs)
	now.sums = programs
	return cmp.Or(e.checkUnchanged(flags), e.changed(e.watch.compare(e.wordsWith(flags), now)))
}

func (e Engine) changed(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%q changed during the run, whose results would mix two engines: %w. To keep working on an engine, give the run a copy", e.Command, cause)
}
