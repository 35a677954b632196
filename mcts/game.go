package mcts

// Move is a game's move: a small number, so that it can index a table.
type Move interface{ ~uint8 | ~uint16 }

// Game is a position that the search walks with Play and Undo. Values run from
// -1 to 1, and are those of the side to move.
type Game[M Move] interface {
	// MoveSpace returns a number above every move.
	MoveSpace() int
	// AppendMoves appends the legal moves, of which a game that is not over
	// has at least one.
	AppendMoves(moves []M) []M
	// Promise guesses, without search, how much value a legal move gains.
	Promise(move M) float64
	Play(move M)
	Undo()
	// Outcome reports whether the game is over, and if so its value.
	Outcome() (value float64, over bool)
	// Simulate plays n random games, to their ends or to an estimate, and records
	// up to horizon moves of each. The result need only last until the next call.
	Simulate(n, horizon int) []Playout[M]
}

// Judge is a [Game] with an evaluation of positions, which takes the place of a
// leaf's first playouts.
type Judge interface {
	// Judge returns the position's value. If an outcome is due, that is the mean over them.
	// Outside the window from low to high, a bound will do.
	Judge(low, high float64) float64
	// Doubt returns that value's uncertainty: a positive number in proportion to the error to expect.
	Doubt() float64
}

// Policy is a [Game] that gives priors for its moves: see [Prior].
type Policy[M Move] interface {
	// Rate writes a logit for each legal move: its chance of being the best is in proportion to exp(logit).
	Rate(moves []M, logits []float64)
}

// Transposing is a [Game] in which different moves can lead to one position: see [Transpositions].
type Transposing interface {
	// Key identifies the position. It must differ from that of every position that can
	// follow, so a game whose moves can be undone includes a count of plies.
	Key() uint64
	// Repeats reports whether the game is over because of the way that led here.
	Repeats() bool
}

// Bounded is a [Game] in which a win can be worth less than 1, which [Solver]
// needs to know.
type Bounded interface {
	// Ceiling returns a value that the side to move can no longer exceed.
	Ceiling() float64
}

// Chancy is a [Game] in which chance completes some moves. After such a move the
// other side is to move, as after any other, but first an outcome is due. Until
// it is played, AppendMoves lists the outcomes, and Simulate begins by drawing one.
type Chancy[M Move] interface {
	// AwaitsChance reports whether an outcome is due.
	AwaitsChance() bool
	// Probability returns that of an outcome that is due.
	Probability(outcome M) float64
}

// Playout is one random game. Its moves are the players' alone, with no outcomes of chance.
type Playout[M Move] struct {
	Value float64
	Moves []M
}

// Random is the search's own source of chance.
type Random interface {
	// Float64 returns a number in [0, 1).
	Float64() float64
}
