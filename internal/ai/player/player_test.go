package player

import (
	"flag"
	"hash/fnv"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

func newPlayer(t testing.TB, log io.Writer, args string) *Player {
	t.Helper()
	flags, options := flag.NewFlagSet("", flag.ContinueOnError), engine.DefaultOptions()
	options.Declare(flags)
	options.Log = log
	parsedSettings := DeclareFlags(flags, DefaultPreset)
	if err := engine.Parse(flags, strings.Fields("--memory 4 --playouts 2000 "+args)); err != nil {
		t.Fatal(err)
	}
	settings, err := parsedSettings()
	if err != nil {
		t.Fatal(err)
	}
	player, err := New(settings, options)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func play(t testing.TB, game *cdc.Game, move cdc.Move) {
	t.Helper()
	if err := game.Play(cdc.Ply{Move: move}); err != nil {
		t.Fatal(err)
	}
}

func gameFrom(t *testing.T, board string, rules cdc.Rules, plies string) *cdc.Game {
	t.Helper()
	position, err := cdc.ParsePosition(strings.ReplaceAll(board, "/", ""))
	if err != nil {
		t.Fatal(err)
	}
	game := cdc.NewGame(position, rules)
	for _, text := range strings.Fields(plies) {
		ply, err := cdc.ParsePly(text)
		if err != nil {
			t.Fatal(err)
		}
		play(t, game, ply.Move)
	}
	return game
}

func analyze(t testing.TB, player *Player, game *cdc.Game) mcts.Result[cdc.Move] {
	t.Helper()
	result, err := player.Analyze(game, protocol.Allowance{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Result
}

func TestUnderNTU2025ADrawIsWorthItsPointsUnlessTheUserSaysOtherwise(t *testing.T) {
	for args, want := range map[string]float32{"": 0.4, "--draw 0.2": 0.2} {
		game := gameFrom(t, "K--k"+strings.Repeat("-", 28)+" r", cdc.NTU2025, "")
		if got := newPlayer(t, io.Discard, args).beginPly(game, protocol.Allowance{}).goal.DrawPoints; got != want {
			t.Errorf("%q: a draw is worth %v, want %v", args, got, want)
		}
	}
}

func TestUnderNTU2025ALoserFindsNoRefugeInARepetition(t *testing.T) {
	const board, plies = "K--G/----/G---/----/----/----/----/---m r", "a8-a7 d1-d2 a7-a8 d2-d1 a8-a7 d1-d2 a7-a8"
	valueUnder := func(rules cdc.Rules) float64 {
		return analyze(t, newPlayer(t, io.Discard, "--tables off --hope off --draw 0.4"), gameFrom(t, board, rules, plies)).Candidates[0].Value
	}
	if drawn, lost := valueUnder(cdc.HW2), valueUnder(cdc.NTU2025); lost > drawn-0.2 {
		t.Errorf("black's value is %v, and %v where d2-d1 draws", lost, drawn)
	}
}

func meanOf(result mcts.Result[cdc.Move], move string) (mean float64) {
	for _, candidate := range result.Candidates {
		if candidate.Move.String() == move {
			mean = candidate.Mean
		}
	}
	return mean
}

// selfPlay returns the log of a few plies, which shows any change of the search.
func selfPlay(t *testing.T, args string, plies int) string {
	t.Helper()
	return selfPlayFrom(t, deal.Random(1), args, plies)
}

func selfPlayFrom(t *testing.T, start cdc.Position, args string, plies int) string {
	t.Helper()
	var log strings.Builder
	player, game := newPlayer(t, &log, args), cdc.NewGame(start, cdc.HW2)
	for game.Len() < plies && game.Ending() == cdc.Unfinished {
		playOn(t, player, game, deal.Random(1))
	}
	return log.String()
}

func TestItSolvesOneMoveTactics(t *testing.T) {
	for _, c := range []struct{ why, board, want string }{
		{"take the last piece", "----/----/----/-Gm-/----/----/----/P--- r", "b5-c5"},
		{"a pawn takes the king", "---g/----/----/-Pk-/----/----/-Rn-/G--- r", "b5-c5"},
		{"the cannon jumps", "k---/----/p---/----/----/C---/---m/--G- r", "a3-a8"},
		{"the king runs from the pawn", "Kp--/----/----/----/----/----/--m-/N--g r", "a8-a7"},
	} {
		game := gameFrom(t, c.board, cdc.HW2, "")
		if got := newPlayer(t, io.Discard, "--playouts 8000 --weak-odds 0").Choose(game, protocol.Allowance{}); got.String() != c.want {
			t.Errorf("%s: played %v, want %s", c.why, got, c.want)
		}
	}
}

// The committed results describe the presets, and the order of the boards rests on
// classic. So each must go on playing exactly as it does, on every processor. Only
// the default's signatures may change, with a match that shows the gain.
func TestThePresetsPlayAsTheyWereMeasured(t *testing.T) {
	for i, c := range []struct {
		args      string
		start     cdc.Position
		signature uint64
	}{
		{"--preset classic --playouts 4000", deal.Random(1), 0xabe82ec7f616ada3},
		{"--playouts 8000 --weak-odds 100", deal.Random(1), 0xb64b120f271df53d},
		{"--playouts 1000", deal.Random(2), 0x79e631bcb173789e},
		{"--preset classic --playouts 500", cdc.Initial(), 0xeda0707199524bd0},
		{"--playouts 3000", cdc.Initial(), 0xeb831e2ba05c6313},
	} {
		if testing.Short() && i < 2 { // emulated, these two take minutes
			continue
		}
		hash := fnv.New64a()
		log := selfPlayFrom(t, c.start, "--rules hw2 "+c.args, 80)
		// Classic's signatures are the first release's, whose log counted only the playouts.
		if _, err := io.WriteString(hash, regexp.MustCompile(`iterations \d+ playouts`).ReplaceAllString(log, "playouts")); err != nil {
			t.Fatal(err)
		}
		if got := hash.Sum64(); got != c.signature {
			t.Errorf("the signature of a seeded game with %s is %#x, want %#x", c.args, got, c.signature)
		}
	}
}

// The homework asks for these, and the server passes no flags.
var courseTechniques = []string{"uct", "rave", "pruning", "expansion", "temperature", "depth-i"}

// That each of them changes the search is tested in params_test.go.
func TestEveryTechniqueIsOnAndPlayoutsAreRandom(t *testing.T) {
	for _, preset := range Presets() {
		settings, err := Preset(preset)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range settings.ParamsIn(Games{FaceUp: true}) {
			asked, used := slices.Contains(courseTechniques, p.Name), p.String() == "on" && p.WhyIdle() == ""
			if p.Technique && (asked && !used || used && !asked && preset == "classic" || preset == DefaultPreset && p.String() != "on") {
				t.Errorf("%s has %s %v", preset, p.Name, p)
			}
		}
		view := func(change string) mcts.Result[cdc.Move] {
			game := gameFrom(t, "-g-p/M--r/-P-c/n-G-/--R-/p--N/-C-m/K--P r", cdc.HW2, "")
			return analyze(t, newPlayer(t, io.Discard, "--playouts 30000 --preset "+preset+" "+change), game)
		}
		// Without a horizon RAVE sees only the tree's moves, and no playout's.
		if reflect.DeepEqual(view("--rave-horizon 0"), view("")) || reflect.DeepEqual(view("--temp-start 0 --seed 2"), view("--temp-start 0")) {
			t.Errorf("%s shows no sign of random playouts", preset)
		}
	}
}

func TestSeedAndGeneratorDecideTheGame(t *testing.T) {
	logOf := func(args string) string { return selfPlay(t, "--playouts 20000 "+args, 3) }
	first := logOf("--seed 5")
	if first != logOf("--seed 5") || first == logOf("--seed 6") || first == logOf("--seed 5 --prng libc") {
		t.Error("a game should depend on the seed and the generator, and on nothing else")
	}
	line := `move [a-d][1-8]-[a-d][1-8] value [-+][01]\.\d{3} iterations \d+ positions \d+ pv( [a-d][1-8]-[a-d][1-8])+\n`
	if !regexp.MustCompile(`^(` + line + `){3}$`).MatchString(first) {
		t.Errorf("log:\n%s", first)
	}
}

func TestTheTreeIsReusedOnlyInTheSameGame(t *testing.T) {
	visits := func(result mcts.Result[cdc.Move]) (total int) {
		for _, candidate := range result.Candidates {
			total += int(candidate.Visits)
		}
		return total
	}
	for args, reuses := range map[string]bool{"": true, "--reuse off": false} {
		player, game := newPlayer(t, io.Discard, "--playouts 50000 --burst 0 "+args), cdc.NewGame(deal.Random(1), cdc.HW2)
		for _, move := range analyze(t, player, game).Line[:2] {
			play(t, game, move)
		}
		if result := analyze(t, player, game); (visits(result) > result.Playouts) != reuses {
			t.Errorf("%q: %d visits after %d playouts", args, visits(result), result.Playouts)
		}
		if result := analyze(t, player, cdc.NewGame(deal.Random(2), cdc.HW2)); visits(result) != result.Playouts {
			t.Errorf("%q: another game began with %d visits", args, visits(result)-result.Playouts)
		}
	}
}

func TestAThirdOccurrenceIsFearedButNotCountedOn(t *testing.T) {
	// d2-d1 brings the start about for the third time.
	const (
		shuffle = "a1-a2 d1-d2 a2-a1 d2-d1 a1-a2 d1-d2 a2-a1"
		ahead   = "---k/--gg/--mm/----/----/----/----/N--r r"
		behind  = "---K/--GG/--MM/----/----/----/----/R--n r"
		draw    = 0.25 // a draw is worth less than this, either way
	)
	for _, c := range []struct {
		board, args string
		rules       cdc.Rules
		drawn       bool
	}{
		{ahead, "--rules hw2", cdc.HW2, true}, {behind, "--rules hw2", cdc.HW2, true},
		{ahead, "--rules server2021", cdc.Server2021, false}, {behind, "--rules server2021", cdc.Server2021, false},
		{ahead, "", cdc.Server2021, true}, {behind, "", cdc.Server2021, false},
	} {
		result := analyze(t, newPlayer(t, io.Discard, c.args+" --preset classic --c 5 --pruning off"), gameFrom(t, c.board, c.rules, shuffle))
		if mean := meanOf(result, "d2-d1"); (-draw < mean && mean < draw) != c.drawn {
			t.Errorf("%s %q: the repeating move is worth %.2f", c.board, c.args, mean)
		}
	}
}

func TestTheDefaultAvoidsAThirdOccurrenceWhenAheadAndTakesOneWhenBehind(t *testing.T) {
	const shuffle = "a1-a2 d1-d2 a2-a1 d2-d1 a1-a2 d1-d2 a2-a1"
	for _, args := range []string{"", "--rules hw2"} {
		ahead := gameFrom(t, "---k/--gg/--mm/----/----/----/----/N--r r", cdc.HW2, shuffle)
		for _, c := range analyze(t, newPlayer(t, io.Discard, args), ahead).Candidates {
			if c.Move.String() == "d2-d1" && c.Value > 0 {
				t.Errorf("%q: the repeating move is worth %.2f", args, c.Value)
			}
		}
	}
	behind := gameFrom(t, "---K/--GG/--MM/----/----/----/----/R--n r", cdc.HW2, shuffle)
	if got := newPlayer(t, io.Discard, "--rules hw2").Choose(behind, protocol.Allowance{}); got.String() != "d2-d1" {
		t.Errorf("behind, it played %v", got)
	}
}

func TestPlaysOnSensiblyPastADrawThatItsTreeForesaw(t *testing.T) {
	game := gameFrom(t, "----/----/----/-Gm-/----/----/----/P--p r", cdc.HW2, "a1-a2 d1-d2 a2-a1 d2-d1 a1-a2 d1-d2 a2-a1")
	player := newPlayer(t, io.Discard, "--rules hw2")
	analyze(t, player, game)
	play(t, game, cdc.NewMove(cdc.NewSquare(3, 1), cdc.NewSquare(3, 0)))
	if got := player.Choose(game, protocol.Allowance{}).String(); game.Ending() != cdc.Repetition || got != "b5-c5" {
		t.Errorf("after %v it played %s, want the capture b5-c5", game.Ending(), got)
	}
}

func TestIterationsAreExactWhateverTheyCost(t *testing.T) {
	for _, args := range []string{"", "--c 10", "--preset classic", "--threads 2", "--selection thompson --halving on", "--preset classic --selection puct"} {
		if log := selfPlay(t, "--iterations 1000 "+args, 2); strings.Count(log, " iterations 1000 ") != 2 {
			t.Errorf("%q:\n%s", args, log)
		}
	}
}

func TestCancellingSpendsTheTime(t *testing.T) {
	cancel := make(chan struct{})
	b := startBudget(protocol.Budget{Time: time.Hour}, cancel)
	before := b.isSpent(1)
	if close(cancel); before || !b.isSpent(1) {
		t.Error("the budget should last until it is cancelled")
	}
}
