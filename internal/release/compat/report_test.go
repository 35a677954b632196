package compat

import (
	"path/filepath"
	"strings"
	"testing"

	"darkchess/internal/base/output"
	"darkchess/internal/present/figure/sample"
	"darkchess/internal/present/report"
	"darkchess/internal/release/homework"
	"darkchess/internal/results/summary"
)

func TestAReportsTextStillBuilds(t *testing.T) {
	dir := t.TempDir()
	for _, s := range sample.Results() {
		if err := summary.Write(filepath.Join(dir, s.Name+".json"), s); err != nil {
			t.Fatal(err)
		}
	}
	var warnings strings.Builder
	err := report.Build(report.Options{Preset: "classic", Results: dir, Prose: first + "report", Plots: dir, Out: filepath.Join(dir, "report.pdf"), Warnings: &warnings})
	if err != nil || warnings.Len() > 0 {
		t.Errorf("want a report that uses every result: %v, %s", err, &warnings)
	}
}

func TestARecordOfRemadeWeightsOpens(t *testing.T) {
	w := homework.Weights{Folder: "testdata/0.3.0"}
	if record := must(w.Record()); record.Seconds != 1290.5 || len(record.Files) != 64 || must(output.KindOf(w.Output().Path)) != output.Remake {
		t.Errorf("got %+v", record)
	}
}
