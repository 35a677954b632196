package cdc_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"darkchess/cdc"
)

func position(t testing.TB, text string) cdc.Position {
	t.Helper()
	p, err := cdc.ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// checkPerft takes a position and its counts for depths 1, 2, 3 and so on.
func checkPerft(t *testing.T, line string) {
	t.Helper()
	fields := strings.Fields(line)
	p := position(t, fields[0]+" "+fields[1])
	for i, want := range fields[2:] {
		if millions := len(want) > 6; millions && os.Getenv("DARKCHESS_THOROUGH") == "" {
			break
		}
		if got := strconv.FormatUint(p.Perft(i+1), 10); got != want {
			t.Errorf("%v at depth %d: got %s, want %s", p, i+1, got, want)
		}
	}
}

func TestPerft(t *testing.T) {
	// The face-up counts come from a separate move generator.
	checkPerft(t, "RKMmGrCMGPnpnRrPpcPkPpgNgCPpcNpm r 22 496 10496 223213")
	checkPerft(t, "Cp-kP---c--Cn-K-p--Gc-----P-m--g b 14 248 3711 60406 949320")
	checkPerft(t, "kP--P--------------------------- b 0 0")
	// 32 squares of 14 pieces, then 31 of 14, or of 13 after either king.
	checkPerft(t, strings.Repeat("X", 32)+" ? 448 "+strconv.Itoa(32*31*(12*14+2*13)))
}

func TestPerftOfReferenceFile(t *testing.T) {
	folder := os.Getenv("DARKCHESS_DATA")
	if folder == "" {
		t.Skip("DARKCHESS_DATA is not set")
	}
	text, err := os.ReadFile(filepath.Join(folder, "perft.txt"))
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			checkPerft(t, line)
			checked++
		}
	}
	if checked == 0 {
		t.Error("the file holds no position")
	}
}

func BenchmarkPerft(b *testing.B) {
	p := position(b, "RKMmGrCMGPnpnRrPpcPkPpgNgCPpcNpm r")
	for b.Loop() {
		p.Perft(4)
	}
}
