package compat

import (
	"path/filepath"
	"strings"
	"testing"

	"darkchess/internal/present/figure/sample"
	"darkchess/internal/present/report"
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
	err := report.Build(report.Options{Results: dir, Prose: first + "report", Plots: dir, Out: filepath.Join(dir, "report.pdf"), Warnings: &warnings})
	if err != nil || warnings.Len() > 0 {
		t.Errorf("want a report that uses every result: %v, %s", err, &warnings)
	}
}
