package runner

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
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

// makeRoom moves an earlier run aside if that is asked for, and refuses a folder in which
// a new run's records would replace files that it did not write.
func (r *Runner) makeRoom() error {
	if r.options.Fresh {
		archive, err := journal.Archive(r.Dir())
		if archive != "" {
			r.progress.notice("The earlier run is now in %s.", archive)
		}
		return err
	}
	records, _ := os.ReadDir(r.recordsFolder()) // usually there is none
	if _, err := os.Stat(filepath.Join(r.Dir(), journal.FileName)); errors.Is(err, fs.ErrNotExist) && r.options.Records && len(records) > 0 {
		return fmt.Errorf("%s holds files, but no journal is beside it. Choose another --out, or add --fresh to move them aside", r.recordsFolder())
	}
	return nil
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
