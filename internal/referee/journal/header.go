// Package journal stores the games of a run in one append-only file of JSON
// Lines: a [Header], then one [arena.Game] a line, in the order they ended.
package journal

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"darkchess/internal/base/version"
	"darkchess/internal/referee/arena"
)

// Format is the version of the file's layout.
const Format = 1

// Header is a journal's first line.
type Header struct {
	Format int `json:"format"`
	Plan
	Harness string    `json:"harness"`
	Created time.Time `json:"created"`
	Machine Machine   `json:"machine"`
}

// Plan is all that decides a run's games. Only the same plan resumes a journal.
type Plan struct {
	// Command names the kind of run, such as "match".
	Command  string          `json:"command"`
	Seed     uint64          `json:"seed,string"`
	Settings json.RawMessage `json:"settings"`
	Engines  arena.Engines   `json:"engines"`
	// Defaults has the parameters that a study's agent took from its preset, for later
	// versions to read the run by. The engine implies them, so they are not compared.
	Defaults map[string]string `json:"defaults,omitempty"`
}

// DecodeSettings reads the settings into the type that the run's command stored.
func (p Plan) DecodeSettings(into any) error {
	if err := json.Unmarshal(p.Settings, into); err != nil {
		return fmt.Errorf("the journal's settings: %w", err)
	}
	return nil
}

// Machine is the computer on which a run began.
type Machine struct {
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu,omitempty"`
	Cores int    `json:"cores"`
	Go    string `json:"go"`
}

// ThisMachine describes the computer. Only Linux names its processor.
func ThisMachine() Machine {
	m := Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, Cores: runtime.NumCPU(), Go: runtime.Version()}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			m.CPU = strings.TrimSpace(value)
			break
		}
	}
	return m
}

// String returns a description such as "AMD EPYC 7B13, 2 cores, linux/amd64".
func (m Machine) String() string {
	return strings.TrimPrefix(fmt.Sprintf("%s, %d cores, %s/%s", m.CPU, m.Cores, m.OS, m.Arch), ", ")
}

func newHeader(plan Plan) Header {
	return Header{Format, plan, version.Number, time.Now().UTC().Truncate(time.Second), ThisMachine()}
}
