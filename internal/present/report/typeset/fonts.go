package typeset

import (
	"fmt"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font/sfnt"
)

// face is one of the built-in typefaces.
type face string

const (
	serif       face = "serif"
	serifBold   face = "serif-bold"
	serifItalic face = "serif-italic"
	sans        face = "sans"
	sansBold    face = "sans-bold"
	mono        face = "mono"
)

var faceFiles = map[face][]byte{
	serif:       liberationserifregular.TTF,
	serifBold:   liberationserifbold.TTF,
	serifItalic: liberationserifitalic.TTF,
	sans:        liberationsansregular.TTF,
	sansBold:    liberationsansbold.TTF,
	mono:        liberationmonoregular.TTF,
}

type font struct {
	face face
	size float64
}

func (f font) lineHeight() float64 { return leading * f.size }

// Fonts is the built-in typefaces, which cover Latin, Greek and Cyrillic, and
// perhaps a user's font for all other characters.
type Fonts struct {
	builtIn   map[face]*sfnt.Font
	extra     []*sfnt.Font
	extraPath string
}

// LoadFonts returns the built-in fonts, backed by the TrueType or OpenType
// font or collection at path, unless that is empty.
func LoadFonts(path string) (*Fonts, error) {
	fonts := &Fonts{builtIn: map[face]*sfnt.Font{}, extraPath: path}
	var err error
	for name, file := range faceFiles {
		if fonts.builtIn[name], err = sfnt.Parse(file); err != nil {
			return nil, fmt.Errorf("built-in font %s: %w", name, err)
		}
	}
	if path != "" {
		fonts.extra, err = readFontFile(path)
	}
	return fonts, err
}

// covers reports whether a built-in face has r. fpdf handles 16-bit characters only.
func (f *Fonts) covers(name face, r rune) bool {
	index, err := f.builtIn[name].GlyphIndex(nil, r)
	return err == nil && index != 0 && r <= 0xffff
}

// MissingGlyphError reports a character that no font can draw.
type MissingGlyphError struct {
	Char rune
	// Font is the path of the user's font, or empty if there is none.
	Font string
}

func (e *MissingGlyphError) Error() string {
	if e.Font == "" {
		return fmt.Sprintf("the built-in fonts have no %q (%U)", e.Char, e.Char)
	}
	return fmt.Sprintf("neither the built-in fonts nor %s has %q (%U)", e.Font, e.Char, e.Char)
}
