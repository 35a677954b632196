package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

// gopher is a private character that the Go font has and the built-in ones lack.
const gopher = '\uf800'

func newDocument(t *testing.T, fontFile []byte, title string) *Document {
	t.Helper()
	path := ""
	if fontFile != nil {
		path = filepath.Join(t.TempDir(), "font.ttc")
		if err := os.WriteFile(path, fontFile, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	fonts, err := LoadFonts(path)
	if err != nil {
		t.Fatal(err)
	}
	return New(fonts, title, "")
}

// misalignedCollection wraps a font so that its tables start at odd offsets.
func misalignedCollection(font []byte) []byte {
	const shift = 17
	file := slices.Concat([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x11\x00"), font)
	for i := range int(binary.BigEndian.Uint16(font[4:])) {
		offset := file[shift+12+16*i+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+shift)
	}
	return file
}

func TestAUsersFontFillsInWhatIsMissing(t *testing.T) {
	collection := misalignedCollection(goregular.TTF)
	for _, file := range [][]byte{goregular.TTF, collection} {
		d := newDocument(t, file, "Go "+string(gopher))
		d.pdf.SetCompression(false)
		pdf, err := d.Bytes()
		if err != nil || !bytes.Contains(pdf, []byte("/ActualText <FEFFF800>")) || bytes.Count(pdf, []byte(" c\n")) < 10 {
			t.Errorf("want the character's curves and its meaning; error %v", err)
		}
	}
}

func TestAMissingCharacterIsAnError(t *testing.T) {
	for _, file := range [][]byte{nil, goregular.TTF} {
		for _, char := range "棋𠀋" {
			_, err := newDocument(t, file, "a"+string(char)).Bytes()
			if missing, ok := errors.AsType[*MissingGlyphError](err); !ok || missing.Char != char || (missing.Font == "") != (file == nil) {
				t.Errorf("%c: got %v", char, err)
			}
		}
	}
}

func TestOtherFilesAreNoFonts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.ttf")
	for _, content := range [][]byte{nil, []byte("some words, and some more"), goregular.TTF[:2000], misalignedCollection(goregular.TTF)[:30]} {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadFonts(path); err == nil || !strings.Contains(err.Error(), path+" is not a") {
			t.Errorf("%d bytes: got %v", len(content), err)
		}
	}
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	const limit = 100
	d := newDocument(t, nil, "t")
	spans := []Span{{"some plain words (", Plain}, {"--flag", Code}, {"), " + strings.Repeat("long", 30) + " end", Bold}}
	var texts []string
	for _, l := range d.wrap(spans, body, limit) {
		text := ""
		for _, w := range l.words {
			text += w.text
		}
		if texts = append(texts, text); l.width > limit+0.1 {
			t.Errorf("%q is %v wide", text, l.width)
		}
	}
	if want := "someplainwords(--flag)," + strings.Repeat("long", 30) + "end"; strings.Join(texts, "") != want || texts[1] != "(--flag)," {
		t.Errorf("lines: %q", texts)
	}
}

func TestAHeadingMovesWithItsText(t *testing.T) {
	d := newDocument(t, nil, "t")
	d.y = pageBottom - 35 // room for the heading alone
	d.Heading(1, plain("heading"))
	d.Paragraph(plain("text"))
	if d.pdf.PageNo() != 2 || d.y < margin+2*body.lineHeight()+blockGap {
		t.Errorf("ended on page %d at %v; want both on page 2", d.pdf.PageNo(), d.y)
	}
}

func TestATableFitsThePagesWhateverItsSize(t *testing.T) {
	d := newDocument(t, nil, "t")
	table := Table{Header: PlainRow("name", "n"), Rows: []Row{PlainRow(strings.Repeat("wide ", 60), "0")}}
	for i := range 100 {
		table.Rows = append(table.Rows, PlainRow("row", fmt.Sprint(i)))
	}
	if width := spanned(d.columnWidths(table)); width > textWidth {
		t.Errorf("the table is %v wide", width)
	}
	d.Table(table, plain("caption"))
	if d.pdf.PageNo() != 3 || d.Err() != nil {
		t.Errorf("ended on page %d: %v", d.pdf.PageNo(), d.Err())
	}
}

func TestATableThatDoesNotFitWaitsWholeWhileTheTextGoesOn(t *testing.T) {
	d := newDocument(t, nil, "t")
	d.y = pageBottom - 200
	d.Table(Table{Header: PlainRow("n"), Rows: slices.Repeat([]Row{PlainRow("1")}, 40)}, plain("caption"))
	d.Paragraph(plain("text"))
	if d.pdf.PageNo() != 1 || d.y > pageBottom-150 {
		t.Errorf("the text ended on page %d at %v; want it where the table was asked for", d.pdf.PageNo(), d.y)
	}
	if _, err := d.Bytes(); err != nil || d.pdf.PageNo() != 2 || d.y < margin+40*small.lineHeight() {
		t.Errorf("the table ended on page %d at %v: %v; want all of it on page 2", d.pdf.PageNo(), d.y, err)
	}
}

func TestAFloatDoesNotComeBetweenTheLinesOfAParagraph(t *testing.T) {
	d := newDocument(t, nil, "t")
	d.y = pageBottom - 3*body.lineHeight()
	d.floats = []float{{height: 100, set: func() { d.y += 100 }}}
	text := plain(strings.Repeat("word ", 100))
	lines := float64(len(d.wrap(text, body, textWidth)))
	if d.Paragraph(text); lines <= 3 || d.pdf.PageNo() != 2 || d.y < margin+100+lines*body.lineHeight() {
		t.Errorf("%v lines ended on page %d at %v; want all of them below the float", lines, d.pdf.PageNo(), d.y)
	}
}
