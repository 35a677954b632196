package stats

import "testing"

func TestAScoreWithNoIntervalSaysWhy(t *testing.T) {
	for want, score := range map[string]Estimate{
		"16.81 [too few deals]": {16.81, 0, 26, true},
		"1.65 [0.00, 17.03]":    {1.65, 0, 17.03, false},
	} {
		if got := FormatScore(score); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestABoundIsShownOnlyIfItPlacesThePlayer(t *testing.T) {
	for pairs, want := range map[int][2]string{1: {"too few deals", "too few deals"}, 10: {"+183 or more", "-183 or less"}} {
		field := Field{Players: 2}
		for deal := range pairs {
			field.Encounters = append(field.Encounters, Encounter{Deal: deal, Players: [2]int{0, 1}, Games: 2, Points: 2})
		}
		if got := [2]string{FormatRating(field.Ratings(1)[0]), FormatRating(field.Ratings(0)[1])}; got != want {
			t.Errorf("after %d won pairs the winner and the loser are %q, want %q", pairs, got, want)
		}
	}
}
