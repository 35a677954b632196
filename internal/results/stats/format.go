package stats

import (
	"fmt"
	"math"
)

// tooFew stands in place of an interval. More games would not help, unless they had other starts.
const tooFew = "too few deals"

// FormatElo returns a text such as "+41 [+10, +71]". What is off the scale is
// left open: "+520 [+310 or more]", or after a perfect score "+183 or more".
func FormatElo(elo Estimate) string {
	switch {
	case elo.Mean >= EloLimit:
		return FormatRating(Rating{Kind: LowerBound, Elo: Estimate{Mean: elo.Low}})
	case elo.Mean <= -EloLimit:
		return FormatRating(Rating{Kind: UpperBound, Elo: Estimate{Mean: elo.High}})
	}
	return FormatRating(Rating{Kind: Fitted, Elo: elo, OpenBelow: elo.Low <= -EloLimit, OpenAbove: elo.High >= EloLimit})
}

// FormatRating is [FormatElo] for a rating. A bound on the far side of the anchor is
// left out: "-1040 or more" reads as a low rating, of a player who may have won every game.
func FormatRating(r Rating) string {
	switch elo := figure(r.Elo.Mean); {
	case r.Kind == Anchor:
		return "0 (anchor)"
	case r.Kind == LowerBound && r.Elo.Mean < 0, r.Kind == UpperBound && r.Elo.Mean > 0:
		return tooFew
	case r.Kind == LowerBound:
		return elo + " or more"
	case r.Kind == UpperBound:
		return elo + " or less"
	case r.Kind == Unknown:
		return "unknown"
	case r.Elo.Unbounded, r.OpenBelow && r.OpenAbove:
		return elo + " [" + tooFew + "]"
	case r.OpenAbove:
		return elo + " [" + figure(r.Elo.Low) + " or more]"
	case r.OpenBelow:
		return elo + " [" + figure(r.Elo.High) + " or less]"
	default:
		return elo + " [" + figure(r.Elo.Low) + ", " + figure(r.Elo.High) + "]"
	}
}

func figure(elo float64) string { return fmt.Sprintf("%+d", int(math.Round(elo))) }

// FormatWDL returns a text such as "17-2-1".
func FormatWDL(w WDL) string { return fmt.Sprintf("%d-%d-%d", w.Wins, w.Draws, w.Losses) }

// FormatScore returns a text such as "23.10 [22.63, 23.58]", or "16.81 [too few deals]".
func FormatScore(e Estimate) string {
	if e.Unbounded {
		return fmt.Sprintf("%.2f [%s]", e.Mean, tooFew)
	}
	return fmt.Sprintf("%.2f %s", e.Mean, FormatInterval(e))
}

// FormatInterval returns a text such as "[22.63, 23.58]", or "-" for the whole scale.
func FormatInterval(e Estimate) string {
	if e.Unbounded {
		return "-"
	}
	return fmt.Sprintf("[%.*f, %.[1]*[3]f]", e.Decimals(2), e.Low, e.High)
}

// Decimals returns how many to print: least, or up to three if fewer would
// hide the interval's width, or the side of zero on which an end lies.
func (e Estimate) Decimals(least int) int {
	const most = 3
	shown := func(x float64, decimals int) bool { return x == 0 || math.Abs(x)*math.Pow10(decimals) > 0.5 }
	for least < most && !(shown(e.Low, least) && shown(e.High, least) && shown((e.High-e.Low)/10, least)) {
		least++
	}
	return least
}

// FormatP writes a p-value, and never rounds one up to the level that it has passed.
func FormatP(p float64) string {
	switch {
	case p < 0.001:
		return "<0.001"
	case p < Significance:
		p = min(p, Significance-0.001)
	}
	return fmt.Sprintf("%.3f", p)
}
