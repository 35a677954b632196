package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/results/stats"
)

const (
	historyFile    = "history.json"
	historyVersion = 1
)

// History is what a run has done. It is all that a run needs to resume, beside its weights and samples.
type History struct {
	Version int `json:"version"`
	// Start and Yardstick are the checksums of the first weights, and of those that Elo is measured against.
	Start     uint32 `json:"start"`
	Yardstick uint32 `json:"yardstick"`
	// CPUHours includes the round under way.
	CPUHours float64 `json:"cpu_hours"`
	Rounds   []Round `json:"rounds"`
}

// Round is one turn of the loop.
type Round struct {
	Settings Settings `json:"settings"`
	// Test is against the best weights so far. Rating, which only a winner has, is against the yardstick, on other deals.
	Test     Result  `json:"test"`
	Rating   *Result `json:"rating,omitempty"`
	CPUHours float64 `json:"cpu_hours"`
}

// Accepted reports whether the round's weights became the best.
func (r Round) Accepted() bool { return r.Rating != nil }

// Result is that of a duel face up, and one face down.
type Result struct {
	FaceUp   stats.Pairs `json:"face_up"`
	FaceDown stats.Pairs `json:"face_down"`
}

// IsWin reports whether the two duels together show a gain, and neither shows a loss.
func (r Result) IsWin() bool {
	both := r.FaceUp
	for halves, count := range r.FaceDown {
		both[halves] += count
	}
	return both.Elo().Low > 0 && r.FaceUp.Elo().High > 0 && r.FaceDown.Elo().High > 0
}

func (r Result) String() string {
	return fmt.Sprintf("Elo %s face up, %s face down", stats.FormatElo(r.FaceUp.Elo()), stats.FormatElo(r.FaceDown.Elo()))
}

// ReadHistory reads a run's folder. One that has no history yet gives the zero value.
func ReadHistory(folder string) (h History, err error) {
	path := filepath.Join(folder, historyFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &h)
	}
	if err == nil && h.Version != historyVersion {
		err = fmt.Errorf("its version is %d, and this program reads %d", h.Version, historyVersion)
	}
	if err != nil {
		return h, fmt.Errorf("cannot read %s as the history of a learning run: %w", path, err)
	}
	return h, nil
}

func (h *History) write(folder string) error {
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(folder, historyFile), append(data, '\n'))
}

// best returns the number of the last accepted round, from 1, or 0.
func (h *History) best() int {
	number := len(h.Rounds)
	for number > 0 && !h.Rounds[number-1].Accepted() {
		number--
	}
	return number
}
