package negascout

import (
	"cmp"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
)

// Limits say how far [Search.Choose] goes. It finishes the first depth, unless
// that is very large and the search interruptible.
type Limits struct {
	// Depth, unless zero, is the last depth.
	Depth int
	// Enough, unless nil, is asked after each move of the root, with the nodes so far.
	Enough func(nodes int) bool
	// Interruptible asks Enough within a move too, and also stops at a proven win.
	Interruptible bool
	// Moves, unless nil, are the only ones searched.
	Moves []cdc.Move
	// Deepened, unless nil, hears the choice of each finished depth, and says whether that is enough.
	Deepened func(Choice) bool
	// Alone leaves any further threads idle.
	Alone bool
}

func (l *Limits) lastDepth() int { return cmp.Or(l.Depth, MaxDepth) }

// Choice is the result of [Search.Choose].
type Choice struct {
	Move  cdc.Move
	Score Score
	// Forecast is the one at the end of the principal line.
	Forecast eval.Forecast
	Depth    int
}

// MaxDepth leaves room for captures at the end of a line.
const MaxDepth = 48

// firstDepthNodes take a few milliseconds. Only unlimited quiescence needs more for one depth.
const firstDepthNodes = 10_000

// Choose searches the state's current position, which must have a move, deeper
// and deeper.
func (s *Search) Choose(limits Limits) Choice {
	if s.helpers != nil && !limits.Alone {
		return s.chooseTogether(limits)
	}
	return s.chooseAlone(limits)
}

func (s *Search) chooseAlone(limits Limits) Choice {
	defer func() { s.interrupt, s.stopped = nil, false }()
	known := s.table.find(s.key())
	var choice Choice
	depth := 1
	if limits.Interruptible && limits.Enough != nil {
		s.interrupt = func(nodes int) bool { return (depth > 1 || nodes > firstDepthNodes) && limits.Enough(nodes) }
	}
	for ; depth <= limits.lastDepth(); depth++ {
		s.listAll(&s.lists[0], MaxDepth)
		s.lists[0].prefer(known)
		if finished := s.deepen(&choice, depth, limits); !finished {
			break
		}
		known = entry{move: choice.Move, bound: exact}
		// Stopping at the first depth that shows a win plays the shortest, and so makes progress.
		if limits.Deepened != nil && limits.Deepened(choice) || limits.Interruptible && s.provesWin(choice) {
			break
		}
	}
	return choice
}

func (s *Search) provesWin(choice Choice) bool {
	own := choice.Forecast[s.state.Board().Turn]
	return own.Win == 1 && own.Certainty == 1
}

// deepen searches the root's listed moves to a depth, and improves the choice as it goes.
func (s *Search) deepen(choice *Choice, depth int, limits Limits) (finished bool) {
	list, alpha, searched := &s.lists[0], -MaxScore, 0
	shared := depth
	if limits.Moves != nil {
		shared = 0 // or the last depth's best move might not come first
	}
	finished = true
	s.eachMove(list, s.key(), shared)(func(i int, move cdc.Move) bool {
		if limits.Moves != nil && !slices.Contains(limits.Moves, move) {
			return true
		}
		var score Score
		if searched++; searched == 1 {
			choice.Move = move
			score = s.searchFirst(move, depth, choice.Score)
		} else {
			score = s.searchMove(move, i, depth, 0, alpha, MaxScore)
		}
		if score > alpha && !s.stopped {
			alpha, *choice = score, Choice{move, score, s.forecasts[1], depth}
		}
		if s.stopped || depth > 1 && limits.Enough != nil && limits.Enough(s.nodes) {
			finished = false
		}
		return finished
	})
	return finished
}

// searchFirst scores the last depth's best move, in a window around its last
// score if that holds it.
func (s *Search) searchFirst(move cdc.Move, depth int, last Score) Score {
	alpha, beta := -MaxScore, MaxScore
	if s.config.Aspiration && depth > 1 {
		window := max(1, Score(s.config.Window*float64(MaxScore)))
		alpha, beta = max(alpha, last-window), min(beta, last+window)
	}
	for {
		switch score := s.searchMove(move, 0, depth, 0, alpha, beta); {
		case s.stopped || alpha < score && score < beta:
			return score
		case score <= alpha:
			alpha = -MaxScore
		default:
			beta = MaxScore
		}
	}
}

// Line returns a move of the current position and the best play after it that
// the table knows, up to the first flip.
func (s *Search) Line(first cdc.Move) []cdc.Move {
	moves := []cdc.Move{first}
	for move := first; !move.IsFlip() && len(moves) < MaxDepth; moves = append(moves, move) {
		s.state.Play(move)
		defer s.state.Undo()
		known := s.table.find(s.key())
		if move = known.move; known.bound != exact || s.state.Repeats() || !slices.Contains(s.state.AppendMoves(nil), move) {
			break
		}
	}
	return moves
}
