// Package games says what a game is to the search and the harness: two players who alternate, nothing
// hidden, and perhaps chance. They know it only through [Game] and [State]. docs/library.md shows how to write one.
package games

import (
	"time"

	"darkchess/mcts"
)

// Move is a game's own number for a move, below its [Game.MoveSpace].
type Move uint16

// Game describes a game. Package harness needs only Name, MoveSpace and Parse, and has defaults for the rest.
type Game struct {
	// Name is what --game takes, and Engine the program of this project that plays it best.
	Name, Engine string
	// Colors names the side that begins a whole game, and then the other.
	Colors    [2]string
	MoveSpace int
	// MoveLimit is the time after which a move forfeits the game.
	MoveLimit time.Duration
	// TypicalPlies and TypicalPlayout only serve to guess how long a run will take.
	TypicalPlies   int
	TypicalPlayout time.Duration
	// Parse reads what [State.String] writes. Empty text is the usual start.
	Parse func(position string) (State, error)
	// IsDiagram, unless nil, reports whether a file draws one position for Parse,
	// and does not list one on each line.
	IsDiagram func(text string) bool
	// Opening returns a random start, such as the usual one after a few random moves. The game is not over there.
	Opening func(intN func(n int) int) State
}

// State is a game in progress. It may also be [Chancy], and a [PlayoutPolicy].
type State interface {
	// Turn indexes [Game.Colors].
	Turn() int
	// AppendMoves appends the legal moves. There are none once the game is over.
	AppendMoves(moves []Move) []Move
	// Play makes a legal move, and Undo takes the last one back.
	Play(move Move)
	Undo()
	Result() Result
	// Promise guesses without search, from 0 to 1, how urgent a legal move is.
	Promise(move Move) float64

	// MoveText names a legal move in one word.
	MoveText(move Move) string
	// ParseMove reads a move, and says why if it is not legal.
	ParseMove(text string) (Move, error)
	// String returns the position on one line, and Diagram draws it.
	String() string
	Diagram() string
}

// PlayoutPolicy is a [State] that chooses the moves of the search's playouts. Otherwise every legal move is as likely.
type PlayoutPolicy interface {
	// PlayoutMove returns one of the legal moves. For a seed to repeat a game, it must have no other source of chance.
	PlayoutMove(legal []Move, random mcts.Random) Move
}

// Result is how a game stands. The zero value is a game that goes on.
type Result struct {
	// Ending names the rule that ended the game, in one word, such as "no-move".
	Ending string
	// Value is 1, 0 or -1 for the side that would move next.
	Value int
}

// Over reports whether the game has ended.
func (r Result) Over() bool { return r.Ending != "" }

// Outcome returns the result as a tree search takes it.
func (r Result) Outcome() (value float64, over bool) { return float64(r.Value), r.Over() }
