package harness

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"darkchess/games"
	"darkchess/games/checkers"
	"darkchess/games/connect4"
	"darkchess/games/gametest"
	"darkchess/games/gomoku"
	"darkchess/internal/referee/cluster/natstest"
	"darkchess/mcts"
)

// race is a game of chance: a loaded die shows 1 or 2, and the mover advances by up to that much. Nine wins.
type race struct {
	now     racePosition
	earlier []racePosition
}

type racePosition struct {
	at        [2]int
	turn, die int
}

func (r *race) Turn() int                         { return r.now.turn }
func (r *race) AwaitsChance() bool                { return r.now.die == 0 && !r.Result().Over() }
func (*race) Probability(face games.Move) float64 { return float64(2*face-1) / 4 }
func (*race) Promise(games.Move) float64          { return 0 }
func (*race) MoveText(move games.Move) string     { return strconv.Itoa(int(move)) }
func (r *race) String() string                    { return fmt.Sprint(r.now.at[0], r.now.at[1], r.now.turn, r.now.die) }
func (r *race) Diagram() string                   { return r.String() + "\n" }
func (r *race) Undo() {
	r.now, r.earlier = r.earlier[len(r.earlier)-1], r.earlier[:len(r.earlier)-1]
}

func (r *race) Result() games.Result {
	if r.now.at[1-r.now.turn] >= 9 {
		return games.Result{Ending: "home", Value: -1}
	}
	return games.Result{}
}

func (r *race) AppendMoves(moves []games.Move) []games.Move {
	switch {
	case r.Result().Over():
		return moves
	case r.now.die == 1:
		return append(moves, 1)
	}
	return append(moves, 1, 2)
}

func (r *race) Play(move games.Move) {
	if r.earlier = append(r.earlier, r.now); r.now.die == 0 {
		r.now.die = int(move)
		return
	}
	r.now.at[r.now.turn] += int(move)
	r.now.turn, r.now.die = 1-r.now.turn, 0
}

func (r *race) ParseMove(text string) (games.Move, error) {
	for _, move := range r.AppendMoves(nil) {
		if r.MoveText(move) == text {
			return move, nil
		}
	}
	return 0, fmt.Errorf("%q is illegal", text)
}

var raceGame = &games.Game{Name: "race", MoveSpace: 3, Parse: func(text string) (_ games.State, err error) {
	var r race
	if text != "" {
		_, err = fmt.Sscan(text, &r.now.at[0], &r.now.at[1], &r.now.turn, &r.now.die)
	}
	return &r, err
}}

var (
	sign  = 1.0
	spare = true
)

// signed searches the worst moves if sign is negative. Its type cannot be compared.
type signed struct{ _ []int }

func (signed) Urgency(_ *mcts.Parent, child mcts.Child) float64 {
	return sign*child.Mean + 1/(0.01+child.Visits)
}

var program = Program{
	Name:     "own",
	Games:    []*games.Game{raceGame, connect4.Game(), gomoku.Game(), checkers.Game()},
	Params:   []Param{Switch(&spare, "spare", "a technique")},
	Rules:    []Rule{{"signed", signed{}, []Param{Float(&sign, "sign", -1, 1, "which moves are searched")}}},
	Defaults: map[string]string{"memory": "1"},
}

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"own": program.Main}) }

func TestAUsersProgramHasEveryCommand(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command, log := exec.Command("own", args...), new(strings.Builder)
	command.Dir, command.Stderr = dir, log
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, log)
	}
	return string(out)
}

// plies returns each game's moves, and the rolls before them.
func plies(t *testing.T, dir, folder string) (moves, dice map[string]string) {
	rows, err := csv.NewReader(strings.NewReader(run(t, dir, "export", "--format", "plies", folder))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	const id, move, position = 0, 4, 11
	moves, dice = map[string]string{}, map[string]string{}
	for _, row := range rows[1:] {
		moves[row[id]] += row[move] + ","
		dice[row[id]] += row[position][len(row[position])-1:]
	}
	return moves, dice
}

func TestAPairHasTheSameDiceAndASeedRepeatsThem(t *testing.T) {
	t.Parallel()
	const pairs = 12
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "start.txt"), []byte("start"), 0o666); err != nil {
		t.Fatal(err)
	}
	play := func(folder, seed string) (table string, moves, dice map[string]string) {
		table = run(t, dir, "match", "--a-iterations", "1", "--b-iterations", "50", "--games", fmt.Sprint(2*pairs), "--seed", seed, "--out", folder, "start.txt")
		moves, dice = plies(t, dir, folder)
		return table, moves, dice
	}
	table, moves, dice := play("first", "1")
	if !strings.Contains(table, fmt.Sprint(pairs, " starts")) {
		t.Errorf("each fall of the dice is a start of its own:\n%s", table)
	}
	rolls, differing := "", 0
	for pair := 1; pair <= pairs; pair++ {
		a, b := fmt.Sprintf("%04da", pair), fmt.Sprintf("%04db", pair)
		if !strings.HasPrefix(dice[a], dice[b]) && !strings.HasPrefix(dice[b], dice[a]) {
			t.Errorf("pair %d had the dice %s and %s", pair, dice[a], dice[b])
		}
		if rolls += dice[a]; moves[a] != moves[b] {
			differing++
		}
	}
	// That is over three standard errors from the die's 3/4, and a fair die falls short of it.
	if share := float64(strings.Count(rolls, "2")) / float64(len(rolls)); share < 0.63 || share > 0.87 || differing == 0 {
		t.Errorf("the die showed 2 in %.2f of %d rolls, and %d pairs had different moves", share, len(rolls), differing)
	}
	if _, again, _ := play("again", "1"); !cmp.Equal(moves, again) {
		t.Error(cmp.Diff(moves, again))
	}
	if _, _, other := play("other", "2"); cmp.Equal(dice, other) {
		t.Error("another seed gave the same dice")
	}
}

func TestWorkersPlayAUsersGameAndParameters(t *testing.T) {
	t.Parallel()
	server, dir := natstest.Start(t), t.TempDir()
	worker := exec.CommandContext(t.Context(), "own", "worker", "--nats", server.URL())
	if err := worker.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = worker.Wait() })
	sweep := strings.Fields("sweep --set selection=signed --vary sign=-1,1 --games 4 --iterations 20 --out")
	run(t, dir, append(sweep, "here")...)
	run(t, dir, append(sweep, "there", "--nats", server.URL())...)
	here, _ := plies(t, dir, "here")
	if there, _ := plies(t, dir, "there"); len(here) != 8 || !cmp.Equal(here, there) {
		t.Errorf("%d games:\n%s", len(here), cmp.Diff(here, there))
	}
}

func TestAFaultyProgramIsRefusedByItsCause(t *testing.T) {
	with := func(params ...Param) Program { return Program{Games: program.Games, Params: params} }
	for want, p := range map[string]Program{
		"needs one game":                 {},
		`"hw2": its name is taken`:       {Games: []*games.Game{{Name: "hw2"}}},
		`"race": its name is taken`:      {Games: []*games.Game{raceGame, raceGame}},
		"MoveSpace":                      {Games: []*games.Game{{Name: "go"}}},
		"no Parse":                       {Games: []*games.Game{{Name: "go", MoveSpace: 1}}},
		`"My Go": want a name`:           {Games: []*games.Game{{Name: "My Go", MoveSpace: 3, Parse: raceGame.Parse}}},
		`"c": its name is taken`:         with(Float(&sign, "c", 0, 1, "")),
		`"seed": its name is taken`:      with(Int(new(int), "seed", 0, 1, "")),
		`holds "1", which is the defaul`: with(Float(&sign, "x", 2, 3, "")),
		`holds "", which is the default`: with(Choice(new(string), "x", []string{"y"}, "")),
		"is empty":                       with(Param{}),
		`"puct": its name is taken`:      {Games: program.Games, Rules: []Rule{{Name: "puct", Selection: signed{}}}},
		"no Selection":                   {Games: program.Games, Rules: []Rule{{Name: "mine"}}},
		`in Defaults: c cannot be`:       {Games: program.Games, Defaults: map[string]string{"c": "-1"}},
	} {
		if _, _, err := p.prepare(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// forgetful and unfair are a race with a fault each.
type (
	forgetful struct{ *race }
	unfair    struct{ *race }
)

func (f forgetful) Undo()                     { f.race.Undo(); f.now.die = 0 }
func (unfair) Probability(games.Move) float64 { return 0.4 }

func TestTheCheckOfAGameFindsItsFault(t *testing.T) {
	for want, wrap := range map[string]func(*race) games.State{
		"<nil>":         func(r *race) games.State { return r },
		"after Undo":    func(r *race) games.State { return forgetful{r} },
		"add up to 0.8": func(r *race) games.State { return unfair{r} },
	} {
		game := *raceGame
		game.Opening = func(func(int) int) games.State { return wrap(&race{}) }
		if err := gametest.Check(&game); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
