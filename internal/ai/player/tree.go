package player

import (
	"fmt"

	"darkchess/cdc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/memory"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// treeSearcher plays by Monte-Carlo tree search.
type treeSearcher struct {
	settings  *Settings
	options   engine.Options
	generator prng.Generator
	tree      *mcts.Search[cdc.Move]
	// Each thread has its own game, and the first is the caller's. With the evaluation, they are also in guided.
	threads []mcts.Helper[cdc.Move]
	guided  []*guidedGame
	// The tree was grown in last, for the side that plays ownPly.
	last   *cdc.Game
	ownPly int
	weak   cdc.Color
}

// Analysis is what a tree search found. Values run from -1 to 1. With the evaluation they follow the
// mover's expected points (see [negascout.Goal]), and without it they are the baseline's.
type Analysis struct {
	mcts.Result[cdc.Move]
	// Root leads into the tree, until the player's next search.
	Root mcts.Node[cdc.Move]
	// Positions counts those that were evaluated, if the search IsGuided by the networks.
	Positions int
	IsGuided  bool
}

// Effort names the work that was done: "iterations 165 positions 5010", or with no evaluation "iterations 125 playouts 1000".
func (a Analysis) Effort() string {
	if a.IsGuided {
		return fmt.Sprintf("iterations %d positions %d", a.Iterations, a.Positions)
	}
	return fmt.Sprintf("iterations %d playouts %d", a.Iterations, a.Playouts)
}

// Observe has every iteration of the player's tree search reported: see [mcts.Search.Observe].
func (p *Player) Observe(observer func(mcts.Iteration[cdc.Move])) {
	p.searcher(MCTS).(*treeSearcher).tree.Observe(observer)
}

func newTreeSearcher(settings *Settings, options engine.Options, k *knowledge, generator prng.Generator) *treeSearcher {
	config := settings.Search
	config.Shared, config.Memory = settings.Threads > 1, memory.Grantable(int64(settings.MemoryMB)<<20, "the tree", options.Log)
	s := &treeSearcher{settings: settings, options: options, generator: generator, tree: mcts.New[cdc.Move](config, nil), threads: make([]mcts.Helper[cdc.Move], settings.Threads)}
	for i := 0; k != nil && i < settings.Threads; i++ {
		state, predictor := k.state, k.predictor
		if i > 0 {
			state, predictor = k.newState(), k.newPredictor()
		}
		s.guided = append(s.guided, newGuidedGame(settings.Knowledge, state, predictor))
	}
	s.newGame()
	return s
}

func (s *treeSearcher) newGame() {
	s.last = nil
	for i, seed := 0, s.options.Seed; i < len(s.threads); i, seed = i+1, prng.Derive(s.options.Seed, uint64(i)) {
		source, thread := s.generator.New(seed), &s.threads[i]
		random := prng.NewStream(source)
		if thread.Random = random; s.guided == nil {
			thread.Game = &treeGame{random: random, runner: playout.NewRunner(source), wary: !s.options.RulesKnown}
			continue
		}
		thread.Game, s.guided[i].random, s.guided[i].runner = s.guided[i], random, playout.NewRunner(source)
		s.guided[i].tactics.Clear()
	}
}

func (s *treeSearcher) search(t *task) engine.Choice {
	found, err := s.analyze(t)
	if err != nil { // only if the game has no move
		panic("player: " + err.Error())
	}
	choice := engine.Choice{Line: found.Line, Value: found.Candidates[0].Value, Effort: found.Effort()}
	if s.options.LogVisits {
		choice.Effort += engine.Visits(found.Candidates, cdc.Move.String)
	}
	return choice
}

func (s *treeSearcher) analyze(t *task) (found Analysis, err error) {
	s.follow(t)
	s.weak = t.weak
	threads := s.threads
	if t.budget.isHurried() {
		threads = threads[:1]
	}
	for i, thread := range threads {
		if s.guided != nil {
			s.guided[i].begin(t, s.guided[0].state, len(threads))
		} else {
			thread.Game.(*treeGame).begin(t.game, t.goal.Side)
		}
	}
	found.Result, err = s.tree.RunWithin(s.limits(&t.budget, len(threads)), threads[0].Game, threads[1:]...)
	for _, g := range s.guided[:min(len(threads), len(s.guided))] {
		found.Positions += g.tactics.Nodes()
	}
	found.Root, found.IsGuided = s.tree.Root(), s.guided != nil
	return found, err
}

// limits grants a budget of playouts to each thread, and one of iterations to all together.
func (s *treeSearcher) limits(b *budget, threads int) mcts.Limits {
	// A kept tree's best move seldom changes, so the pacer would let it spend half of what NegaScout does.
	const patience = 1.75
	asked, decided := 0, 0.0
	if b.ifDecided > 0 {
		decided = s.guided[0].Ceiling() - decidedMargin
	}
	return mcts.Limits{Iterations: b.Iterations, Enough: func(playouts int) bool {
		work := playouts / threads
		if b.Iterations > 0 {
			work, b.charged = 0, 0
		} else if s.guided != nil {
			work += (s.guided[0].tactics.Nodes()+s.guided[0].plies)/negascout.NodesPerPlayout + s.guided[0].predicted
		}
		if b.ifDecided > 0 && work >= b.ifDecided {
			if _, value := s.tree.Best(); value >= decided {
				return true
			}
			b.ifDecided *= 2
		}
		if asked++; b.pacer == nil || asked&(asked-1) != 0 { // each doubling is a stage for the pacer
			return b.isSpent(work)
		}
		best, value := s.tree.Best()
		return b.isSpent(work) || b.pacer.IsSettled(best, value, patience)
	}}
}

// follow moves the tree's root along the plies played since the last search, or starts afresh.
func (s *treeSearcher) follow(t *task) {
	game, last, ownPly := t.game, s.last, t.game.Len()
	if t.goal.Side != gamestate.Mover(game.Position()) {
		ownPly++
	}
	sameSide := (ownPly-s.ownPly)%2 == 0
	if s.last, s.ownPly = game.Clone(), ownPly; !s.settings.Reuse || last == nil || !continues(game, last) || s.isOutdated(t, last, sameSide) {
		s.tree.Reset(s.threads[0].Random)
		return
	}
	for i := last.Len(); i < game.Len(); i++ {
		if s.tree.Advance(game.Ply(i).Move); game.Ply(i).Move.IsFlip() {
			s.tree.Advance(outcomeOf(game.Ply(i).Revealed))
		}
	}
}

// isOutdated reports whether the kept tree's evaluations and proofs would mislead:
// they are for one goal, and may rest on a draw that the referee let pass.
func (s *treeSearcher) isOutdated(t *task, last *cdc.Game, sameSide bool) bool {
	switch {
	case s.guided == nil && !s.settings.Search.Solver.On:
		return false
	case !sameSide || t.game.Ending() != cdc.Unfinished:
		return true
	case s.guided == nil:
		return !s.options.RulesKnown && hasRecurred(t.game, last.Len(), t.game.Rules().Repetitions())
	}
	// The kept root has every move, and what was proven may now pass through a third occurrence.
	return t.goal != s.guided[0].goal || t.trust != s.guided[0].trust || t.weak != s.weak || t.moves != nil || hasRecurred(t.game, last.Len(), 2)
}

// hasRecurred reports whether, after some plies, a position reached a number of occurrences.
func hasRecurred(game *cdc.Game, plies, occurrences int) bool {
	for game = game.Clone(); game.Len() > plies; game.Undo() {
		if game.Occurrences() >= occurrences {
			return true
		}
	}
	return false
}

func continues(game, earlier *cdc.Game) bool {
	if game.Len() < earlier.Len() || game.Rules() != earlier.Rules() {
		return false
	}
	for i := range earlier.Len() + 1 {
		if game.PositionAt(i) != earlier.PositionAt(i) {
			return false
		}
	}
	return true
}
