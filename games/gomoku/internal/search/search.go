// Package search chooses a Gomoku move by alpha-beta. It leaves out moves that look bad, so its wins are no proofs.
//
//	search.go  iterative deepening, and the root
//	node.go    the search below the root
//	moves.go   which moves are tried, in what order and how deeply
//	table.go   the hash table
package search

import (
	"math"
	"slices"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/fours"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/repeatable"
)

// A five in n plies scores Five - n, which is at least Won. Other scores are those of [eval.Evaluator.Value].
const (
	Five = 30_000
	Won  = Five - 2*rules.Squares
)

const (
	// Depth is counted in eighths of a ply, since a forced move costs less than a free one.
	onePly   = 8
	maxDepth = 60
	noMove   = rules.Squares
)

// Search keeps its tables from one position to the next.
type Search struct {
	eval    *eval.Evaluator
	fours   *fours.Search
	table   table
	history [2][rules.Squares]int
	// The rest belongs to one run.
	board   *shape.Board
	enough  func(nodes int) bool
	nodes   int
	stopped bool
	moves   []move
	killers [rules.Squares + 1]rules.Square
}

// New returns a search whose hash table takes some bytes.
func New(weights *eval.Weights, tableBytes int) *Search {
	s := &Search{eval: eval.New(weights), table: table{buckets: make([][2]entry, max(1, tableBytes/2/entryBytes))}}
	s.fours = fours.New(14, s.spend)
	return s
}

// Request is a position with an empty square, and what to look for in it.
type Request struct {
	Board *shape.Board
	Mover rules.Side
	// Enough says when to stop.
	Enough func(nodes int) bool
	// Without holds moves that are not wanted.
	Without shape.Set
	// Favourite is chosen unless another move is better by Margin. With no margin there is no favourite.
	Favourite rules.Square
	Margin    int
}

// Result is the best move, if any was Found.
type Result struct {
	Found               bool
	Move                rules.Square
	Score, Depth, Nodes int
}

// Value turns a score into a number from -1 to 1.
func Value(score int) float64 {
	if max(score, -score) >= Won {
		return math.Copysign(1, float64(score))
	}
	return 2/(1+repeatable.Exp(-float64(score)/eval.Logit)) - 1
}

// Run searches ever deeper, until it has had enough or the result is clear. It leaves the board as it was.
func (s *Search) Run(r Request) (result Result) {
	s.board, s.enough, s.nodes, s.stopped, s.moves = r.Board, r.Enough, 0, false, s.moves[:0]
	s.table.age++
	for i := range 2 * rules.Squares {
		s.history[i%2][i/2] /= 2
	}
	if size, _ := r.Board.Rules(); len(r.Board.Stones()) == 0 && r.Board.Empty().Has(rules.At(size/2, size/2)) {
		return Result{Found: true, Move: rules.At(size/2, size/2)}
	}
	if win := s.fours.Find(r.Board, r.Mover, 1); win != nil && !r.Without.Has(win[0]) {
		return Result{true, win[0], Five - 2*len(win) - 1, 1, s.nodes}
	}
	moves := s.rootMoves(&r)
	if len(moves) == 0 {
		return Result{Score: -Five}
	}
	result = Result{Found: true, Move: moves[0], Score: s.evaluate(r.Mover)}
	// A win or a loss must last for a few depths, which may find a quicker win or a defence.
	for depth, decided := 1, 0; depth <= maxDepth && decided < 3 && !s.stopped; depth++ {
		s.deepen(&r, moves, depth, &result)
		if max(result.Score, -result.Score) >= Won {
			decided++
		} else {
			decided = 0
		}
	}
	result.Nodes = s.nodes
	return result
}

// WinningMove returns the move by which some earlier run has won a position, if the table still has it.
func (s *Search) WinningMove(b *shape.Board, mover rules.Side) (move rules.Square, known bool) {
	e := s.table.find(keyOf(b, mover))
	return e.move, e.key == keyOf(b, mover) && e.score >= Won && e.bound&lower != 0 && e.move != noMove
}

// Ranked returns some squares from the most likely move to the least.
func (s *Search) Ranked(b *shape.Board, mover rules.Side, squares shape.Set) []rules.Square {
	rater, ranked := s.eval.Rater(b, mover, false), slices.Collect(squares.All())
	var ratings [rules.Squares]int32
	for _, square := range ranked {
		ratings[square] = int32(rater.Rate(square))*rules.Squares - int32(square)
	}
	slices.SortFunc(ranked, func(x, y rules.Square) int { return int(ratings[y] - ratings[x]) })
	return ranked
}

func (s *Search) rootMoves(r *Request) []rules.Square {
	b := r.Board
	squares := *b.Fives(r.Mover.Other())
	if !squares.Any() {
		squares, _ = Candidates(b, r.Mover, s.fours)
	}
	if !squares.Any() {
		// All is lost, or no stone is near: any of these will do.
		if squares = *b.DoubleFours(r.Mover.Other()); !squares.Any() {
			squares = *b.Empty()
		}
	}
	squares.RemoveAll(&r.Without)
	moves := s.Ranked(b, r.Mover, squares)
	if e := s.table.find(keyOf(b, r.Mover)); e.key == keyOf(b, r.Mover) {
		promote(moves, slices.Index(moves, e.move))
	}
	if r.Margin > 0 {
		promote(moves, slices.Index(moves, r.Favourite))
	}
	return moves
}

func promote(moves []rules.Square, i int) {
	for ; i > 0; i-- {
		moves[i], moves[i-1] = moves[i-1], moves[i]
	}
}

// deepen searches to a depth in a window about the last score, which it widens until the score is inside.
func (s *Search) deepen(r *Request, moves []rules.Square, depth int, result *Result) {
	alpha, beta, width := -Five, Five, eval.Logit/4
	if depth > 3 {
		alpha, beta = max(-Five, result.Score-width), min(Five, result.Score+width)
	}
	for !s.stopped {
		score := s.searchRoot(r, moves, alpha, beta, depth*onePly)
		if score > alpha {
			result.Move, result.Score, result.Depth = moves[0], score, depth
		}
		switch width *= 3; {
		case score <= alpha && alpha > -Five:
			alpha = max(-Five, score-width)
		case score >= beta:
			beta = min(Five, score+width)
		default:
			return
		}
	}
}

// searchRoot brings the best move to the front. If it is stopped, it returns what the finished moves gave.
func (s *Search) searchRoot(r *Request, moves []rules.Square, alpha, beta, depth int) int {
	best := -Five
	for i := 0; i < len(moves) && best < beta; i++ {
		square, bonus, reduction := moves[i], 0, 0
		if square == r.Favourite && max(alpha, best) < Won-r.Margin && beta > r.Margin-Won {
			bonus = r.Margin
		}
		if best > -Won {
			if i >= 2*width(depth) && s.board.Shapes(r.Mover, square).Count(shape.Three) == 0 {
				continue
			}
			reduction = lateness(depth, i)
		}
		score := s.try(r.Mover, square, i == 0, max(alpha, best)-bonus, beta-bonus, depth-onePly, reduction, 0)
		if s.stopped {
			break
		}
		if max(score, -score) < Won {
			score += bonus
		}
		if score > max(alpha, best) {
			promote(moves, i)
		}
		best = max(best, score)
	}
	return best
}

// spend counts a node, and reports whether the search may go on.
func (s *Search) spend() bool {
	const pollNodes = 64
	if s.nodes++; s.nodes%pollNodes == 0 && s.enough(s.nodes) {
		s.stopped = true
	}
	return !s.stopped
}
