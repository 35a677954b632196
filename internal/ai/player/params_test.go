package player

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/param"
	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
)

// otherValue returns a value far from a parameter's own.
func otherValue(p param.Param) string {
	chosen := map[string]string{
		"search": NegaScout, "rave-horizon": "9", "rave-k": "1000", "rave-until": "3", "prune-min": "20", "prune-sigma": "0.001", "expand-visits": "40", "expand-first": "1",
		"temp-cooling": "1", "depth": "2", "batch": "3", "memory": "1", "leaves": "100", "cutoff-plies": "3", "weak-odds": "0", "max-depth": "1", "hash-kb": "1",
		"flip-cost": "1", "flip-depth": "1", "c": "3", "caution": "100", "hope-skill": "50", "hope-weight": "0.3", "reply-playouts": "0",
	}
	switch {
	case chosen[p.Name] != "":
		return chosen[p.Name]
	case p.Choices != nil:
		return p.Choices[(slices.Index(p.Choices, p.String())+1)%len(p.Choices)]
	}
	return "0.9"
}

// occasion has the flags under which a parameter that seldom matters does so at once.
var occasion = map[string]string{"memory": " --expand-visits 1 --batch 1 --playouts 12000", "expand-first": " --expand-growth 0"}

// trace is all that can be seen of some plies of a game.
func trace(t *testing.T, args string, game *cdc.Game) string {
	var log strings.Builder
	player := newPlayer(t, &log, args)
	for game = game.Clone(); game.Len() < 3 && game.Ending() == cdc.Unfinished; {
		playOn(t, player, game, deal.Random(1))
		if tree, grown := player.searchers[MCTS].(*treeSearcher); grown && tree.last != nil {
			for _, child := range tree.tree.Root().Children() {
				fmt.Fprintln(&log, child.Candidate)
			}
			if game.Len() == 1 { // the same side's next ply is the first that keeps a tree
				playOn(t, newPlayer(t, &log, "--preset classic --playouts 8"), game, deal.Random(1))
			}
		}
	}
	return log.String()
}

// Its declaration says whether a parameter has an effect, and a study refuses one that has none.
func TestAParameterChangesSomeSearchExactlyIfItIsDeclaredTo(t *testing.T) {
	faceUp := []*cdc.Game{
		gameFrom(t, "-g-p/M--r/-P-c/n-G-/--R-/p--N/-C-m/K--P r", cdc.HW2, ""),
		gameFrom(t, "----/----/----/----/-G--/---P/m---/--P- r", cdc.HW2, ""),
		gameFrom(t, "----/----/----/----/----/-G--/---P/m-PP r", cdc.HW2, ""),
		gameFrom(t, "---m/----/----/----/----/----/----/GG-- r", cdc.HW2, ""),
		gameFrom(t, "---K/--GG/--MM/----/----/----/----/R--n b", cdc.HW2, ""),
	}
	faceDown := []*cdc.Game{cdc.NewGame(deal.Covered(1, deal.Random(1), 8), cdc.HW2)}
	for _, c := range []trial{
		{DefaultPreset, "", 3000, faceUp}, {"classic", "", 3000, faceUp}, {DefaultPreset, "", 3000, faceDown},
		{DefaultPreset, "selection ucb1 expansion off rave off", 2000, faceUp[:2]},
	} {
		t.Run(fmt.Sprint(c.preset, " ", c.set, " ", c.playouts), c.run)
	}
}

// trial tries every parameter under a preset, with some set otherwise.
type trial struct {
	preset, set string
	playouts    int
	starts      []*cdc.Game
}

func (c trial) run(t *testing.T) {
	t.Parallel()
	settings, _ := Preset(c.preset)
	whole, args := c.starts[0].Position().Bitboard(cdc.FaceDown) != 0, fmt.Sprint("--rules hw2 --hash-kb 256 --preset ", c.preset, " --playouts ", c.playouts)
	params := settings.ParamsIn(Games{FaceUp: !whole, FaceDown: whole, OwnReferee: true, Budget: protocol.Budget{Playouts: c.playouts}})
	for pair := range slices.Chunk(strings.Fields(c.set), 2) {
		if args += " --" + pair[0] + " " + pair[1]; params.Set(pair[0], pair[1]) != nil {
			t.Fatal(pair)
		}
	}
	var unchanged []string
	for _, game := range c.starts {
		unchanged = append(unchanged, trace(t, args, game))
	}
	for _, p := range params {
		change, idle := " --"+p.Name+" "+otherValue(p), p.WhyIdle() != ""
		if p.Name == "search" && (whole || idle) {
			change = " --search " + MCTS
		}
		// No trace of these three repeats, so they have tests of their own. Changed settings are here for what they make idle.
		if !idle && (slices.Contains([]string{"threads", "ponder", "pacing"}, p.Name) || c.set != "" || whole && p.Name == "tables") {
			continue
		}
		args, unchanged := args, unchanged
		if more := occasion[p.Name]; more != "" && !idle {
			args += more
			unchanged = []string{trace(t, args, c.starts[0])}
		}
		if changes := c.differs(t, args+change, unchanged); changes == idle {
			t.Errorf("%s changes a search: %v, but its declaration says %q", change, changes, p.WhyIdle())
		}
	}
}

func (c trial) differs(t *testing.T, args string, traces []string) bool {
	for i, other := range traces {
		if trace(t, args, c.starts[i]) != other {
			return true
		}
	}
	return false
}

func TestPacingIsDeclaredToNeedAGameClock(t *testing.T) {
	settings, _ := Preset(DefaultPreset)
	for games, idle := range map[Games]bool{
		{FaceUp: true, Budget: protocol.Budget{Time: time.Second}}:               true,
		{FaceUp: true, GameClock: true, Budget: protocol.Budget{Iterations: 10}}: true,
		{FaceUp: true, GameClock: true}:                                          false,
	} {
		if p, _ := settings.ParamsIn(games).Lookup("pacing"); (p.WhyIdle() != "") != idle {
			t.Errorf("%+v: %q", games, p.WhyIdle())
		}
	}
}
