package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"darkchess/games"
	"darkchess/games/gametest"
)

// TestMain lets a test start this binary as the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_EINSTEIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTheGameKeepsTheInterfacesPromises(t *testing.T) {
	if err := gametest.Check(game); err != nil {
		t.Error(err)
	}
}

// small has positions with races, captures of both colours, and dice whose cube is gone.
var small = []string{
	"...../..c../..2../...../..... red",
	"...../...../..a../..4../..... blue",
	"..f../...../....2/...../..6.. red",
	"..be./...../...../...../.14.. red",
	"...../..1../..d../...../..... red",
	"..a../...../.3c../...../..... red",
	"...../b..../e..../....5/..1.. red",
	"...../...../f.a../...../..25. blue",
}

// value is expectimax through the interface, from -1 to 1 for the side to move.
func value(s games.State) float64 {
	key := s.(*state).position
	if _, known := values[key]; !known {
		values[key] = valueByMoves(s)
	}
	return values[key]
}

var values = map[position]float64{}

func valueByMoves(s games.State) float64 {
	if result := s.Result(); result.Over() {
		return float64(result.Value)
	}
	best, mean, byChance := -1.0, 0.0, games.AwaitsChance(s)
	for _, move := range s.AppendMoves(nil) {
		s.Play(move)
		after := value(s)
		if s.Undo(); byChance {
			mean += s.(games.Chancy).Probability(move) * after
		}
		best = max(best, -after)
	}
	if byChance {
		return mean
	}
	return best
}

func eachRoll(visit func(position string, want map[string]float64)) {
	for _, position := range small {
		for die := 1; die <= 6; die++ {
			visit(fmt.Sprint(position, " ", die), gridOf(position).chancesAfter(strings.HasSuffix(position, "red"), die))
		}
	}
}

func TestEveryMoveHasTheValueThatBruteForceGives(t *testing.T) {
	// Red wins at once unless it rolls the 1, which is too far away. Then blue's only cube wins.
	if got := gridOf("...../.a.../1..../...2./.....").chanceBeforeRoll(true); math.Abs(got-5.0/6) > 1e-9 {
		t.Fatalf("brute force gives %v, not 5/6", got)
	}
	eachRoll(func(position string, want map[string]float64) {
		s, err := parse(position)
		if err != nil {
			t.Fatal(err)
		}
		moves := s.AppendMoves(nil)
		for _, move := range moves {
			text := s.MoveText(move)
			s.Play(move)
			got := (1 - value(s)) / 2
			s.Undo()
			if chance, legal := want[text]; !legal || len(moves) != len(want) || math.Abs(got-chance) > 1e-9 {
				t.Errorf("%s: %s, one of %d moves, wins %v; want %v", position, text, len(moves), got, want)
			}
		}
	})
}

func TestTheSearchFindsTheBestMoveAndItsValue(t *testing.T) {
	eachRoll(func(position string, want map[string]float64) {
		if !strings.HasSuffix(position, "3") {
			return
		}
		analyze := exec.Command(os.Args[0], "analyze", "--iterations", "50000", "--memory", "32", "--format", "json", position)
		analyze.Env = append(os.Environ(), "RUN_AS_EINSTEIN=1")
		var found struct {
			Root struct {
				Children []struct {
					Move  string
					Value float64
				}
			}
		}
		if out, err := analyze.Output(); err != nil || json.Unmarshal(out, &found) != nil {
			t.Fatalf("%s: %v\n%s", position, err, out)
		}
		chosen := found.Root.Children[0]
		for move, chance := range want {
			if chance > want[chosen.Move]+1e-9 || math.Abs((1+chosen.Value)/2-want[chosen.Move]) > 0.02 {
				t.Errorf("%s: the search chose %+v over %s; the chances are %v", position, chosen, move, want)
			}
		}
	})
}
