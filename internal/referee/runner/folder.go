package runner

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"darkchess/internal/referee/journal"
)

// defaultDir names a run's folder after its plan, unless it extends a run that has one.
func defaultDir(plan journal.Plan, extensible string) (string, error) {
	data, err := json.Marshal(plan)
	digest := sha256.Sum256(data)
	own := filepath.Join("runs", fmt.Sprintf("%s-%x", plan.Command, digest[:5]))
	others, _ := filepath.Glob(filepath.Join("runs", plan.Command+"-??????????")) // the pattern is well formed
	for _, dir := range append([]string{own}, others...) {
		if _, found := extended(dir, plan, extensible); found {
			return dir, err
		}
	}
	return own, err
}

// extended returns the plan of the run in a folder, if only its extensible setting may differ.
func extended(dir string, plan journal.Plan, extensible string) (earlier journal.Plan, found bool) {
	if extensible == "" {
		return earlier, false
	}
	reader, err := journal.NewReader(dir)
	if err != nil {
		return earlier, false
	}
	defer reader.Close()
	return reader.Header.Plan, reader.Header.SameBut(plan, extensible)
}
