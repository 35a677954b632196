package prover

import (
	"cmp"
	"math"
	"slices"

	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// A proof number here is a guess at how many of black's moves must still be chosen by search.
const (
	hopeless = 1e9
	// unseen is the proof number of a reply that has not been looked at. Most lose to threats at once.
	unseen = 0.02
)

const (
	// Proof numbers tend to rise as a move is looked into, so a later option must promise about this much more.
	reluctance = 2.0
	// patience is how far past its first guess a move's number may rise before an alternative is sought.
	patience = 4.0
	// Where a pass does not lose to threats, every reply takes this share of the work that the pass did.
	slowness = 0.15
)

const pass = rules.Squares

// position has black to move, and is an OR node.
type position struct {
	// reply is white's last move, or pass.
	reply rules.Square
	// seen is set once the position has been looked at. It then has a plan, or at least one option.
	seen, busy bool
	key        key
	plan       plan.Plan
	// hint is a plan that failed here, but may fail in few places.
	hint    plan.Plan
	options []*option
	current *option
	// number is the proof number, first what it was at first, and peak the most that it has been.
	number, first, peak float64
	// widenAt is the number at which another option is sought.
	widenAt float64
	// searched is the budget of the search that chose the first option, and offered counts the siblings' plans that were tried.
	searched, offered int
	tasks             int
}

// option is a move of black's, and an AND node.
type option struct {
	move          rules.Square
	hint          plan.Plan
	guess, number float64
	busy          bool
	// pass comes first, since its plan answers most replies. There is none after a four.
	pass *position
	// listed is set once replies holds those that the pass's plan does not answer.
	listed  bool
	replies []*position
	twins   []twin
	// delays are white's fours. They become replies only if the plan against all else does not outlast them.
	delays shape.Set
	// quick holds plans by threats that beat some replies, the latest first, and slow the other plans.
	quick, slow []plan.Plan
}

// twin is a reply that is the image of another, in a symmetric position.
type twin struct {
	of       *position
	symmetry rules.Symmetry
}

func (p *position) won() bool { return p.plan.Exists() }

func (p *position) win(by plan.Plan) {
	p.seen, p.plan, p.number, p.options, p.current, p.hint = true, by, 0, nil, nil, plan.Plan{}
}

// renew chooses among the options, and sets the number.
func (p *position) renew() {
	best := math.Inf(1)
	chosen := p.current
	for i, o := range p.options {
		weighed := o.number * math.Pow(reluctance, math.Sqrt(float64(i)))
		if o == p.current {
			// Staying a little past the second best move saves switching back and forth.
			weighed /= 1.5
		}
		if weighed < best {
			best, chosen = weighed, o
		}
	}
	p.current, p.number = chosen, hopeless
	if chosen != nil {
		p.number = min(chosen.number, p.widenAt, hopeless)
	}
	if p.peak = max(p.peak, p.number); p.first == 0 {
		p.first = p.number
	}
}

func (o *option) renew() {
	// each is the number of a reply that is not seen. Playing out a plan with quiet moves is work in itself.
	each := unseen
	if o.pass != nil && o.pass.peak > 0 {
		each = o.pass.peak * slowness
	}
	if !o.listed {
		const replies = rules.Size * rules.Size
		if o.number = o.guess; each > unseen {
			o.number += replies * each
		}
		return
	}
	sum, all := unseen, true
	for _, p := range o.replies {
		if sum += p.number; !p.seen {
			sum, all = sum+each, false
		}
	}
	if o.number = sum; !all {
		o.number = max(sum, o.guess)
	}
}

// open returns the replies that are not won, in the order in which to work on them: those that are not
// seen, and then the hardest, since that is where the move is likeliest to fail.
func (o *option) open(easiestFirst bool) []*position {
	var open []*position
	for _, p := range o.replies {
		if !p.seen && !p.busy {
			return []*position{p}
		} else if !p.won() {
			open = append(open, p)
		}
	}
	slices.SortStableFunc(open, func(a, b *position) int {
		if easiestFirst {
			return cmp.Compare(a.first, b.first)
		}
		return cmp.Compare(b.peak, a.peak)
	})
	return open
}

// otherwise is the plan after a pass, once there is one.
func (o *option) otherwise() plan.Plan {
	if o.pass == nil {
		return plan.Plan{}
	}
	return o.pass.plan
}

// plan joins the plans of all replies, which must be won.
func (o *option) plan() plan.Plan {
	if o.pass == nil {
		return plan.New(o.move, o.replies[0].plan, nil)
	}
	var replies []plan.Reply
	for _, p := range o.replies {
		replies = append(replies, plan.Reply{Move: p.reply, Next: p.plan})
	}
	for _, t := range o.twins {
		replies = append(replies, plan.Reply{Move: t.symmetry.Apply(t.of.reply), Next: t.of.plan.Turned(t.symmetry)})
	}
	return plan.New(o.move, o.pass.plan, replies)
}

// note keeps a plan that beat a reply, to be tried against the others.
func (o *option) note(p plan.Plan, quick bool) {
	const mostQuick = 5
	same := func(q plan.Plan) bool { return q.Hash() == p.Hash() }
	switch {
	case same(o.otherwise()):
	case quick:
		// Workers may be reading the old slice.
		o.quick = append([]plan.Plan{p}, slices.DeleteFunc(slices.Clone(o.quick), same)...)
		o.quick = o.quick[:min(len(o.quick), mostQuick)]
	case !slices.ContainsFunc(o.slow, same):
		o.slow = append(o.slow, p)
	}
}
