package mcts

import (
	"cmp"
	"errors"
)

// ErrNoMove is the error for a search from a position with no legal move.
var ErrNoMove = errors.New("mcts: the position has no legal move")

// Search is a tree that lasts from one ply of a game to the next.
type Search[M Move] struct {
	config Config
	random Random
	tree   *tree[M]

	game Game[M]
	// Each of these is the game, or nil.
	evaluator   Evaluator[M]
	judge       Judge
	policy      Policy[M]
	transposing Transposing
	chancy      Chancy[M]

	playouts int
	path     []step[M] // from the root to the game's current position
	repeated node[M]   // stands for the position, where the path ends in a repetition
	history  history

	// Scratch space, kept so that an iteration allocates nothing.
	moves   []M
	weights []float64
	amaf    amafTable[M]
}

// New returns a search with an empty tree. See [DefaultConfig] and [Config.Check].
func New[M Move](config Config, random Random) *Search[M] {
	config.Batch = max(1, config.Batch)
	config.Caution = cmp.Or(config.Caution, 3)
	if config.Shared {
		config.Burst = max(config.Burst, leastSharedBurst)
	}
	return &Search[M]{config: config, random: random, tree: newTree[M](cmp.Or(config.Memory, 64<<20), config.Transpositions.On, config.Shared)}
}

// Advance follows a move or an outcome that was played, and keeps what is known below it.
// With [Transpositions], only as much of the most visited part stays as fills half of the memory.
func (s *Search[M]) Advance(move M) { s.tree.advance(move) }

// Reset forgets the tree, and takes its chance from random from now on.
func (s *Search[M]) Reset(random Random) {
	s.tree.clear()
	clear(s.history)
	s.random = random
}

// Run searches from the game's position until enough, which it asks after each
// leaf with the playouts of this run, returns true, or [Solver] has proven it. It leaves the game as it
// was. The position must be that of the last run, after any [Search.Advance],
// and no outcome may be due in it.
//
// The root is searched even if the game looks over there: a referee that asks
// for a move is the authority.
func (s *Search[M]) Run(game Game[M], enough func(playouts int) bool) (Result[M], error) {
	return s.RunParallel(game, nil, enough)
}

// iterate is the search's loop. See burst.go for a quicker order of the same steps.
func (s *Search[M]) iterate(enough func(playouts int) bool) {
	for stop := false; !stop && !s.root().proven; stop = enough(s.playouts) {
		s.descend()
		s.update(s.simulate())
		s.retreat(1)
	}
}

func (s *Search[M]) root() *node[M] { return s.path[0].position }

func (s *Search[M]) last() *step[M] { return &s.path[len(s.path)-1] }

// begin gives the root its children.
func (s *Search[M]) begin(game Game[M]) error {
	s.moves = game.AppendMoves(s.moves[:0])
	if len(s.moves) == 0 {
		return ErrNoMove
	}
	s.tree.compact()
	s.tree.reserve(len(s.moves))
	s.follow(game)
	if root := s.root(); root.count == 0 {
		root.proven = false // at most, it looked over
		s.grow(root)
	}
	return nil
}

// follow starts the path at the root of a game.
func (s *Search[M]) follow(game Game[M]) {
	s.game, s.playouts = game, 0
	s.evaluator, _ = game.(Evaluator[M])
	s.judge, _ = game.(Judge)
	s.policy, _ = game.(Policy[M])
	s.transposing, _ = game.(Transposing)
	s.chancy, _ = game.(Chancy[M])
	s.amaf.size(game.MoveSpace())
	if s.keepsHistory() && len(s.history) != game.MoveSpace() {
		s.history = make(history, game.MoveSpace())
	}
	s.path = append(s.path[:0], s.tree.rootStep())
}

// descend walks from the root to a leaf.
func (s *Search[M]) descend() {
	for n := s.root(); s.goesOn(n); {
		s.enter(s.choose(n))
		if n = s.last().position; n.visits == 0 || s.last().lags {
			return
		}
	}
}

// goesOn reports whether a descent goes below the end of the path, which it expands if that is due.
func (s *Search[M]) goesOn(n *node[M]) bool {
	return !n.proven && (n.count > 0 || s.isRipe(n) && s.expand(n))
}

// choose returns the child to descend into.
func (s *Search[M]) choose(n *node[M]) *node[M] {
	if s.isChance(n) {
		return s.nextOutcome(n)
	}
	if s.mustAdmit(n) {
		return s.admit(n)
	}
	s.prune(n)
	unit := s.explorationScale(n)
	child, urgency := s.selectChild(n, unit)
	if s.waitsWithMore(n, unit, urgency) {
		return s.admit(n)
	}
	return child
}

// simulate values the leaf. A value that needs no playouts stands for a batch of them, with no moves.
func (s *Search[M]) simulate() (tally, []Playout[M]) {
	s.playouts += s.config.Batch
	leaf := s.last().position
	if value, known := s.valueAtOnce(leaf); known {
		batch := float64(s.config.Batch)
		return tally{batch, float64(batch * value), float64(batch * value * value)}, nil
	}
	playouts := s.game.Simulate(s.config.Batch, s.config.RAVE.horizon())
	var total tally
	for i := range playouts {
		playout := &playouts[i]
		if s.minimaxWeight() > 0 {
			playout.Value -= float64(s.config.Minimax.LeafWeight * (playout.Value + float64(leaf.minimax)))
		}
		total.add(tally{1, playout.Value, float64(playout.Value * playout.Value)})
	}
	return total, playouts
}

func (s *Search[M]) valueAtOnce(leaf *node[M]) (value float64, known bool) {
	if leaf.proven {
		return -float64(leaf.minimax), true
	}
	if s.last().lags {
		return -leaf.mean(), true
	}
	if value, known = s.game.Outcome(); known {
		leaf.minimax, leaf.proven = float32(-value), s.config.Solver.On && leaf != &s.repeated
	} else if known = s.judge != nil && leaf.visits == 0; known {
		low, high := s.window()
		value = min(s.judge.Judge(low, high), high)
		leaf.minimax = float32(-value)
	}
	return value, known
}

// window returns the values that a new leaf is expected to lie between: see [Config.Window].
func (s *Search[M]) window() (low, high float64) {
	parent := &s.path[len(s.path)-2]
	parent.lock.acquire()
	defer parent.lock.release()
	n := parent.position
	reach := float64(s.config.Window * float64(n.doubt) * doubtUnit)
	if reach <= 0 || n.visits == 0 {
		return -1, 1
	}
	return max(-1, n.mean()-reach), min(1, n.mean()+reach)
}

// update adds the leaf's playouts to every node of the path.
func (s *Search[M]) update(total tally, playouts []Playout[M]) {
	if s.config.RAVE.On {
		s.updateAMAF(total, playouts)
	}
	for i := len(s.path) - 1; i >= 0; i-- {
		if i == len(s.path)-1 || !s.path[i+1].edge.isOutcome {
			total = total.negated()
		}
		total = s.path[i].add(total)
	}
}

func (s *Search[M]) enter(child *node[M]) {
	s.game.Play(child.move)
	position := s.positionAfter(child)
	s.path = append(s.path, step[M]{edge: child, position: position, lags: position.visits > child.visits})
}

// retreat takes moves back until the path has the given length, and tells each
// parent on the way what has changed below it.
func (s *Search[M]) retreat(length int) {
	for len(s.path) > length {
		child := s.last()
		child.edge.minimax, child.edge.proven = child.position.minimax, child.position.proven
		s.game.Undo()
		s.path = s.path[:len(s.path)-1]
		s.remember(s.last().position, child.edge)
		s.backUpMinimax(s.last().position)
		if child.edge.proven {
			s.prove(s.last().position)
		}
	}
}
