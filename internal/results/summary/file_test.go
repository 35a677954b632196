package summary

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/results/stats"
)

func TestAFailedWriteKeepsTheEarlierFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "test.json")
	want := Summary{Version: Version, Kind: KindSPRT, Name: "試", Setup: Setup{Seed: math.MaxUint64}, SPRT: &SPRT{LLR: 1.5}}
	if err := Write(path, want); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, Summary{Kind: KindSPRT, SPRT: &SPRT{LLR: math.NaN()}}); err == nil {
		t.Error("NaN was written")
	}
	got, err := Read(path)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, difference %s", err, diff)
	}
}

func TestReadRefusesDamagedAndLaterSummaries(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":1`:                  "is not a summary",
		`{"version":3}`:                 "format version 3",
		`{"version":1,"kind":"league"}`: `unknown kind of summary "league"`,
		`{"version":1,"kind":"tune"}`:   "the tune results are missing",
		`{"version":1,"kind":"sweep","sweep":{"axes":[{"values":["1","2"]}],"points":[{}]}}`: "lists do not match",
		`{"version":1,"kind":"tune","tune":{"params":[{}],"trace":[{}]}}`:                    "lists do not match",
		`{"version":1,"kind":"generators","generators":{"rows":[{}],"equal_time":{}}}`:       "lists do not match",
	} {
		path := filepath.Join(t.TempDir(), "bad.json")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestCommandNameDropsFolders(t *testing.T) {
	got := CommandName([]string{"/home/a b/engine", "--book=/srv/book.bin", `C:\nets\small.net`, "--c", "0.5"})
	if want := "engine --book=book.bin small.net --c 0.5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheIntervalsOfVersion1AreBroughtInLineWithTheirTests(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.json")
	const old = `{"version":1,"kind":"ablation","setup":{"rules":"hw2"},"ablation":{"full":{"score":{"mean":13,"low":0,"high":26}},"without":[
		{"games":100,"difference":{"mean":0.00426,"low":-1.508,"high":1.516,"p":1,"detectable":0.0338}},
		{"games":100,"difference":{"mean":0.11694,"low":-1.402,"high":1.622,"p":0.3,"detectable":0.1446}},
		{"games":100,"difference":{"mean":0,"low":-1.512,"high":1.512,"p":1,"detectable":0}}]}}`
	if err := os.WriteFile(path, []byte(old), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{stats.FormatInterval(s.Ablation.Full.Score)}
	for _, point := range s.Ablation.Without {
		got = append(got, stats.FormatInterval(point.Difference.Estimate)+" "+stats.FormatP(point.Difference.P))
	}
	if diff := cmp.Diff([]string{"-", "[-0.020, 0.028] 1.000", "[0.02, 0.22] 0.300", "- 1.000"}, got); diff != "" {
		t.Error(diff)
	}
}
