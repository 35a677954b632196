package rules

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"darkchess/games"
)

// Game describes Connect 4. A move is a column, and a position its moves as digits from 1 to 7.
func Game() *games.Game {
	return &games.Game{
		Name: "connect4", Engine: "connect4", Colors: [2]string{"red", "black"}, MoveSpace: Columns, MoveLimit: 4 * time.Second,
		TypicalPlies: 32, TypicalPlayout: time.Microsecond,
		Parse: func(text string) (games.State, error) {
			state, err := Parse(text)
			if err != nil {
				return nil, err
			}
			return state, nil
		},
		Opening: func(intN func(int) int) games.State {
			var s State
			for range 4 {
				s.Play(games.Move(intN(Columns)))
			}
			return &s
		},
	}
}

// State is a game of Connect 4, and a [games.State]. The zero value is its start.
type State struct {
	position Position
	played   []Set
}

// Parse reads a position. It ignores a score after the moves, as test sets have.
func Parse(text string) (*State, error) {
	moves, score := strings.TrimSpace(text), "0"
	if words := strings.Fields(text); len(words) == 2 {
		moves, score = words[0], words[1]
	}
	// After one move, a number is far more likely a second move.
	if n, err := strconv.Atoi(score); err != nil || max(n, -n) > Cells/2 || len(moves) == 1 && 1 <= n && n <= Columns {
		return nil, fmt.Errorf("%.20q after the moves is no score: write the moves as one word, such as 4453", score)
	}
	var s State
	for _, digit := range moves {
		move, err := s.ParseMove(string(digit))
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", len(s.played)+1, err)
		}
		s.Play(move)
	}
	return &s, nil
}

// Position returns the stones.
func (s *State) Position() Position { return s.position }

// Turn returns 0 for red and 1 for black.
func (s *State) Turn() int { return len(s.played) % 2 }

// AppendMoves appends the columns that have room.
func (s *State) AppendMoves(moves []games.Move) []games.Move {
	if s.position.Other().HasFour() {
		return moves
	}
	for free := s.position.Playable(); free != 0; free &= free - 1 {
		moves = append(moves, games.Move(free.Column()))
	}
	return moves
}

func (s *State) landing(move games.Move) Set { return s.position.Playable() & Column(int(move)) }

// Play drops a stone.
func (s *State) Play(move games.Move) {
	cell := s.landing(move)
	s.position, s.played = s.position.After(cell), append(s.played, cell)
}

// Undo takes the last stone out.
func (s *State) Undo() {
	last := s.played[len(s.played)-1]
	s.position, s.played = Position{s.position.Other() ^ last, s.position.All ^ last}, s.played[:len(s.played)-1]
}

// Result says whether a four or a full board has ended the game.
func (s *State) Result() games.Result {
	switch {
	case s.position.Other().HasFour():
		return games.Result{Ending: "four-in-a-row", Value: -1}
	case len(s.played) == Cells:
		return games.Result{Ending: "full-board"}
	}
	return games.Result{}
}

// Promise puts a win first, a block second, and then the middle columns.
func (s *State) Promise(move games.Move) float64 {
	switch cell := s.landing(move); {
	case cell&s.position.Own.Completions() != 0:
		return 1
	case cell&s.position.Other().Completions() != 0:
		return 0.5
	}
	return float64(min(move, Columns-1-move)) / 50
}

// MoveText returns the column's digit.
func (*State) MoveText(move games.Move) string { return strconv.Itoa(int(move) + 1) }

// ParseMove reads a column's digit.
func (s *State) ParseMove(text string) (games.Move, error) {
	if len(text) != 1 || text[0] < '1' || text[0] > '0'+Columns {
		return 0, fmt.Errorf("%.20q is no column: want a digit from 1 to %d", text, Columns)
	}
	move := games.Move(text[0] - '1')
	switch {
	case s.position.Other().HasFour():
		return 0, errors.New("the game is over: there are four in a row")
	case s.landing(move) == 0:
		return 0, fmt.Errorf("column %s is full", text)
	}
	return move, nil
}

// String returns the moves so far.
func (s *State) String() string {
	digits := make([]byte, len(s.played))
	for i, cell := range s.played {
		digits[i] = '1' + byte(cell.Column())
	}
	return string(digits)
}

// Diagram draws red as R and black as B.
func (s *State) Diagram() string {
	var text strings.Builder
	for row := Rows - 1; row >= 0; row-- {
		for column := range Columns {
			switch cell := Column(column) & (Bottom << row); {
			case s.position.All&cell == 0:
				text.WriteString(" .")
			case (s.position.Own&cell != 0) == (s.Turn() == 0):
				text.WriteString(" R")
			default:
				text.WriteString(" B")
			}
		}
		text.WriteByte('\n')
	}
	return text.String() + " 1 2 3 4 5 6 7\n"
}
