// Package games says what a side game is: two players who alternate, no chance
// and nothing hidden. The search and the harness know such a game only through
// [Game] and [State]. docs/games.md shows how to add one.
package games

import "time"

// Move is a game's own number for a move, below its [Game.MoveSpace].
type Move uint16

// Game describes a game.
type Game struct {
	// Name is what --game takes, and Engine the bundled program that plays it best.
	Name, Engine string
	// Colors names the side that begins a whole game, and then the other.
	Colors    [2]string
	MoveSpace int
	// MoveLimit is the time that the game's course allows for a move.
	MoveLimit time.Duration
	// TypicalPlies and TypicalPlayout only serve to guess how long a run will take.
	TypicalPlies   int
	TypicalPlayout time.Duration
	// Parse reads what [State.String] writes. Empty text is the usual start.
	Parse func(position string) (State, error)
	// IsDiagram, unless nil, reports whether a file draws one position for Parse,
	// and does not list one on each line.
	IsDiagram func(text string) bool
	// Opening plays a few random moves from the usual start.
	Opening func(intN func(n int) int) State
}

// State is a game in progress.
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
