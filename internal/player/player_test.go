package player

import (
	"flag"
	"hash/fnv"
	"io"
	"regexp"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/deal"
	"darkchess/internal/engine"
	"darkchess/internal/prng"
	"darkchess/mcts"
)

func newPlayer(t testing.TB, log io.Writer, args string) *Player {
	t.Helper()
	flags, options := flag.NewFlagSet("", flag.ContinueOnError), engine.DefaultOptions()
	options.Declare(flags)
	options.Log = log
	parsedSettings := DeclareFlags(flags)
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
	result, err := player.Analyze(game, 0)
	if err != nil {
		t.Fatal(err)
	}
	return result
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
	var log strings.Builder
	player, game := newPlayer(t, &log, args), cdc.NewGame(deal.Random(1), cdc.HW2)
	for game.Len() < plies && game.Ending() == cdc.Unfinished {
		play(t, game, player.Choose(game, 0))
	}
	return log.String()
}

func TestPuzzles(t *testing.T) {
	for _, c := range []struct{ why, board, want string }{
		{"take the last piece", "----/----/----/-Gm-/----/----/----/P--- r", "b5-c5"},
		{"a pawn takes the king", "---g/----/----/-Pk-/----/----/-Rn-/G--- r", "b5-c5"},
		{"the cannon jumps", "k---/----/p---/----/----/C---/---m/--G- r", "a3-a8"},
		{"the king runs from the pawn", "Kp--/----/----/----/----/----/--m-/N--g r", "a8-a7"},
	} {
		game := gameFrom(t, c.board, cdc.HW2, "")
		if got := newPlayer(t, io.Discard, "--playouts 8000").Choose(game, 0); got.String() != c.want {
			t.Errorf("%s: played %v, want %s", c.why, got, c.want)
		}
	}
}

// The studies and the order of the boards describe the classic preset, so it
// must go on playing exactly as it does, on every processor.
func TestClassicPlaysAsItAlwaysHas(t *testing.T) {
	const signature uint64 = 0xabe82ec7f616ada3
	hash := fnv.New64a()
	if _, err := io.WriteString(hash, selfPlay(t, "--preset classic --rules hw2 --playouts 4000", 80)); err != nil {
		t.Fatal(err)
	}
	if got := hash.Sum64(); got != signature {
		t.Errorf("the signature of a seeded game is %#x, want %#x", got, signature)
	}
}

func TestEveryTechniqueIsOnAndAffectsTheSearch(t *testing.T) {
	for _, preset := range Presets() {
		args := "--playouts 2000 --preset " + preset
		settings, err := Preset(preset)
		if err != nil {
			t.Fatal(err)
		}
		whole := selfPlay(t, args, 80)
		for _, p := range settings.Params() {
			if p.Technique && selfPlay(t, "--"+p.Name+" off "+args, 80) == whole {
				t.Errorf("%s plays the same without %s", preset, p.Name)
			}
		}
	}
}

func TestSeedAndGeneratorDecideTheGame(t *testing.T) {
	first := selfPlay(t, "--seed 5", 3)
	if first != selfPlay(t, "--seed 5", 3) || first == selfPlay(t, "--seed 6", 3) || first == selfPlay(t, "--seed 5 --prng libc", 3) {
		t.Error("a game should depend on the seed and the generator, and on nothing else")
	}
	line := `move [a-d][1-8]-[a-d][1-8] value [-+][01]\.\d{3} playouts 2000 pv( [a-d][1-8]-[a-d][1-8])+\n`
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
		player, game := newPlayer(t, io.Discard, args), cdc.NewGame(deal.Random(1), cdc.HW2)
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
		result := analyze(t, newPlayer(t, io.Discard, c.args+" --c 5 --pruning off"), gameFrom(t, c.board, c.rules, shuffle))
		if mean := meanOf(result, "d2-d1"); (-draw < mean && mean < draw) != c.drawn {
			t.Errorf("%s %q: the repeating move is worth %.2f", c.board, c.args, mean)
		}
	}
}

func TestFault11PlaysOnSensiblyPastADrawThatItsTreeForesaw(t *testing.T) {
	game := gameFrom(t, "----/----/----/-Gm-/----/----/----/P--p r", cdc.HW2, "a1-a2 d1-d2 a2-a1 d2-d1 a1-a2 d1-d2 a2-a1")
	player := newPlayer(t, io.Discard, "--rules hw2")
	analyze(t, player, game)
	play(t, game, cdc.NewMove(cdc.NewSquare(3, 1), cdc.NewSquare(3, 0)))
	if got := player.Choose(game, 0).String(); game.Ending() != cdc.Repetition || got != "b5-c5" {
		t.Errorf("after %v it played %s, want the capture b5-c5", game.Ending(), got)
	}
}

func TestFaceDownPlay(t *testing.T) {
	for board, want := range map[string]string{
		"GmXX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX r": "a8-b8", // a free piece
		"GpkX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX r": "flip",  // a guarded pawn
		"XXXX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX/XXXX ?": "flip",
	} {
		got := chooseUnsearched(gameFrom(t, board, cdc.HW2, "").Position(), prng.Seeded(1))
		if got.String() != want && (want != "flip" || !got.IsFlip()) {
			t.Errorf("%s: played %v, want %s", board, got, want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	const playouts = 100_000
	player := newPlayer(b, io.Discard, "--memory 64 --playouts 100000")
	for seed := uint64(0); b.Loop(); seed++ {
		analyze(b, player, cdc.NewGame(deal.Random(seed%16), cdc.HW2))
	}
	b.ReportMetric(float64(b.N*playouts)/b.Elapsed().Seconds(), "playouts/s")
}
