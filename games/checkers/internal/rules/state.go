package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"darkchess/games"
)

// Game describes checkers. A position is a PDN FEN or a diagram.
func Game() *games.Game {
	return &games.Game{
		Name: "checkers", Engine: "checkers", Colors: colors, MoveSpace: 1 << 15, MoveLimit: time.Minute,
		TypicalPlies: 90, TypicalPlayout: 8 * time.Microsecond,
		Parse: func(text string) (games.State, error) {
			position, err := Parse(text)
			if err != nil {
				return nil, err
			}
			return &State{History: NewHistory(position)}, nil
		},
		IsDiagram: isDiagram,
		Opening:   opening,
	}
}

var colors = [2]string{"red", "black"}

// opening plays six random plies that capture nothing and leave nothing to capture.
func opening(intN func(int) int) games.State {
	p := Initial()
	for plies := 0; plies < 6; {
		moves := p.AppendMoves(nil)
		p = p.After(moves[intN(len(moves))])
		if plies++; p.Jumpers() != 0 {
			p, plies = Initial(), 0
		}
	}
	return &State{History: NewHistory(p)}
}

// State is a game of checkers, and a [games.State].
type State struct {
	*History
	scratch []Move
}

// code numbers the i-th of a position's moves by its two ends, and by how many earlier moves share them.
func code(moves []Move, i int) games.Move {
	m, twins := moves[i], 0
	for j := 0; j < i && m.Captured != 0; j++ {
		if moves[j].From == m.From && moves[j].To == m.To {
			twins++
		}
	}
	return games.Move(twins<<10 | (m.From.Number()-1)<<5 | (m.To.Number() - 1))
}

func (s *State) legal() []Move {
	s.scratch = s.Position().AppendMoves(s.scratch[:0])
	return s.scratch
}

// Code returns the number of a legal move.
func (s *State) Code(m Move) games.Move {
	moves := s.legal()
	return code(moves, slices.Index(moves, m))
}

func (s *State) decode(move games.Move) Move {
	if s.Position().Jumpers() == 0 {
		return Move{From: Square(int(move>>5) + 1), To: Square(int(move&31) + 1)}
	}
	moves, i := s.legal(), 0
	for code(moves, i) != move {
		i++
	}
	return moves[i]
}

// Turn returns 0 for red and 1 for black.
func (s *State) Turn() int { return int(s.Position().Turn) }

// AppendMoves appends the legal moves.
func (s *State) AppendMoves(moves []games.Move) []games.Move {
	if s.Result().Over() {
		return moves
	}
	legal := s.legal()
	for i := range legal {
		moves = append(moves, code(legal, i))
	}
	return moves
}

// Play makes a move.
func (s *State) Play(move games.Move) { s.Make(s.decode(move)) }

// Promise grows with the pieces that a move takes.
func (s *State) Promise(move games.Move) float64 { return float64(s.decode(move).Captured.Len()) / 10 }

// MoveText writes a move as PDN does, with every square of a chain: 11-15, 22x15x6.
func (s *State) MoveText(move games.Move) string { return s.decode(move).String() }

var (
	pdnMove = regexp.MustCompile(`^\d+( *[-x] *\d+)+$`)
	number  = regexp.MustCompile(`\d+`)
)

// ParseMove reads a move as [Move.String] or [Move.Places] writes it. A chain may be cut to its ends if no other has them.
func (s *State) ParseMove(text string) (games.Move, error) {
	if s.Result().Over() {
		return 0, errors.New("the game is over")
	}
	write, wanted := Move.Places, number.FindAllString(text, -1)
	if pdnMove.MatchString(text) {
		write = Move.String
	}
	var (
		moves = s.legal()
		names []string
		ends  []games.Move
	)
	for i, move := range moves {
		numbers := number.FindAllString(write(move), -1)
		if slices.Equal(numbers, wanted) {
			return code(moves, i), nil
		}
		if each := len(numbers) / len(move.Path()); slices.Equal(slices.Concat(numbers[:each], numbers[len(numbers)-each:]), wanted) {
			ends = append(ends, code(moves, i))
		}
		names = append(names, move.String())
	}
	if len(ends) == 1 {
		return ends[0], nil
	}
	reason := "want one of"
	if moves[0].Captured != 0 {
		reason = "a capture must be made, and to its end:"
	}
	return 0, fmt.Errorf("%.40q is not legal: %s %s", text, reason, strings.Join(names, ", "))
}

// String returns the position as a FEN.
func (s *State) String() string { return s.Position().String() }

// Diagram draws the position, and beside it the squares' numbers.
func (s *State) Diagram() string { return s.Position().Diagram() }
