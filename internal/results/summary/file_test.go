package summary

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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
		`{"version":2}`:                 "format version 2",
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
