package mcts

import (
	"math"
	"os/exec"
	"strings"
	"testing"

	"darkchess/internal/base/prng"
)

// bandit is one choice among arms that pay +swing or -swing around their means.
type bandit struct {
	means  []float64
	swing  float64
	pulled []uint8
	random *prng.Stream
}

func (b *bandit) MoveSpace() int           { return len(b.means) }
func (b *bandit) Promise(uint8) float64    { return 0 }
func (b *bandit) Play(arm uint8)           { b.pulled = append(b.pulled, arm) }
func (b *bandit) Undo()                    { b.pulled = b.pulled[:len(b.pulled)-1] }
func (b *bandit) Outcome() (float64, bool) { return 0, false }

func (b *bandit) AppendMoves(moves []uint8) []uint8 {
	for arm := range b.means {
		moves = append(moves, uint8(arm))
	}
	return moves
}

func (b *bandit) Simulate(int, int) []Playout[uint8] {
	return []Playout[uint8]{{Value: -b.means[b.pulled[0]] - b.swing*float64(2*b.random.IntN(2)-1)}}
}

// pull returns the mean regret of some runs, and the share of them that did not choose the first arm, which must be the best.
func pull(t *testing.T, config Config, means []float64, swing float64, pulls, runs int) (regret, errors float64) {
	t.Helper()
	config.Expansion, config.Memory = Expansion{On: true, Visits: math.MaxInt32, First: len(means)}, 1<<12
	config.DepthI = DepthI{On: true, Depth: 1} // the theorems begin with one pull of each arm
	for seed := range uint64(runs) {
		result, err := New[uint8](config, prng.Seeded(seed)).RunWithin(Limits{Iterations: pulls}, &bandit{means: means, swing: swing, random: prng.Seeded(^seed)})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range result.Candidates {
			regret += float64(c.Visits) * (means[0] - means[c.Move]) / float64(runs)
		}
		if result.Line[0] != 0 {
			errors += 1 / float64(runs)
		}
	}
	return regret, errors
}

func withRule(rule Selection) Config {
	return Config{UCT: UCT{On: true, C: 1, Selection: rule}}
}

// Two arms lie a gap apart. Each rule's regret should be near what its formula comes to once the means are known.
func TestEachRulesRegretIsWhatTheoryExpects(t *testing.T) {
	const gap, swing, c = 0.5, 0.5, 1.0
	for _, rule := range []struct {
		Selection
		regret    func(pulls float64) float64
		low, high float64
	}{
		// The worse arm is pulled until c*sqrt(ln N / n) has fallen to the gap, plus the better one's bonus.
		{UCB1{}, func(n float64) float64 {
			return gap * c * c * math.Log(n) / math.Pow(gap+c*math.Sqrt(math.Log(n)/n), 2)
		}, 0.8, 1.2},
		// The same, with ln N / n = x such that x*(variance + sqrt(2x)) = gap^2, which is 0.26.
		{UCB1Tuned{}, func(n float64) float64 { return gap * math.Log(n) / 0.26 }, 0.7, 1.2},
		// c*prior*sqrt(N)/n falls to the gap: regret grows with the root, not the logarithm.
		{PUCT{}, func(n float64) float64 { return c * 0.5 * math.Sqrt(n) }, 0.85, 1.15},
		// Lai and Robbins's rate for a deviation of c, which Thompson sampling nears from below.
		{Thompson{}, func(n float64) float64 { return 2 * c * c * math.Log(n) / gap }, 0.35, 1},
	} {
		for _, pulls := range []int{2000, 32_000} {
			got, _ := pull(t, withRule(rule.Selection), []float64{gap / 2, -gap / 2}, swing, pulls, 40)
			if want := rule.regret(float64(pulls)); got < rule.low*want || got > rule.high*want {
				t.Errorf("%T has a regret of %.1f after %d pulls, where theory has %.1f", rule.Selection, got, pulls, want)
			}
		}
	}
}

func TestUCB1TunedHasLessRegretWhereValuesVaryLittle(t *testing.T) {
	means := []float64{0.1, 0}
	plain, _ := pull(t, withRule(UCB1{}), means, 0.05, 20_000, 5)
	if tuned, _ := pull(t, withRule(UCB1Tuned{}), means, 0.05, 20_000, 5); tuned > plain/2 {
		t.Errorf("a regret of %.1f, and %.1f with UCB1", tuned, plain)
	}
}

// Halving buys a surer choice with a regret that grows in proportion to the pulls.
func TestSequentialHalvingErrsLessThanEqualSharesAndPaysARegretForIt(t *testing.T) {
	means := make([]float64, 32)
	for arm := range means {
		means[arm] = 0.3 - 0.05*float64(min(arm, 10)) - 0.05*float64(min(arm, 1))
	}
	const pass = 32 * 5 // each of five rounds has 32 pulls
	halving := Config{Halving: true, Caution: 0.5}
	short, _ := pull(t, halving, means, 0.7, 32+10*pass, 200)
	long, errors := pull(t, halving, means, 0.7, 32+20*pass, 200)
	_, evenErrors := pull(t, Config{UCT: UCT{On: true, C: 1000}, Caution: 0.5}, means, 0.7, 32+20*pass, 200)
	if errors > evenErrors/4 || long < 1.7*short || long > 2*short {
		t.Errorf("it errs %.3f of the time, and equal shares %.3f; its regret goes from %.0f to %.0f as the pulls double", errors, evenErrors, short, long)
	}
}

func TestAPassOfHalvingDoublesTheVisitsOfTheBetterHalf(t *testing.T) {
	config := Config{Halving: true, Burst: 1, Expansion: Expansion{On: true, Visits: 1000}}
	result, err := newSearch(config).RunWithin(Limits{Iterations: 8 + 3*8}, &bandit{means: []float64{.7, .6, .5, .4, .3, .2, .1, 0}, random: prng.Seeded(1)})
	for _, c := range result.Candidates {
		if want := []int64{8, 8, 4, 4, 2, 2, 2, 2}[c.Move]; c.Visits != want || err != nil {
			t.Errorf("arm %d has %d visits, want %d; %v", c.Move, c.Visits, want, err)
		}
	}
}

func TestEveryRuleFindsTheBestMoveWithAPolicyAndWithout(t *testing.T) {
	for _, rule := range []Selection{UCB1{}, UCB1Tuned{}, PUCT{}, Thompson{}} {
		for _, game := range []Game[uint8]{newPicking(8, 4), guidedPicking{newPicking(8, 4), 2, 0.3}} {
			for _, halving := range []bool{false, true} {
				config := guidedConfig()
				config.UCT.Selection, config.UCT.C, config.Halving = rule, 3, halving
				if got := runFor(t, newSearch(config), game, 6000).Line[0]; got != 7 {
					t.Errorf("%T picked %d in a %T, with halving %v", rule, got, game, halving)
				}
			}
		}
	}
}

func TestARuleOfAnotherModulePlugsIn(t *testing.T) {
	out, err := exec.Command("go", "test", "-C", "../examples/selection", "-count=1", "-v", ".").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: ExampleMOSS") {
		t.Errorf("%v\n%s", err, out)
	}
}
