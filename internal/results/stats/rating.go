package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// eloPerStrength converts log-odds to Elo.
const eloPerStrength = 400 / math.Ln10

// Encounter is the games of two different players on one deal: as a rule, a pair.
type Encounter struct {
	// Deal numbers the unit of sampling, from 0. All encounters on one deal share its luck.
	Deal    int
	Players [2]int
	// Points are the first player's, with a win as 1 and a draw as 1/2.
	Games, Points float64
}

// Rating is a player's Elo above the anchor's.
type Rating struct {
	Kind RatingKind `json:"kind"`
	// Elo has no width, unless Kind is [Fitted]. It is not held to [EloLimit].
	Elo Estimate `json:"elo"`
}

// RatingKind says how much the games tell of a rating.
type RatingKind string

// A rating can be fitted if a chain of points taken leads from the player to the anchor, and
// another leads back. One chain gives only a bound, as to a player who won every game.
const (
	Anchor     RatingKind = "anchor"
	Fitted     RatingKind = "fitted"
	LowerBound RatingKind = "lower bound"
	UpperBound RatingKind = "upper bound"
	Unknown    RatingKind = "unknown"
)

// Field is the games among some players, who are numbered from 0.
type Field struct {
	Players    int
	Encounters []Encounter
}

func (f Field) crosstable() crosstable {
	c := newCrosstable(f.Players)
	for _, e := range f.Encounters {
		c.add(e, 1)
	}
	return c
}

func marked(marks []bool) (players []int) {
	for player, isMarked := range marks {
		if isMarked {
			players = append(players, player)
		}
	}
	return players
}

// Groups returns the sets of players that chains of games connect. Each has a scale of its own.
func (f Field) Groups() (groups [][]int) {
	c := f.crosstable()
	for player := range f.Players {
		if group := marked(c.reachable(player, c.met)); group[0] == player {
			groups = append(groups, group)
		}
	}
	return groups
}

// Fittable returns how many ratings each player, as the anchor, would let be fitted.
func (f Field) Fittable() []int {
	c, counts := f.crosstable(), make([]int, f.Players)
	for anchor := range counts {
		for _, kind := range c.kinds(anchor) {
			if kind == Fitted {
				counts[anchor]++
			}
		}
	}
	return counts
}

func (c crosstable) kinds(anchor int) []RatingKind {
	kinds := slices.Repeat([]RatingKind{Unknown}, len(c))
	hasCeiling, hasFloor := c.reachable(anchor, c.tookFrom), c.reachable(anchor, c.concededTo)
	for player := range kinds {
		switch {
		case player == anchor:
			kinds[player] = Anchor
		case hasCeiling[player] && hasFloor[player]:
			kinds[player] = Fitted
		case hasFloor[player]:
			kinds[player] = LowerBound
		case hasCeiling[player]:
			kinds[player] = UpperBound
		}
	}
	return kinds
}

// Ratings fits one scale to all the games by maximum likelihood, with a draw as half a win.
func (f Field) Ratings(anchor int) []Rating {
	kinds := f.crosstable().kinds(anchor)
	// Games against the others were all won or all lost, and say nothing of those who can be fitted.
	core := Field{f.Players, slices.DeleteFunc(slices.Clone(f.Encounters), func(e Encounter) bool {
		return slices.ContainsFunc(e.Players[:], func(player int) bool { return kinds[player] != Fitted && player != anchor })
	})}
	slices.SortStableFunc(core.Encounters, func(a, b Encounter) int { return a.Deal - b.Deal })
	c, strengths := core.crosstable(), make([]float64, f.Players)
	c.fit(strengths, anchor)
	var covariance mat.SymDense
	_, information := c.derivatives(strengths, anchor)
	_ = information.InverseTo(&covariance) // only the players who are left out make it ill-conditioned

	ratings := make([]Rating, f.Players)
	for player, kind := range kinds {
		var e Estimate
		switch kind {
		case Fitted:
			e = core.interval(player, strengths, mat.Row(nil, player, &covariance))
		case LowerBound:
			e = f.bound(player, anchor, -1)
		case UpperBound:
			e = f.bound(player, anchor, +1)
		}
		ratings[player] = Rating{kind, e.through(func(strength float64) float64 { return eloPerStrength * strength })}
	}
	return ratings
}

// interval takes the spread of the fit from how far each deal moves it: the infinitesimal
// jackknife, or sandwich estimator. A surplus point of player p moves it by pull[p].
// The encounters must be in the order of their deals.
func (f Field) interval(player int, strengths, pull []float64) Estimate {
	var (
		shifts, variances []float64 // for each deal: its effect, and what the model expects of that squared
		fall, rise        float64   // the largest effects that one more encounter could have
	)
	for i, e := range f.Encounters {
		if i == 0 || e.Deal != f.Encounters[i-1].Deal {
			shifts, variances = append(shifts, 0), append(variances, 0)
		}
		a, b, deal := e.Players[0], e.Players[1], len(shifts)-1
		share, lever := expectedShare(strengths[a]-strengths[b]), pull[a]-pull[b]
		shifts[deal] += lever * (e.Points - e.Games*share)
		variances[deal] += lever * lever * e.Games * share * (1 - share)
		allWon, allLost := lever*e.Games*(1-share), -lever*e.Games*share
		fall, rise = max(fall, -allWon, -allLost), max(rise, allWon, allLost)
	}
	// Deals that bear unequally on a rating count as fewer (Kish's effective sample size).
	total := floats.Sum(variances)
	deals, mean := total*total/floats.Dot(variances, variances), strengths[player]
	const fewestDeals = 1.5
	if deals < fewestDeals {
		return Estimate{mean, mean, mean, true}
	}
	t := distuv.StudentsT{Sigma: 1, Nu: deals - 1}.Quantile(1 - Significance/2)
	margin := t * math.Sqrt(floats.Dot(shifts, shifts)*deals/(deals-1))
	// As in [Sample.Estimate], there is room for a result too rare to have turned up yet.
	unseen := -math.Log(Significance)
	return Estimate{Mean: mean, Low: mean - max(margin, math.Log1p(unseen*fall)), High: mean + max(margin, math.Log1p(unseen*rise))}
}

// bound moves a player's strength in a direction until the results are twenty times less
// likely than at best. An encounter counts as one game, since its games may share their luck.
func (f Field) bound(player, anchor int, direction float64) Estimate {
	const farthest, precision = 40, 0.1 / eloPerStrength
	c, strengths := newCrosstable(f.Players), make([]float64, f.Players)
	for _, e := range f.Encounters {
		c.add(e, 1/e.Games)
	}
	least := c.fit(strengths, anchor) + math.Log(Significance)
	inside, outside := strengths[player], direction*farthest
	for math.Abs(inside-outside) > precision {
		if strengths[player] = (inside + outside) / 2; c.fit(strengths, anchor, player) > least {
			inside = strengths[player]
		} else {
			outside = strengths[player]
		}
	}
	return Estimate{Mean: inside, Low: inside, High: inside}
}
