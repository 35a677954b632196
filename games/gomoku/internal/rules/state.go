package rules

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"darkchess/games"
)

// Game describes Gomoku on the usual board. A move is a [Square], and a position its moves, as in "h8 i9".
func Game() *games.Game {
	return &games.Game{
		Name: "gomoku", Engine: "pbrain-gomoku", Colors: [2]string{"black", "white"}, MoveSpace: Squares, MoveLimit: 30 * time.Second,
		TypicalPlies: 30, TypicalPlayout: 30 * time.Microsecond,
		Parse: func(text string) (games.State, error) {
			state, err := Parse(text)
			if err != nil {
				return nil, err
			}
			return state, nil
		},
		Opening: func(intN func(int) int) games.State {
			const stones, span = 4, 7
			var s State
			for len(s.played) < stones {
				if square := At((Size-span)/2+intN(span), (Size-span)/2+intN(span)); s.cells[square] == empty {
					s.Play(games.Move(square))
				}
			}
			return &s
		},
	}
}

// A cell is empty, or holds one more than its stone's side.
const empty = 0

// State is a game of Gomoku, and a [games.State]. The zero value is its start.
type State struct {
	cells  [Squares]uint8
	played []Square
	won    bool
}

// Parse reads a position.
func Parse(text string) (*State, error) {
	var s State
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		move, err := s.ParseMove(word)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", len(s.played)+1, err)
		}
		s.Play(move)
	}
	return &s, nil
}

// Played returns the moves so far, which the caller must not change.
func (s *State) Played() []Square { return s.played }

// Turn returns 0 for black and 1 for white.
func (s *State) Turn() int { return len(s.played) % 2 }

// AppendMoves appends the empty squares.
func (s *State) AppendMoves(moves []games.Move) []games.Move {
	for y := 0; y < Size && !s.won; y++ {
		for square := At(0, y); square < At(Size, y); square++ {
			if s.cells[square] == empty {
				moves = append(moves, games.Move(square))
			}
		}
	}
	return moves
}

// Play puts a stone down.
func (s *State) Play(move games.Move) {
	stone := uint8(1 + s.Turn())
	s.cells[move], s.played = stone, append(s.played, Square(move))
	longest, _ := s.rows(Square(move), stone)
	s.won = longest >= 5
}

// Undo picks the last stone up.
func (s *State) Undo() {
	last := len(s.played) - 1
	s.cells[s.played[last]], s.played, s.won = empty, s.played[:last], false
}

// rows measures the four unbroken rows that a stone on a square is part of: the
// longest, and the sum of the squares of the other stones in each.
func (s *State) rows(square Square, stone uint8) (longest, weight int) {
	x, y := square.XY()
	for _, step := range [4][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		others := s.run(x, y, step[0], step[1], stone) + s.run(x, y, -step[0], -step[1], stone)
		longest, weight = max(longest, others+1), weight+others*others
	}
	return longest, weight
}

func (s *State) run(x, y, dx, dy int, stone uint8) (length int) {
	for x, y = x+dx, y+dy; uint(x) < Size && uint(y) < Size && s.cells[At(x, y)] == stone; x, y = x+dx, y+dy {
		length++
	}
	return length
}

// Result says whether a five or a full board has ended the game.
func (s *State) Result() games.Result {
	switch {
	case s.won:
		return games.Result{Ending: "five-in-a-row", Value: -1}
	case len(s.played) == Size*Size:
		return games.Result{Ending: "full-board"}
	}
	return games.Result{}
}

// Promise puts a five first, its block second, and then what lengthens or ends either side's rows.
func (s *State) Promise(move games.Move) float64 {
	own, attack := s.rows(Square(move), uint8(1+s.Turn()))
	other, defence := s.rows(Square(move), uint8(2-s.Turn()))
	switch {
	case own >= 5:
		return 1
	case other >= 5:
		return 0.9
	}
	return min(0.8, float64(3*attack+2*defence)/50)
}

// MoveText names the square.
func (*State) MoveText(move games.Move) string { return Square(move).String() }

// ParseMove reads a square.
func (s *State) ParseMove(text string) (games.Move, error) {
	square, err := ParseSquare(text, Size)
	switch {
	case err != nil:
		return 0, err
	case s.won:
		return 0, errors.New("the game is over: there are five in a row")
	case s.cells[square] != empty:
		return 0, fmt.Errorf("%v is occupied", square)
	}
	return games.Move(square), nil
}

// String returns the moves so far.
func (s *State) String() string { return strings.Trim(fmt.Sprint(s.played), "[]") }

// Diagram draws black as X and white as O.
func (s *State) Diagram() string {
	var text strings.Builder
	for y := Size - 1; y >= 0; y-- {
		fmt.Fprintf(&text, "%2d", y+1)
		for x := range Size {
			text.WriteString([]string{" .", " X", " O"}[s.cells[At(x, y)]])
		}
		text.WriteByte('\n')
	}
	return text.String() + "   a b c d e f g h i j k l m n o\n"
}
