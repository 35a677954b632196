package rules

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Parse reads a PDN FEN, such as B:B1,K2:W21-24, or a diagram. Empty text is the usual start.
func Parse(text string) (Position, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return Initial(), nil
	case isDiagram(text):
		return parseDiagram(text)
	}
	return parseFEN(text)
}

var (
	fenStart = regexp.MustCompile(`(?im)^\W*(FEN\W*)?[BW] *:`)
	fenTag   = regexp.MustCompile(`^\[FEN *"(.*)"\]$`)
	// A space between two numbers is no mere padding.
	fenPadding = regexp.MustCompile(` *([:,.BWK-]) *`)
)

func isDiagram(text string) bool { return strings.Contains(text, ".") && !fenStart.MatchString(text) }

// put adds a piece, if it can stand there.
func (p *Position) put(square Set, side Side, king bool) error {
	switch {
	case p.Empty()&square == 0:
		return fmt.Errorf("square %d is occupied twice", square.Number())
	case !king && square&crownRow(side) != 0:
		return fmt.Errorf("the %s man on square %d would be a king", colors[side], square.Number())
	}
	p.Pieces[side] |= square
	if king {
		p.Kings |= square
	}
	return nil
}

func parseFEN(text string) (p Position, err error) {
	text = fenTag.ReplaceAllString(strings.ToUpper(strings.TrimSpace(text)), "$1")
	parts := strings.Split(strings.TrimSuffix(fenPadding.ReplaceAllString(text, "$1"), "."), ":")
	if len(parts) != 3 || parts[0] != "B" && parts[0] != "W" || len(parts[1]) == 0 || len(parts[2]) == 0 ||
		parts[1][:1]+parts[2][:1] != "BW" && parts[1][:1]+parts[2][:1] != "WB" {
		return p, fmt.Errorf("%.40q is no FEN: want the side to move and both sides' squares, as in B:B1,K2:W21-24", text)
	}
	p.Turn = Side(strings.Index("BW", parts[0]))
	for _, part := range parts[1:] {
		for item := range strings.FieldsFuncSeq(part[1:], func(r rune) bool { return r == ',' }) {
			if err := p.putRange(item, Side(strings.Index("BW", part[:1]))); err != nil {
				return p, err
			}
		}
	}
	return p, nil
}

func (p *Position) putRange(item string, side Side) error {
	numbers, king := strings.CutPrefix(item, "K")
	from, to, isRange := strings.Cut(numbers, "-")
	if !isRange {
		to = from
	}
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	if first < 1 || last < first || last > 32 {
		return fmt.Errorf("%.20q is no square: want a number from 1 to 32, with K before a king's", item)
	}
	for n := first; n <= last; n++ {
		if err := p.put(Square(n), side, king); err != nil {
			return err
		}
	}
	return nil
}

// String returns the position as a PDN FEN.
func (p *Position) String() string {
	text := "BW"[p.Turn : p.Turn+1]
	for side, pieces := range p.Pieces {
		var items []string
		for ; pieces != 0; pieces &= pieces - 1 {
			item := strconv.Itoa(pieces.Number())
			if pieces&-pieces&p.Kings != 0 {
				item = "K" + item
			}
			items = append(items, item)
		}
		text += ":" + "BW"[side:side+1] + strings.Join(items, ",")
	}
	return text
}

var (
	turnLine = regexp.MustCompile(`(?i)^(red|black|r|b)( to move)?\.?$`)
	// Row and column labels are digits, and so are the numbers beside a printed diagram.
	notCell = regexp.MustCompile(`[\d\s|]`)
)

// parseDiagram reads eight rows of ". r R b B", row 7 first, and perhaps a line such as "black to move".
func parseDiagram(text string) (p Position, err error) {
	row := 7
	for i, line := range strings.Split(text, "\n") {
		cells := []rune(notCell.ReplaceAllString(line, ""))
		switch {
		case len(cells) == 0:
		case turnLine.MatchString(strings.TrimSpace(line)):
			p.Turn = Side(strings.Index("rb", strings.ToLower(string(cells[0]))))
		case row < 0:
			err = errors.New("a diagram has only eight rows")
		default:
			err = p.putRow(row, cells)
			row--
		}
		if err != nil {
			return p, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if row >= 0 {
		return p, fmt.Errorf("the diagram has %d rows, and needs eight", 7-row)
	}
	return p, nil
}

func (p *Position) putRow(row int, cells []rune) error {
	if len(cells) != 8 {
		return fmt.Errorf("row %d has %d squares, and needs eight of . r R b B", row, len(cells))
	}
	for column, cell := range cells {
		kind := strings.IndexRune("rbRB", cell)
		switch {
		case cell == '.':
		case kind < 0:
			return fmt.Errorf("%q is none of . r R b B", cell)
		case (row+column)%2 != 0:
			return fmt.Errorf("the piece on (%d,%d) stands on a light square: (0,0), at the bottom left, is dark", row, column)
		default:
			if err := p.put(squareAt(row, column), Side(kind%2), kind >= 2); err != nil {
				return err
			}
		}
	}
	return nil
}

func squareAt(row, column int) Set { return Square(29 - 4*row + column/2) }

// Diagram draws the position as [Parse] reads it, and beside it the squares' numbers.
func (p *Position) Diagram() string {
	var text strings.Builder
	text.WriteString("  0 1 2 3 4 5 6 7\n")
	for row := 7; row >= 0; row-- {
		cells, numbers := strconv.Itoa(row), ""
		for column := range 8 {
			if square := squareAt(row, column); (row+column)%2 == 0 {
				cells, numbers = cells+" "+p.letter(square), numbers+fmt.Sprintf("%2d", square.Number())
			} else {
				cells, numbers = cells+" .", numbers+"  "
			}
		}
		fmt.Fprintf(&text, "%s    %s\n", cells, strings.TrimRight(numbers, " "))
	}
	return text.String() + colors[p.Turn] + " to move\n"
}

func (p *Position) letter(square Set) string {
	letters := "rb"
	if p.Kings&square != 0 {
		letters = "RB"
	}
	for side, pieces := range p.Pieces {
		if pieces&square != 0 {
			return letters[side : side+1]
		}
	}
	return "."
}

// String writes the move as PDN does.
func (m Move) String() string {
	var numbers []string
	for _, square := range m.Path() {
		numbers = append(numbers, strconv.Itoa(square.Number()))
	}
	if m.Captured == 0 {
		return strings.Join(numbers, "-")
	}
	return strings.Join(numbers, "x")
}

// Places writes the move as the course does: (5,5) (4,4).
func (m Move) Places() string {
	var places []string
	for _, square := range m.Path() {
		row, column := square.RowColumn()
		places = append(places, fmt.Sprintf("(%d,%d)", row, column))
	}
	return strings.Join(places, " ")
}
