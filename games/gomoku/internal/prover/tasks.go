package prover

import (
	"cmp"
	"math"
	"slices"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/search"
	"darkchess/games/gomoku/internal/shape"
)

// Budgets, in positions.
const (
	threatsWork = 600
	leastSearch = 1000
	mostSearch  = 2_000_000
	// nodesPerMove is spent on choosing a move, for each move that its proof seems to need.
	nodesPerMove = 1000
)

// A position whose value is the logit easy needs about two moves, and the number grows by steepness as the value falls.
const (
	easy      = 2.4
	steepness = 2.5
)

// guess turns a search's score into a proof number.
func guess(score int) float64 {
	switch {
	case score >= search.Won:
		return 0.5 + float64(search.Five-score)/20
	case score <= -search.Won:
		return hopeless
	}
	return min(hopeless/2, 1.5+math.Exp(steepness*(easy-float64(score)/eval.Logit)))
}

// look is the first task at a position: it tries the plans at hand and threats, and failing those it finds a first option.
func (w *worker) look(p *position, parent *option, stored record) {
	var (
		won, hint plan.Plan
		quick     bool
		found     search.Result
	)
	otherwise, siblings := parent.otherwise(), parent.quick
	if hint = parent.hint.Otherwise(); p.reply != pass {
		hint = parent.hint.After(w.board)
	}
	if stored.number > 0 {
		p.seen, p.hint, p.searched, p.peak, p.widenAt = true, cmp.Or(hint, otherwise), mostSearch, stored.peak, patience*stored.peak
		p.options = []*option{p.newOption(stored.move, stored.number)}
		w.limitWidening(p)
		return
	}
	if !w.alone(&p.busy, func() {
		if won = w.firstWinner(otherwise, hint); !won.Exists() {
			hint, quick = cmp.Or(hint, otherwise), true
			won, found = w.attack(hint, siblings)
		}
	}) {
		return
	}
	if won.Exists() {
		if p.win(won); quick {
			parent.note(won, true)
		}
		return
	}
	p.seen, p.hint = true, hint
	w.setFirstOption(p, found, leastSearch)
}

func (w *worker) firstWinner(plans ...plan.Plan) plan.Plan {
	for i, p := range plans {
		if p.Exists() && !slices.Contains(plans[:i], p) && w.trial.Wins(w.board, rules.Black, p) {
			return p
		}
	}
	return plan.Plan{}
}

// attack returns a win by threats, or else what a brief search makes of the position.
func (w *worker) attack(hint plan.Plan, siblings []plan.Plan) (plan.Plan, search.Result) {
	attempt := func(hint plan.Plan, work int) plan.Plan {
		return w.solver.Attempt(w.board, rules.Black, hint, work).Plan
	}
	if won := w.firstWinner(siblings...); won.Exists() {
		return won, search.Result{}
	}
	if won := attempt(hint, threatsWork); won.Exists() {
		return won, search.Result{}
	}
	found := w.think(hint, shape.Set{}, leastSearch)
	if found.Score < search.Won {
		return plan.Plan{}, found
	}
	return attempt(plan.New(found.Move, plan.Plan{}, nil), 4*threatsWork), found
}

// think searches for a move. It favours that of a hint, whose proof is mostly at hand.
func (w *worker) think(hint plan.Plan, without shape.Set, nodes int) search.Result {
	r := search.Request{Board: w.board, Mover: rules.Black, Without: without, Enough: func(spent int) bool { return spent >= nodes || w.ctx.Err() != nil }}
	if hint.Exists() {
		r.Favourite, r.Margin = hint.Move(), eval.Logit/4
	}
	return w.search.Run(r)
}

func (p *position) newOption(move rules.Square, number float64) *option {
	o := &option{move: move, guess: number, number: number}
	if p.hint.Begins(move) {
		o.hint = p.hint
	}
	return o
}

func (w *worker) setFirstOption(p *position, found search.Result, nodes int) {
	p.options, p.current, p.searched, p.first, p.peak = nil, nil, nodes, 0, 0
	if found.Found {
		p.options, p.widenAt = []*option{p.newOption(found.Move, guess(found.Score))}, patience*guess(found.Score)
	}
	w.limitWidening(p)
}

// limitWidening leaves black no second option where it must block a four, nor on the empty board.
func (w *worker) limitWidening(p *position) {
	if w.board.Fives(rules.White).Any() || len(w.board.Stones()) == 0 {
		p.widenAt = hopeless
	}
}

func budget(number float64) int {
	return int(max(leastSearch, min(mostSearch, nodesPerMove*number)))
}

// choose does a task that may change black's move, if one is due: it tries the siblings' new plans,
// searches more deeply before the work on a first option begins, or seeks another option.
func (w *worker) choose(p *position, parent *option) bool {
	var found search.Result
	switch fresh := len(p.options) == 1 && !p.current.begun(); {
	case fresh && p.offered < len(parent.slow):
		const mostOffers = 4
		var won plan.Plan
		offers := slices.Clone(parent.slow[max(p.offered, len(parent.slow)-mostOffers):])
		slices.Reverse(offers)
		if p.offered = len(parent.slow); w.alone(&p.busy, func() { won = w.firstWinner(offers...) }) && won.Exists() {
			p.win(won)
		} else if i := slices.IndexFunc(offers, func(q plan.Plan) bool { return q.Begins(p.current.move) }); i >= 0 {
			p.hint, p.current.hint = offers[i], offers[i]
		}
	case fresh && p.widenAt < hopeless && budget(p.number) > 2*p.searched:
		nodes := min(budget(p.number), 8*p.searched)
		if w.alone(&p.busy, func() { found = w.think(p.hint, shape.Set{}, nodes) }) {
			w.setFirstOption(p, found, nodes)
		}
	case p.current != nil && p.current.number > p.widenAt && p.widenAt < hopeless:
		w.widen(p)
	default:
		return false
	}
	return true
}

func (w *worker) widen(p *position) {
	var (
		found search.Result
		tried shape.Set
	)
	for _, o := range p.options {
		tried.Add(o.move)
	}
	hint, nodes := p.hint, budget(p.widenAt/patience)
	if !w.alone(&p.busy, func() { found = w.think(hint, tried, nodes) }) || p.won() {
		return
	}
	if !found.Found {
		p.widenAt = hopeless
		return
	}
	// The move looked worse than the others, so it cannot be much quicker than they seemed.
	number := max(guess(found.Score), p.widenAt/patience)
	p.options, p.widenAt = append(p.options, p.newOption(found.Move, number)), min(hopeless, max(1.5*p.widenAt, patience*number))
}

func (o *option) begun() bool { return o.pass != nil || o.listed }

// prepare works towards the list of the replies to a move that is on the board.
func (w *worker) prepare(o *option) bool {
	if block, fours := w.board.Fives(rules.Black).First(); fours > 0 {
		o.listed, o.replies = true, []*position{{reply: block}}
		return true
	}
	if o.pass == nil {
		o.pass = &position{reply: pass}
	}
	if !o.pass.won() {
		return w.visit(o.pass, o)
	}
	var replies shape.Set
	if !w.alone(&o.busy, func() { replies, _ = w.trial.Zone(w.board, rules.Black, o.pass.plan) }) {
		return true
	}
	// A four that stands in black's way is a defence, and no mere delay.
	o.delays = *w.board.Fours(rules.White)
	o.delays.RemoveAll(w.board.ClosedThrees(rules.Black))
	replies.RemoveAll(&o.delays)
	o.listed = true
	w.addReplies(o, replies)
	return true
}

// addReplies adds the likeliest first, and of those that are each other's images only one.
func (w *worker) addReplies(o *option, replies shape.Set) {
	symmetries := symmetriesOf(w.board)
	for _, reply := range w.search.Ranked(w.board, rules.White, replies) {
		if !replies.Has(reply) {
			continue
		}
		p := &position{reply: reply}
		o.replies = append(o.replies, p)
		replies.Remove(reply)
		for _, s := range symmetries {
			if image := s.Apply(reply); replies.Has(image) {
				o.twins = append(o.twins, twin{p, s})
				replies.Remove(image)
			}
		}
	}
}

// finish wins a position by an option whose replies are all won, unless some of white's fours spoil that plan.
func (w *worker) finish(p *position, o *option) {
	var left shape.Set
	whole := o.plan()
	if !w.alone(&o.busy, func() { left = w.trial.Unanswered(w.board, rules.Black, whole, o.delays) }) {
		return
	}
	if !left.Any() {
		p.win(whole)
		return
	}
	o.delays.RemoveAll(&left)
	o.hint = whole
	w.addReplies(o, left)
}
