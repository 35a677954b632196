package stats

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// repeated adds pairs between two players, each on a new deal, of which the first took these points.
func (f *Field) repeated(a, b, pairs int, points float64) {
	for range pairs {
		f.Encounters = append(f.Encounters, Encounter{len(f.Encounters), [2]int{a, b}, 2, points})
	}
}

func TestTwoPlayersAreRatedAsInAMatch(t *testing.T) {
	for _, pairs := range []Pairs{{34, 54, 63, 64, 75}, {332, 433, 498, 333, 334}, {0, 0, 2, 1, 7}, {3: 2, 4: 2}} {
		f := Field{Players: 2}
		for halfPoints, count := range pairs {
			f.repeated(0, 1, count, float64(halfPoints)/2)
		}
		got, want := f.Ratings(1)[0].Elo, pairs.Elo()
		near(t, "the rating", got.Mean, want.Mean, 0.01)
		near(t, "its lower end", got.Low, want.Low, 0.01)
		near(t, "its upper end", got.High, want.High, 0.1)
	}
}

func TestRatingsAddUpAlongAChainPastTheLimitOfOneMatch(t *testing.T) {
	f := Field{Players: 5}
	for weaker := range 4 {
		f.repeated(weaker+1, weaker, 10, 2)
		f.repeated(weaker, weaker+1, 1, 2)
	}
	near(t, "four steps of ten to one", f.Ratings(0)[4].Elo.Mean, 1600, 0.1)
}

func TestAPerfectScoreGivesOnlyABound(t *testing.T) {
	f := Field{Players: 5}
	f.repeated(1, 0, 10, 2)
	f.repeated(2, 0, 10, 0)
	f.repeated(3, 2, 10, 2)
	f.repeated(4, 0, 10, 1)
	got := f.Ratings(0)
	for player, want := range []RatingKind{Anchor, LowerBound, UpperBound, Unknown, Fitted} {
		if got[player].Kind != want {
			t.Errorf("player %d is %+v, want %s", player, got[player], want)
		}
	}
	near(t, "the bound of ten won pairs", got[1].Elo.Low, Pairs{4: 10}.Elo().Low, 0.2)
	near(t, "the bound of ten lost pairs", got[2].Elo.High, Pairs{0: 10}.Elo().High, 0.2)
	if even := got[4].Elo; even.Low > -50 || even.High < 50 {
		t.Errorf("ten even pairs claim %+v", even)
	}
	if got, want := f.Fittable(), []int{1, 0, 0, 0, 1}; !reflect.DeepEqual(got, want) {
		t.Errorf("the anchors fit %v ratings, want %v", got, want)
	}
}

func TestOneDealGivesNoInterval(t *testing.T) {
	f := Field{3, []Encounter{{0, [2]int{0, 1}, 2, 1.5}, {0, [2]int{1, 2}, 2, 1}, {0, [2]int{0, 2}, 2, 0.5}}}
	if got := f.Ratings(0)[1]; !got.Elo.Unbounded {
		t.Errorf("got %+v", got)
	}
}

func TestGroupsThatNeverMetAreFound(t *testing.T) {
	f := Field{Players: 5}
	f.repeated(0, 3, 1, 2)
	f.repeated(4, 1, 1, 0)
	if got, want := f.Groups(), [][]int{{0, 3}, {1, 4}, {2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// simulatedField plays the meetings of each deal, or if there are none, pairs the field by lot.
// Some deals are won by one colour
// and some drawn, whoever plays. Each player's luck on a deal holds against all its
// opponents. Yet every player's expected share is exactly that of its true rating.
func simulatedField(random *rand.Rand, truth []float64, meetings [][2]int, deals int) Field {
	f := Field{Players: len(truth)}
	for deal := range deals {
		luck := make([]float64, len(truth)) // the difference of two Gumbel variables is logistic
		for player := range luck {
			luck[player] = -math.Log(random.ExpFloat64())
		}
		kind := random.IntN(3)
		today := meetings
		if meetings == nil {
			for two := range slices.Chunk(random.Perm(len(truth))[len(truth)%2:], 2) {
				today = append(today, [2]int(two))
			}
		}
		for _, m := range today {
			lead := (truth[m[0]] - truth[m[1]]) / eloPerStrength
			share, points := expectedShare(lead), 0.0
			switch dice := random.Float64(); kind {
			case 0: // it suits some players
				points = 1 + math.Copysign(1, lead+luck[m[0]]-luck[m[1]])
			case 1: // lopsided or drawn: level, unless the stronger finds more
				if points = 1; dice < math.Abs(2*share-1) {
					points += math.Copysign(1, lead)
				}
			default: // two games apart
				points = math.Floor(share+dice) + math.Floor(share+random.Float64())
			}
			f.Encounters = append(f.Encounters, Encounter{deal, m, 2, points})
		}
	}
	return f
}

func TestRatingsCoverTheTruth(t *testing.T) {
	const runs = 1000
	truth := []float64{0, 60, 150, 280, 400}
	var everyTwo [][2]int
	for _, two := range EveryTwo(len(truth)) {
		everyTwo = append(everyTwo, two)
	}
	for name, meetings := range map[string][][2]int{
		"round robin": everyTwo,
		"gauntlet":    {{2, 0}, {2, 1}, {2, 3}, {2, 4}},
		"ladder":      {{0, 1}, {1, 2}, {2, 3}, {3, 4}},
		"by lot":      nil,
	} {
		for _, deals := range []int{10, 50, 200} {
			random, covered := rand.New(rand.NewPCG(1, 2)), 0.0
			for range runs {
				for player, r := range simulatedField(random, truth, meetings, deals).Ratings(0)[1:] {
					tooHigh, tooLow := r.Elo.Low > truth[player+1] && r.Kind != UpperBound, r.Elo.High < truth[player+1] && r.Kind != LowerBound
					if r.Kind == Unknown || !tooHigh && !tooLow {
						covered += 100.0 / runs / float64(len(truth)-1)
					}
				}
			}
			t.Logf("%-12s %3d deals: %.1f%%", name, deals, covered)
			if covered < 93 || covered > 97 && deals >= 50 {
				t.Errorf("%s, %d deals: coverage is outside 93%% to 97%%", name, deals)
			}
		}
	}
}

// The few deals of one link bring nearly all the error, however many the other has.
func TestRatingsCoverAcrossAWeakLink(t *testing.T) {
	const runs = 1000
	truth, random, covered := []float64{0, 60, 150}, rand.New(rand.NewPCG(3, 4)), 0.0
	for range runs {
		f := simulatedField(random, truth, [][2]int{{0, 1}}, 100)
		for _, e := range simulatedField(random, truth, [][2]int{{1, 2}}, 6).Encounters {
			e.Deal += 100
			f.Encounters = append(f.Encounters, e)
		}
		r := f.Ratings(0)[2]
		if r.Elo.Unbounded || (r.Elo.Low <= truth[2] || r.Kind == UpperBound) && (truth[2] <= r.Elo.High || r.Kind == LowerBound) {
			covered += 100.0 / runs
		}
	}
	if t.Logf("%.1f%%", covered); covered < 93 {
		t.Error("coverage is under 93%")
	}
}
