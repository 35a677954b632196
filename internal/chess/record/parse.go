package record

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"darkchess/cdc"
	"darkchess/internal/base/textfile"
)

// maxLineLength bounds a line, in bytes, anywhere but in the engine log.
const maxLineLength = 4096

// maxTitleLines is how far a file that is no board gets.
const maxTitleLines = 200

// section is the part of a file that the parser has reached.
type section uint8

const (
	inGame section = iota
	inTimestamps
	inLog
)

// parser takes a file line by line. Above the board, a line that it does not
// know is a title, unless it resembles a row. From there to the timestamps such a
// line is an error, since it may be a mistyped row or ply.
type parser struct {
	section section
	record  Record
	rules   cdc.Rules
	diagram diagram
	history history
	stamps  []int64

	log logWatch

	titles int
	// title is the latest line of free text.
	title line
}

var (
	moveFile    = regexp.MustCompile(`^\s*[01]\s+[a-d][1-8]\s+(?:[a-d][1-8]|0)(?:\s+0)?\s*$`)
	resultLine  = regexp.MustCompile(`(?i)\b(?:wins|draws?)\b`)
	commentLine = regexp.MustCompile(`^Comment \d+ \d+$`)
	rulesLine   = regexp.MustCompile(`(?i)^\W*INITIAL\W+rules\W+([\w:]+)`)
)

// resultPrefix marks a result that [resultLine] would not find.
const resultPrefix = "Result: "

func parse(text string, rules cdc.Rules) (Record, error) {
	if len(text) <= maxLineLength && moveFile.MatchString(text) {
		return Record{}, errorAt(1, "this is a move.txt, which holds one move and no board")
	}
	p := parser{rules: rules, diagram: diagram{turn: cdc.NoColor}}
	// A board is near the top, so a long log stays in one piece.
	lines := strings.SplitN(text, "\n", maxTitleLines+cdc.NumSquares)
	if err := rewriteSheet(lines[:boardEnd(lines)]); err != nil {
		return Record{}, err
	}
	number := 0
	for _, rest := range lines {
		for raw, more := "", true; more; {
			raw, rest, more = strings.Cut(rest, "\n")
			number++
			if err := p.read(number, raw); err != nil {
				return Record{}, err
			}
		}
	}
	return p.finish()
}

// boardEnd returns how many lines come before the plies and the timestamps.
func boardEnd(lines []string) int {
	for i, raw := range lines {
		if len(raw) > maxLineLength || strings.Contains(raw, "\n") {
			return i
		}
		if text := newLine(0, raw).text; plyLine.MatchString(text) || commentLine.MatchString(text) {
			return i
		}
	}
	return len(lines)
}

func (p *parser) read(number int, raw string) error {
	switch {
	case raw == "":
		return nil
	case p.section == inLog:
		return p.log.see(number, raw)
	case len(raw) > maxLineLength && p.section == inTimestamps:
		p.section = inLog
		return p.log.see(number, raw)
	case len(raw) > maxLineLength:
		return errorAt(number, "the line is longer than %d bytes", maxLineLength)
	}
	l := newLine(number, raw)
	switch {
	case p.section == inTimestamps:
		return p.readTimestamp(l, raw)
	case l.text == "" && l.verbatim != "": // a comment
		p.title = l
		return nil
	case p.readHeading(l):
		return nil
	case isFrame(l.text):
		p.diagram.noteFrame(l, p.isUnderTitle(l))
		return nil
	case strings.ContainsFunc(l.text, isUndecoded):
		return errorAt(number, "%w", textfile.ErrNotUTF8)
	}
	for _, reader := range []func(line) (bool, error){
		p.readRules, p.readPlies, p.readEnd, refuseCountedSquares,
		p.diagram.readColumnLabels, p.diagram.readCounts, p.diagram.readFileRow, p.readSideLine,
	} {
		if taken, err := reader(l); taken {
			return err
		}
	}
	return p.readSquares(l)
}

// readHeading takes the date, the players or the clock.
func (p *parser) readHeading(l line) bool {
	if allowance, ok := parseAllowance(l.text); ok {
		p.record.Allowance = allowance
		return true
	}
	if !l.starred || p.diagram.begun() {
		return false
	}
	if date, ok := parseDate(l.text); ok {
		p.record.Started = date
		return true
	}
	first, second, ok := strings.Cut(l.verbatim, " vs ")
	if ok {
		p.record.Players = [2]string{first, second}
	}
	return ok
}

// readRules takes the title of a record that we wrote, "INITIAL (rules hw2)".
func (p *parser) readRules(l line) (bool, error) {
	match := rulesLine.FindStringSubmatch(l.text)
	if match == nil || p.diagram.begun() {
		return false, nil
	}
	rules, err := cdc.ParseRules(strings.ToLower(match[1]))
	if err != nil {
		return true, errorAt(l.number, "%w", err)
	}
	p.rules, p.record.NamesRules, p.title = rules, true, l
	return true, nil
}

func (p *parser) readPlies(l line) (bool, error) {
	switch {
	case !plyLine.MatchString(l.text) && (!p.diagram.complete() || !bareNumber.MatchString(l.text)):
		return false, nil
	case !p.diagram.begun():
		return true, errorAt(l.number, "plies before the board")
	case p.record.Result != "":
		return true, errorAt(l.number, "plies after the result")
	}
	return true, p.history.add(l)
}

// readEnd takes the result, or the line that opens the timestamps.
func (p *parser) readEnd(l line) (bool, error) {
	if !p.diagram.complete() {
		return false, nil
	}
	if commentLine.MatchString(l.text) {
		p.beginTimestamps()
		return true, nil
	}
	if stamp, ok := parseTimestamp(l.text); ok && !l.starred {
		p.beginTimestamps()
		p.stamps = append(p.stamps, stamp)
		return true, nil
	}
	result, marked := strings.CutPrefix(l.verbatim, resultPrefix)
	if !marked && !isResult(l.text) {
		return false, nil
	}
	p.record.Result = result
	return true, nil
}

func (p *parser) beginTimestamps() {
	p.section, p.log = inTimestamps, newLogWatch(len(p.history.plies) > 0, p.record.Result != "")
}

func isResult(text string) bool {
	return resultLine.MatchString(text) && !plyNumber.MatchString(text) && !plyLine.MatchString(text) &&
		findSides(sidePhrase, text) == nil
}

func (p *parser) readSideLine(l line) (bool, error) {
	if r, err := parseRow(l); err == nil && len(r.squares) > 1 { // "..r." is a row
		return false, nil
	}
	sides := sidesIn(l.text)
	if sides == nil {
		return false, nil
	}
	if len(p.history.plies) > 0 {
		return true, errorAt(l.number, "the side to move must come before the plies, and name the side that plays the first")
	}
	for _, side := range sides {
		if err := p.diagram.setTurn(l.number, side); err != nil {
			return true, err
		}
	}
	// The phrase may stand beside squares.
	rest := l
	rest.text = strings.Trim(sidePhrase.ReplaceAllString(l.text, ""), " ()")
	if rest.text != l.text && utf8.RuneCountInString(withoutSeparators(rest.text)) >= cdc.NumFiles && resemblanceOf(rest.text) == certain && !isFrame(rest.text) {
		if taken, err := p.diagram.readFileRow(rest); taken {
			return true, err
		}
		return true, p.readSquares(rest)
	}
	p.title = l
	return true, nil
}

// readSquares takes what is left: a whole board, a row, or a title.
func (p *parser) readSquares(l line) error {
	d := &p.diagram
	if taken, err := d.readOneLine(l); taken {
		return err
	}
	r, err := parseRow(l)
	likeRow := err == nil && len(r.squares) >= cdc.NumFiles-1
	switch {
	case d.complete() && !likeRow && resemblanceOf(l.text) != certain:
		return errorAt(l.number, "%.40q is no ply, side to move or result: start a comment with #", l.text)
	case err != nil && cellsThenText.MatchString(l.text):
		return errorAt(l.number, "the sheet has a column of text beside the board: delete it, or start its cells with #")
	case d.begun() && err != nil && !d.complete() && !d.sideways() && (isProse(l.text) || commentLine.MatchString(l.text)):
		return d.missingRows(l.number, fmt.Sprintf(" before %.40q", l.text))
	case d.begun() && err != nil:
		return errorAt(l.number, "%w", err)
	case p.isUnderTitle(l) && isUnderline(l.text):
		d.dashes = &dashes{r, utf8.RuneCountInString(p.title.verbatim) == cdc.NumFiles}
		return nil
	case d.begun(), likeRow:
		return d.addRow(r)
	}
	switch resemblanceOf(l.text) {
	case certain:
		if err == nil {
			return d.addRow(r)
		}
		return errorAt(l.number, "%w (if the line is a title, start it with #)", err)
	case possible:
		if !isProse(l.text) {
			d.wordLine = l.number
		}
	}
	if p.titles++; p.titles > maxTitleLines {
		return errorAt(l.number, "%w in the first %d lines", ErrNoBoard, l.number)
	}
	p.title = l
	d.dashes = nil
	return nil
}

func (p *parser) isUnderTitle(l line) bool {
	return !p.diagram.begun() && p.title.number != 0 && l.number == p.title.number+1
}

func isUnderline(text string) bool { return text == "----" || text == "____" || text == "...." }

// readTimestamp takes a timestamp. The first other line opens the engine log.
func (p *parser) readTimestamp(l line, raw string) error {
	stamp, ok := parseTimestamp(l.text)
	switch {
	case ok && len(p.stamps) <= maxPlies:
		p.stamps = append(p.stamps, stamp)
	case l.starred && plyLine.MatchString(l.text):
		return errorAt(l.number, "plies after the Comment line or the timestamps")
	case l.verbatim != "":
		if l.text != "" { // else a comment, or a sheet's row that begins like one
			p.section = inLog
		}
		return p.log.see(l.number, raw)
	}
	return nil
}

func (p *parser) finish() (Record, error) {
	if !p.diagram.begun() {
		return Record{}, errorAt(1, "%w: want %d rows of %d squares", ErrNoBoard, cdc.NumRanks, cdc.NumFiles)
	}
	start, err := p.diagram.position()
	if err != nil {
		return Record{}, err
	}
	if p.record.Game, err = p.history.replay(start, p.rules); err != nil {
		return Record{}, err
	}
	p.record.setTimes(p.stamps)
	return p.record, nil
}
