package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// eloPerStrength converts log-odds to Elo.
const eloPerStrength = 400 / math.Ln10

// Encounter is all the games of two different players on one deal: as a rule, a pair.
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
	// An open end of the interval is off the scale, and its figure serves only to draw it.
	OpenBelow bool `json:"open_below,omitempty"`
	OpenAbove bool `json:"open_above,omitempty"`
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
		switch kind {
		case Fitted:
			ratings[player] = core.fitted(player, strengths, mat.Row(nil, player, &covariance))
		case LowerBound:
			ratings[player].Elo = f.bound(player, anchor, -1)
		case UpperBound:
			ratings[player].Elo = f.bound(player, anchor, +1)
		}
		ratings[player].Kind = kind
	}
	return ratings
}

// fitted gives a rating the interval that a match gives a share of the points. A surplus point
// of player p moves the rating by pull[p], so each game weighs by how far it can move it, and the
// share is that of the weight which went in the rating's favour. This is the sandwich estimator
// over deals, and between two players it is exactly [Sample.Elo].
// The encounters must be in the order of their deals.
func (f Field) fitted(player int, strengths, pull []float64) Rating {
	var (
		surpluses, weights []float64 // for each deal
		favourable         float64
	)
	for i, e := range f.Encounters {
		if i == 0 || e.Deal != f.Encounters[i-1].Deal {
			surpluses, weights = append(surpluses, 0), append(weights, 0)
		}
		a, b, deal := e.Players[0], e.Players[1], len(weights)-1
		expected, lever := e.Games*expectedShare(strengths[a]-strengths[b]), pull[a]-pull[b]
		surpluses[deal] += lever * (e.Points - expected)
		weights[deal] += math.Abs(lever) * e.Games
		favourable += max(lever*expected, -lever*(e.Games-expected))
	}
	total := floats.Sum(weights)
	floats.AddScaled(surpluses, favourable/total, weights)
	shares := across(surpluses, weights)
	own, mean := shares.Elo(), eloPerStrength*strengths[player]
	if own.Unbounded {
		return Rating{Elo: Estimate{mean, mean, mean, true}}
	}
	stretch := total * shares.mean * (1 - shares.mean) // the rating's Elo for each of the share's
	return Rating{
		Elo:       own.through(func(elo float64) float64 { return mean + stretch*(elo-own.Mean) }),
		OpenBelow: own.Low <= -EloLimit, OpenAbove: own.High >= EloLimit,
	}
}

// bound moves a player's strength in a direction until the results are twenty times less likely than
// at best. An encounter counts as one game, since its games may share their luck.
func (f Field) bound(player, anchor int, direction float64) Estimate {
	const farthest, precision = 40, 0.001 / eloPerStrength
	sizes, weights := map[[2]int][]float64{}, map[[2]int]float64{}
	for _, e := range f.Encounters {
		sizes[e.Players] = append(sizes[e.Players], e.Games)
	}
	for players, games := range sizes {
		weights[players] = effectiveCount(games) / floats.Sum(games)
	}
	c, strengths := newCrosstable(f.Players), make([]float64, f.Players)
	for _, e := range f.Encounters {
		c.add(e, weights[e.Players])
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
	elo := eloPerStrength * inside
	return Estimate{Mean: elo, Low: elo, High: elo}
}
