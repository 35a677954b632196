package record_test

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

// The sample holds every piece, an empty row, and no symmetry.
const (
	sampleLine = "KGMRNCP------kgmrncp--r--------P b"
	sampleRows = "KGMR\nNCP-\n----\n-kgm\nrncp\n--r-\n----\n---P\n"
	sample     = sampleRows + "black to move\n"
	fullCounts = "1 2 2 2 2 2 5 1 2 2 2 2 2 5\n"
)

var faceDownRows = strings.Repeat("XXXX\n", cdc.NumRanks)

func read(text string) (record.Record, error) {
	return record.Read("in.txt", strings.NewReader(text), cdc.HW2)
}

func mustRead(t *testing.T, text string) record.Record {
	t.Helper()
	r, err := read(text)
	if err != nil {
		t.Fatalf("%v, reading:\n%.2000s", err, text)
	}
	return r
}

// eachRow returns the sample with its rows rewritten. Ranks are "8" to "1".
func eachRow(rewrite func(rank string, squares []string) string) string {
	var text strings.Builder
	for i, row := range strings.Fields(sampleRows) {
		text.WriteString(rewrite(string(rune('8'-i)), strings.Split(row, "")) + "\n")
	}
	return text.String() + "black to move\n"
}

func joined(before, between, after string) string {
	return eachRow(func(rank string, squares []string) string {
		return strings.ReplaceAll(before+strings.Join(squares, between)+after, "@", rank)
	})
}

// respelled returns the sample's rows with KGMRNCPkgmrncp- replaced by characters.
func respelled(characters string) string {
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune("KGMRNCPkgmrncp-", r); i >= 0 {
			return []rune(characters)[i]
		}
		return r
	}, sampleRows)
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func sampleLayouts() map[string]string {
	traditional := respelled("帥仕相俥傌炮兵將士象車馬包卒－") + "黑方先走\n"
	return map[string]string{
		"plain":               sample,
		"guarded for a sheet": strings.ReplaceAll(sample, "\n-", "\n'-"),
		"short rules":         "Camp\n---\n" + strings.ReplaceAll(sampleRows, "\n", "\n---\n") + "black\n",
		"slashes in titles":   "2024/12/31\n1/2/3/4\ngames/2024/final/board3\n" + sample,
		"no last line end":    strings.TrimSpace(sample),
		"spaces":              joined("  ", " ", " "),
		"tabs":                joined("", "\t", ""),
		"commas":              joined("", ",", ""),
		"dots":                strings.ReplaceAll(sample, "-", "."),
		"labelled dots":       strings.ReplaceAll(joined("@", "", ""), "-", "."),
		"autocorrected":       strings.NewReplacer("---", "…", "-", "–").Replace(sample),
		"labels left":         "  a b c d\n" + joined("@ ", " ", ""),
		"labels right":        joined("", " ", " @") + "A B C D\n",
		"labels both sides":   joined("@. ", " ", " @"),
		"framed":              "  +---+---+\n" + joined("@ | ", " | ", " |\n  +---+---+"),
		"box drawing":         "┌───┐\n" + joined("│", "│", "│") + "└───┘\n",
		"Markdown":            "| |a|b|c|d|\n|---|---|---|---|---|\n" + joined("|@|", "|", "|"),
		"seen from black":     "  dcba\n1 P---\n2 ----\n3 -r--\n4 pcnr\n5 mgk-\n6 ----\n7 -PCN\n8 RMGK\nblack\n",
		"titles":              "Board 3 (hard)\n=====\nCamp\n1. An ending\n\n" + sample,
		"titles with pieces":  "No.1\nGame 2\nK vs k\n炮兵殘局\n帥對將\n兵卒\n-- A --\n" + sample,
		"underlined":          "Demo\n----\nby me\n____\n" + sample,
		"side in the title":   "Board 3: Black to move and win\n" + sampleRows,
		"side beside a row":   strings.Replace(sampleRows, "KGMR", "KGMR  (black to move)", 1),
		"comments":            "# red to move\n// KKKK\n" + joined("", " ", " # K") + "; caf\xe9\n",
		"CRLF":                strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(sample, "\n", "\r"),
		"byte-order mark":     "\ufeff" + sample,
		"traditional":         traditional,
		"simplified":          respelled("帅仕相伡㐷炮兵将士象车马砲卒·") + "轮到黑方\n",
		"full width":          respelled("ＫＧＭＲＮＣＰｋｇｍｒｎｃｐ．") + "先手：黑\n",
		"UTF-16LE":            inUTF16("\ufeff"+traditional, binary.LittleEndian),
		"UTF-16BE":            inUTF16("\ufeff"+traditional, binary.BigEndian),
		"UTF-16LE unmarked":   inUTF16(strings.ReplaceAll(sample, "\n", "\r\n"), binary.LittleEndian),
		"UTF-16BE unmarked":   inUTF16(sample, binary.BigEndian),
		"one line":            sampleLine,
		"one line, counts":    "# perft\n" + sampleLine + " 14 248 3711\n",
		"one line, slashes":   strings.ReplaceAll(strings.TrimSpace(sampleRows), "\n", "/") + " b",
		"one line, phrase":    sampleLine[:cdc.NumSquares] + " black to move",
		"course, edited": "* 9:30am January 19, 2017\n* A vs B\n* " + fullCounts +
			strings.Replace(joined("* ", " ", ""), "black to move", "* first 1", 1) + "* time 900\n* Comment 0 0\n",
	}
}

func TestEveryLayoutGivesTheSameBoard(t *testing.T) {
	for name, text := range sampleLayouts() {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, text).Game.Position().String(); got != sampleLine {
				t.Errorf("got %s, want %s", got, sampleLine)
			}
		})
	}
}

func TestTheSideToMoveIsReadInAnyPhraseAboveOrBelow(t *testing.T) {
	for want, phrases := range map[cdc.Color][]string{
		cdc.Red:   {"r", "RED", "Red to move.", "first 0", "turn: r", "Red's turn", "red goes first", "紅先", "红方走"},
		cdc.Black: {"b", "Black", "to move: black", "* first 1", "Side to move = B", "first player: black", "黑", "輪到黑方"},
	} {
		for _, phrase := range phrases {
			for _, text := range []string{phrase + "\n" + sampleRows, sampleRows + phrase} {
				if got := mustRead(t, text).Game.Position().Turn(); got != want {
					t.Errorf("%q: got %v, want %v", phrase, got, want)
				}
			}
		}
	}
}

func TestCountsMayBeOfFaceDownOrOfLivingPieces(t *testing.T) {
	const sparse = "KXX-\n----\n----\n----\n----\n----\n----\n---k\nred\n"
	for name, counts := range map[string]string{
		"face down": "0 1 0 0 0 0 0 0 0 0 0 0 0 1\n",
		"living":    "1 1 0 0 0 0 0 1 0 0 0 0 0 1\n",
	} {
		got := mustRead(t, counts+sparse).Game.Position().Setup().Hidden
		if want := [cdc.NumPieces]int{1: 1, 13: 1}; got != want {
			t.Errorf("counts of %s pieces: got %v, want %v", name, got, want)
		}
	}
	if got := mustRead(t, faceDownRows).Game.Position(); got != cdc.Initial() {
		t.Errorf("got %v, want the initial position", got)
	}
}

func TestAFileStandsForThePositionAfterItsPlies(t *testing.T) {
	for _, plies := range []string{"1. a1(k) a2(G)\n2. a1-a2\n", "a1(將), a2(仕), a1-a2\nBlack wins\n", "* 1. a1(k) a2(G)\n* 2. a1-a2\n* 3. \n* TimeOut two wins\n"} {
		got := mustRead(t, faceDownRows+plies).Game.Position()
		if got.String() != strings.Repeat("X", 24)+"kXXX-XXX r" {
			t.Errorf("%q: got %v", plies, got)
		}
	}
}

func badFiles() map[string]string {
	edit := func(old, replacement string) string { return strings.Replace(sample, old, replacement, 1) }
	return map[string]string{
		"8: the board has 7 rows, want 8: a row is missing":                              "Cannon game\n" + edit("----\n", ""),
		"7: the board has 6 rows, want 8: rows are missing":                              "Mr King\n" + strings.ReplaceAll(sample, "----\n", ""),
		"9: the board has 7 rows, want 8: a row is missing (line 1 was read as a title)": "Camp\n---\n" + edit("----\n", ""),
		`9: the board has 7 rows, want 8: a row is missing before "Comment 0 0"`:         edit("----\n", "") + "* Comment 0 0\n",
		`9: the board has 7 rows, want 8: a row is missing before "one wins"`:            edit("----\n", "") + "* one wins\n",
		"3: the row has 3 squares":                                                       edit("----", "---"),
		"3: the row has 5 squares":                                                       edit("----", "-----"),
		"4: the row has 3 squares":                                                       "An ending\n----\n" + edit("NCP-", "---"),
		"1: this is a board with its empty squares counted":                              "k7/1A6/8/6Kp b\n" + sample,
		"2: this is a board with its empty squares counted":                              sampleLine + "\nKG2/4/1C2/1p2/1k2/4/2n1/P3 b",
		"3: this is a board with its empty squares counted":                              "\n\nFEN: k7/1A5/8/6Kp black to move\n" + sample,
		"12: number 2 has no ply":                                                        sample + "1. b5-a5 d1-d2\n2.\n3. a5-b5\n",
		`1: "hw3" is not a rule set`:                                                     "INITIAL (rules hw3)\n" + sample,
		"1: no board":                                                                    "",
		"201: no board in the first 201 lines":                                           strings.Repeat("Some prose.\n", 300),
		"1: this is a move.txt":                                                          "1\r\nb2\r\n0\r\n0\r\n",
		"3: this is not UTF-8 text":                                                      inUTF16("\r\n\r\n紅先\r\n"+sampleRows, binary.LittleEndian),
		"1: this is not UTF-8 text":                                                      "PK\x03\x04\x14\x00\x00\x00",
		"1: the line is longer":                                                          strings.Repeat("K", 5000),
		"2: 3 red kings":                                                                 edit("NCP-", "NKKP"),
		"8: the board has 7 rows":                                                        "Test\n" + edit("----\n", ""),
		"2: these dashes seem to underline":                                              "Demo\n----\n" + edit("KGMR\n", ""),
		"3: these dashes seem to underline":                                              "\nAn ending\n----\n" + strings.Repeat("- - - -\n", 7),
		"1: 'A' is not a piece":                                                          "KA--\n" + sample,
		"2: 'Q' is not a piece":                                                          "Title\nK Q Q -\n" + sample,
		"1: the row has 2 squares":                                                       "K G\n" + sample,
		"1: 'Q' is not a piece":                                                          "KQ" + sampleLine[2:] + "\n" + sample,
		"1: the board lies sideways":                                                     "K,,,,,,,\n,,,,,,,\n,,,,,,,\n,,,,,,,k\nred\n",
		"2: the board lies sideways":                                                     "1 2 3 4 5 6 7 8\n" + strings.Repeat("X X X X X X X X\n", 4),
		"3: the board lies sideways":                                                     "\n\naXXXXXXXX\nbXXXXXXXX\ncXXXXXXXX\ndXXXXXXXX\n",
		"4: the board lies sideways":                                                     "\n\n\n" + strings.Repeat("X X X X X X X X  ", 4),
		"3: the file labels are out of order":                                            "12345678\naXXXXXXXX\ncXXXXXXXX\nbXXXXXXXX\ndXXXXXXXX\n",
		"1: the labels are for rows of eight":                                            "12345678\n" + sample,
		"1: the line's squares are grouped":                                              sampleLine[:3] + "/" + sampleLine[3:],
		"1: the sheet is wider than a board":                                             ",K,k,,\n" + strings.Repeat(",,,,\n", 7) + "red\n",
		"1: the sheet has a column of text":                                              "K,k,,,rank eight\n" + strings.Repeat(",,,,\n", 7) + "red\n",
		"2: this row has 5 cells":                                                        "K,k,,\n,,,,\n" + strings.Repeat(",,,\n", 6) + "red\n",
		"2: the row has 3 squares, want 4: write":                                        strings.Replace(joined("", ",", ""), "P,-", "P,", 1),
		"10: a ninth row":                                                                "Title,,,\n,,,\nK,k,,\n" + strings.Repeat(",,,\n", 7) + "red\n",
		"9: a ninth row":                                                                 "----\n" + sample,
		"2: the row has 3 squares":                                                       edit("NCP-", "NCP"),
		"1: the row has 5 squares":                                                       edit("KGMR", "KGMR-"),
		"1: 'Z' is not a piece":                                                          edit("KGMR", "KGMZ"),
		"5: 'q' is not a piece":                                                          edit("rncp", "rncq"),
		"1: this is not UTF-8 text: save":                                                edit("KGMR", "\xab\xd3\xa5K\xac\xdb\xda\xcf"), // Big5
		"8: no side to move":                                                             sampleRows + "# black to move\n",
		"9: no side to move":                                                             sampleRows + "* first 2\n",
		"1: no side to move":                                                             sampleLine[:cdc.NumSquares],
		"10: the side to move is red here":                                               sample + "red\n",
		"11: the side to move must come":                                                 sample + "b5-a5\nblack\n",
		"10: illegal ply a8-a6":                                                          sample + "1. a8-a6\n",
		`10: "b5-e5" is not a ply`:                                                       sample + "1. b5-e5\n",
		"11: the plies are numbered 3 here":                                              sample + "1. b5-a5 d1-d2\n3. a5-b5\n",
		`10: "l. b5-a5" is no ply`:                                                       sample + "* l. b5-a5\n",
		"1: plies before the board":                                                      "1. b5-a5\n" + sample,
		"11: plies after the result":                                                     sample + "* Draws\n* 1. b5-a5\n",
		"11: plies after the Comment":                                                    sample + "* Comment 0 0\n* 1. b5-a5\n",
		"12: a second game":                                                              sample + "* Comment 0 0\nINITIAL\n* first 0\n",
		"2: a second board":                                                              sampleLine + "\n" + sampleLine,
		"1: the board has 31 squares":                                                    sampleLine[1:],
		"3: the rank labels are out of order":                                            edit("----", "5 ----"),
		"3: the row is labelled both":                                                    edit("----", "6 ---- 5"),
		"11: the columns are labelled both":                                              "abcd\n" + sample + "dcba\n",
		"8: a board with both empty and face":                                            edit("NCP-", "NCPX"),
		"1: want one line of 14 counts":                                                  fullCounts[2:] + faceDownRows,
		"1: 2 red kings":                                                                 "2" + fullCounts[1:] + faceDownRows,
		"1: 1 squares are face down, but the co":                                         "0 0 0 0 0 0 2 0 0 0 0 0 0 0\n" + edit("NCP-", "NCPX"),
		"20010: more than 20000 plies":                                                   sample + strings.Repeat("b5-a5\n", 20_001),
	}
}

func TestBadFilesAreRefusedWithLineAndCause(t *testing.T) {
	for want, text := range badFiles() {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), "in.txt:"+want) {
			t.Errorf("got %v, want in.txt:%s...", err, want)
		}
	}
}

func TestEngineLogIsSkipped(t *testing.T) {
	log := strings.Repeat("KKKK\nred to move\n1. a1-a2 \xff\x00\n", 10_000)
	r := mustRead(t, sample+"* Comment 0 0\n0. 5\n"+strings.Repeat("x", 10_000)+"\n"+log)
	if got := r.Game.Position().String(); got != sampleLine {
		t.Errorf("got %s, want %s", got, sampleLine)
	}
}

func TestOversizedInputIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.txt")
	if err := errors.Join(os.WriteFile(path, []byte(sample), 0o600), os.Truncate(path, record.MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	_, fileErr := record.ReadFile(path, cdc.HW2)
	stream := io.MultiReader(strings.NewReader(strings.Repeat("\n", record.MaxSize+1)), iotest.ErrReader(errors.New("read too far")))
	_, streamErr := record.Read("big.txt", stream, cdc.HW2)
	for _, err := range []error{fileErr, streamErr} {
		if err == nil || !strings.Contains(err.Error(), "big.txt: larger than 32 MB") {
			t.Errorf("got %v, want a refusal that states the limit", err)
		}
	}
}

func TestFirstEndingDependsOnTheRules(t *testing.T) {
	text := sample + strings.Repeat("b5-a5 d1-d2 a5-b5 d2-d1\n", 4)
	for rules, want := range map[cdc.Rules]int{cdc.HW2: 8, cdc.Server2021: 12} {
		r, err := record.Read("in.txt", strings.NewReader(text), rules)
		if err != nil {
			t.Fatal(err)
		}
		if ending, plies := record.FirstEnding(r.Game); ending != cdc.Repetition || plies != want {
			t.Errorf("%v: got %v after %d plies, want repetition after %d", rules, ending, plies, want)
		}
	}
}
