// Package prover proves that black wins a position of free-style Gomoku on the usual board.
//
// It is a best-first proof-number search. Its leaves are solved by the plans of their neighbours or by
// package solver, and package search chooses black's moves and guesses the proof numbers.
//
//	prover.go  the workers, and their way to the most-proving node
//	tree.go    the nodes and their numbers
//	tasks.go   the work at a node
//	key.go     positions up to symmetry
//	store.go   the file that lets a run resume
//	result.go  what is proved and what is open
package prover

import (
	"context"
	"sync"
	"time"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/search"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/games/gomoku/internal/solver"
)

// Prover works on one position.
type Prover struct {
	from  []rules.Square
	store *Store
	// dictated is set if the root's move was given.
	dictated bool
	// lock guards the tree. A worker lets go of it for the length of a task, and marks its node busy.
	lock    sync.Mutex
	changed *sync.Cond
	root    position
}

// New returns a prover for the position after some moves. If the last is black's, the
// prover takes the position before it, and tries no other move there.
func New(from []rules.Square, store *Store) *Prover {
	p := &Prover{from: from, store: store}
	p.changed = sync.NewCond(&p.lock)
	if last := len(from) - 1; last%2 == 0 {
		p.from, p.dictated = from[:last], true
		p.root = position{seen: true, key: keyOf(boardAfter(p.from)), widenAt: hopeless}
		p.root.options = []*option{p.root.newOption(from[last], 1)}
		p.root.renew()
	}
	return p
}

const savePeriod = time.Second

// Run works until the position is won or looks hopeless, or ctx is done. It saves its work as it goes.
func (p *Prover) Run(ctx context.Context, workers int) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			p.newWorker(ctx).run()
			stop()
		})
	}
	for err == nil && ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-time.After(savePeriod):
			err = p.store.save()
		}
	}
	stop()
	if running.Wait(); err != nil {
		return err
	}
	return p.store.save()
}

func boardAfter(moves []rules.Square) *shape.Board {
	b := shape.NewBoard(rules.Size, false)
	for i, move := range moves {
		b.Place(rules.Side(i%2), move)
	}
	return b
}

type worker struct {
	*Prover
	ctx    context.Context
	board  *shape.Board
	search *search.Search
	solver *solver.Solver
	trial  *plan.Trial
}

func (p *Prover) newWorker(ctx context.Context) *worker {
	const tableBytes = 16 << 20
	w := &worker{Prover: p, ctx: ctx, board: boardAfter(p.from), search: search.New(eval.Fitted(), tableBytes), solver: solver.New()}
	w.solver.Adviser = w.search.WinningMove
	w.trial = plan.NewTrial(func() bool { return ctx.Err() == nil })
	return w
}

func (w *worker) run() {
	w.lock.Lock()
	defer w.lock.Unlock()
	defer w.changed.Broadcast()
	for w.ctx.Err() == nil && !w.root.won() && w.root.number < hopeless {
		if w.visit(&w.root, &option{}) {
			w.changed.Broadcast()
		} else {
			w.changed.Wait()
		}
	}
}

// alone does a task without the lock. It reports whether the result counts, which it does not if the run was stopped.
func (w *worker) alone(busy *bool, task func()) bool {
	*busy = true
	w.lock.Unlock()
	task()
	w.lock.Lock()
	*busy = false
	return w.ctx.Err() == nil
}

// visit does one task at or below a position that is on the board, and renews the numbers on its
// way back. It reports false if other workers have every task there.
func (w *worker) visit(p *position, parent *option) bool {
	if p.busy {
		return false
	}
	if !p.seen {
		p.key = keyOf(w.board)
	}
	record := w.store.find(p.key)
	switch {
	case record.plan.Exists():
		p.win(record.plan)
		return true
	case !p.seen:
		w.look(p, parent, record)
	case !w.choose(p, parent) && !w.visitOption(p, p.current):
		return false
	}
	if w.ctx.Err() != nil {
		return true
	}
	if p.tasks++; !p.won() {
		p.renew()
	} else if p.tasks > 1 {
		parent.note(p.plan, false)
	}
	w.remember(p)
	return true
}

// remember stores what took long to find, and all that the report needs.
func (w *worker) remember(p *position) {
	const manyTasks = 200
	switch top := len(w.board.Stones()) <= len(w.from)+2; {
	case p.won() && (top || p.tasks > 1):
		w.store.put(p.key, record{plan: p.plan})
	case p == &w.root && w.dictated: // a bad move must not spoil the position for later runs
	case p.current != nil && (top || p.tasks > manyTasks):
		w.store.put(p.key, record{move: p.current.move, number: p.number, peak: p.peak})
	}
}

// visitOption is visit for one of a position's moves.
func (w *worker) visitOption(p *position, o *option) bool {
	if o == nil || o.busy {
		return false
	}
	w.board.Place(rules.Black, o.move)
	defer w.board.Undo()
	defer o.renew()
	if !o.listed {
		return w.prepare(o)
	}
	open := o.open(p == &w.root && len(w.from) == 0)
	for _, next := range open {
		w.board.Place(rules.White, next.reply)
		worked := w.visit(next, o)
		if w.board.Undo(); worked {
			return true
		}
	}
	if len(open) == 0 {
		w.finish(p, o)
	}
	return len(open) == 0
}
