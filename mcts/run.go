package mcts

import (
	"cmp"
	"errors"
	"math"
	"sync"
	"sync/atomic"
)

// ErrNoMove is the error for a search from a position with no legal move.
var ErrNoMove = errors.New("mcts: the position has no legal move")

// Search is a tree that lasts from one ply of a game to the next.
type Search[M Move] struct {
	worker[M] // the caller's thread
}

// worker is one thread's part of a search.
type worker[M Move] struct {
	config Config
	random Random
	tree   *tree[M]
	run    *run

	game Game[M]
	// Each of these is the game, or nil.
	judge       Judge
	policy      Policy[M]
	transposing Transposing
	chancy      Chancy[M]
	predictable Predictable[M]

	selection Selection
	path      []step[M] // from the root to the game's current position
	history   history
	observer  func(sample[M]) // or nil
	// iterations counts this thread's, less those that a helper has reported.
	iterations int
	isHelper   bool
	// The thread has spare nodes of the arena to itself, from next on.
	next  uint32
	spare int
	// These stand for a position that has no node: one that repeats, and one that a shared tree has no room for.
	repetition, unstored node[M]

	// Scratch space, kept so that an iteration allocates nothing.
	moves   []M
	weights []float64
	amaf    amafTable[M]
	parent  Parent
}

// Limits end a run, unless [Solver] proves the root first. At least one must be set.
type Limits struct {
	// Iterations, unless zero, is the exact number of them, on all threads together.
	Iterations int
	// Enough, unless nil, is asked after each iteration, with the playouts of this run. Only the
	// calling goroutine asks, and it does not know of the few that helpers have under way.
	Enough func(playouts int) bool
}

// run is what the threads share beside the tree.
type run struct {
	Limits
	stopped atomic.Bool
	_       [cacheLine]byte // what is above is seldom written
	// begun counts iterations under a limit on them, and reported those that helpers have finished.
	begun, reported atomic.Int64
	halving         halving // the root's lock guards it
}

// New returns a search with an empty tree. See [DefaultConfig] and [Config.Check].
func New[M Move](config Config, random Random) *Search[M] {
	config.Batch, config.Caution = max(1, config.Batch), cmp.Or(config.Caution, 3)
	if !config.RAVE.On {
		config.RAVE.Horizon = 0
	}
	if config.Shared {
		config.Burst = max(config.Burst, leastSharedBurst)
	}
	return &Search[M]{worker[M]{config: config, random: random, tree: newTree[M](cmp.Or(config.Memory, 64<<20), config.Transpositions.On, config.Shared)}}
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

// Run is [Search.RunWithin] on one thread, until enough returns true.
func (s *Search[M]) Run(game Game[M], enough func(playouts int) bool) (Result[M], error) {
	return s.RunWithin(Limits{Enough: enough}, game)
}

// RunParallel is [Search.Run] with helpers.
func (s *Search[M]) RunParallel(game Game[M], helpers []Helper[M], enough func(playouts int) bool) (Result[M], error) {
	return s.RunWithin(Limits{Enough: enough}, game, helpers...)
}

// RunWithin searches from the game's position, and leaves the game as it was. The position must be
// that of the last run, after any [Search.Advance], and no outcome may be due in it. It is searched
// even if the game looks over there: a referee that asks for a move is the authority.
//
// Each helper is a further goroutine in the same tree. Helpers need [Config.Shared], and make the result depend on timing.
func (s *Search[M]) RunWithin(limits Limits, game Game[M], helpers ...Helper[M]) (Result[M], error) {
	switch s.moves = game.AppendMoves(s.moves[:0]); {
	case limits.Iterations < 0 || limits.Iterations == 0 && limits.Enough == nil:
		return Result[M]{}, errors.New("mcts: a run needs a positive Limits.Iterations, or Limits.Enough")
	case len(helpers) > 0 && !s.config.Shared:
		return Result[M]{}, errors.New("mcts: helpers need Config.Shared")
	case len(s.moves) == 0:
		return Result[M]{}, ErrNoMove
	}
	s.tree.compact()
	s.tree.reserve(len(s.moves))
	s.begin(game, &run{Limits: limits})
	root := s.path[0].position
	if root.count == 0 {
		root.proven = false // at most, it looked over
		s.grow(root)
	}
	s.run.stopped.Store(root.proven)

	var running sync.WaitGroup
	for _, helper := range helpers {
		running.Add(1)
		go func() {
			defer running.Done()
			w := &worker[M]{config: s.config, random: helper.Random, tree: s.tree, isHelper: true}
			w.begin(helper.Game, s.run)
			w.loop()
			w.run.reported.Add(int64(w.iterations))
		}()
	}
	s.loop()
	running.Wait()
	return s.result(), nil
}

// begin starts the path at the root of a game.
func (w *worker[M]) begin(game Game[M], shared *run) {
	w.game, w.run, w.iterations, w.spare = game, shared, 0, 0
	w.judge, _ = game.(Judge)
	w.policy, _ = game.(Policy[M])
	w.transposing, _ = game.(Transposing)
	w.chancy, _ = game.(Chancy[M])
	w.predictable, _ = game.(Predictable[M])
	if w.selection = w.config.UCT.Selection; w.selection == nil && w.policy != nil {
		w.selection = PUCT{}
	} else if w.selection == nil {
		w.selection = UCB1{}
	}
	if space := game.MoveSpace(); len(w.history) != space {
		w.history, w.amaf.entries = make(history, space), [2][]amafEntry{make([]amafEntry, space), make([]amafEntry, space)}
	}
	root := &w.tree.nodes[0]
	w.path = append(w.path[:0], step[M]{edge: root, position: root, lock: w.tree.lockOf(0), quota: math.Inf(1)})
}

// goesOn reports whether the run has room for another iteration.
func (w *worker[M]) goesOn() bool {
	switch r := w.run; {
	case r.stopped.Load():
		return false
	case w.isHelper && len(w.path) == 1:
		r.reported.Add(int64(w.iterations))
		w.iterations = 0
	case !w.isHelper && w.iterations > 0 && r.Enough != nil && r.Enough(w.finished()*w.config.Batch):
		r.stopped.Store(true)
		return false
	}
	return w.run.Iterations == 0 || w.run.begun.Add(1) <= int64(w.run.Iterations)
}

func (w *worker[M]) finished() int { return w.iterations + int(w.run.reported.Load()) }
