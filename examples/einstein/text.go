package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"darkchess/games"
)

// A position is its rows from the top, the side to move, and the die if it has been rolled, as in
//
//	123../45.../6...f/...ed/..cba red 4
//
// Red's cubes are 1 to 6, and blue's are a to f.
const marks = "123456abcdef"

var (
	sides        = [2]string{"red", "blue"}
	positionForm = regexp.MustCompile(`^((?:[.1-6a-f]{5}/){4}[.1-6a-f]{5}) (red|blue)(?: ([1-6]))?$`)
)

func parse(text string) (games.State, error) {
	if text == "" {
		return usualSetup(), nil
	}
	parts := positionForm.FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	if parts == nil {
		return nil, fmt.Errorf("want five rows, a side and perhaps a die, as in %q", usualSetup().String()+" 4")
	}
	s, board := &state{}, strings.ReplaceAll(parts[1], "/", "")
	for i, mark := range marks {
		if strings.Count(board, string(mark)) > 1 {
			return nil, fmt.Errorf("the cube %c is there twice", mark)
		}
		s.at[i/cubes][i%cubes] = int8(strings.IndexRune(board, mark)) // which is gone if there is none
	}
	if parts[2] == sides[1] {
		s.turn = 1
	}
	if parts[3] != "" {
		s.die = int8(parts[3][0] - '0')
	}
	if other := (state{position: position{at: s.at, turn: 1 - s.turn}}); other.Result().Over() {
		return nil, errors.New("the side to move has won already")
	}
	return s, nil
}

// cubeOn returns the index in marks of a square's cube, or -1.
func (s *state) cubeOn(square int) int {
	for i := range marks {
		if int(s.at[i/cubes][i%cubes]) == square {
			return i
		}
	}
	return -1
}

func (s *state) String() string {
	text := ""
	for square := range squares {
		if square > 0 && square%size == 0 {
			text += "/"
		}
		text += string(("." + marks)[1+s.cubeOn(square)])
	}
	if text += " " + sides[s.turn]; s.die > 0 {
		text += fmt.Sprint(" ", s.die)
	}
	return text
}

// Diagram writes a cube as its side's initial and its number, by which the viewer colours it.
func (s *state) Diagram() string {
	text := ""
	for row := range size {
		text += strconv.Itoa(size - row)
		for column := range size {
			if i := s.cubeOn(row*size + column); i < 0 {
				text += "  ."
			} else {
				text += fmt.Sprintf(" %c%d", "RB"[i/cubes], i%cubes+1)
			}
		}
		text += "\n"
	}
	if text += "   a  b  c  d  e\n"; s.die > 0 {
		text += fmt.Sprintf("The die shows %d.\n", s.die)
	}
	return text
}

// MoveText names a move by its squares, as in "c5-d4", and a roll by its face.
func (s *state) MoveText(move games.Move) string {
	if move >= firstFace {
		return strconv.Itoa(int(move-firstFace) + 1)
	}
	name := func(square int) string { return fmt.Sprintf("%c%d", 'a'+square%size, size-square/size) }
	return name(int(move/3)) + "-" + name(int(s.target(move)))
}

func (s *state) ParseMove(text string) (games.Move, error) {
	var legal []string
	for _, move := range s.AppendMoves(nil) {
		if legal = append(legal, s.MoveText(move)); strings.EqualFold(text, s.MoveText(move)) {
			return move, nil
		}
	}
	return 0, fmt.Errorf("%.20q is not one of %v", text, legal)
}
