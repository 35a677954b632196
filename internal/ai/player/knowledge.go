package player

import (
	"fmt"
	"hash/crc32"
	"io"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
)

// knowledge is what both searches share: a game state with the evaluation and the tables.
type knowledge struct {
	state   *gamestate.State
	network *eval.Evaluator // the state's
	weights *eval.Weights
	tables  *endgame.Tables // or nil
	hope    hope.Hope
	edition string
}

func loadKnowledge(settings Knowledge, log io.Writer) (*knowledge, error) {
	weights, err := eval.Load(settings.Weights)
	if err != nil {
		return nil, err
	}
	k := &knowledge{weights: weights, hope: hope.Hope{Weight: float32(settings.HopeWeight)}}
	if settings.Weights != "" {
		k.edition = fmt.Sprintf("+weights.%08x", weights.Checksum())
	}
	if k.hope.Model, err = hope.Load(settings.HopeModel); err != nil {
		return nil, err
	}
	if settings.HopeModel != "" {
		k.edition += fmt.Sprintf("+hope.%08x", crc32.ChecksumIEEE(fmt.Append(nil, *k.hope.Model)))
	}
	if settings.Tables {
		if digest, found := endgame.Digest(settings.TablesFolder); found {
			k.edition += fmt.Sprintf("+tables.%08x", digest)
		}
		k.tables = endgame.New(settings.TablesFolder, func(err error) { fmt.Fprintln(log, "warning:", err) })
	}
	k.network = eval.New(weights)
	k.state = gamestate.New(k.network, k.tables)
	return k, nil
}

// newState returns one for a further thread, which copies the first, tables and all, before it searches.
func (k *knowledge) newState() *gamestate.State { return gamestate.New(eval.New(k.weights), nil) }

func (k *knowledge) newGame() {
	if k.tables != nil {
		k.tables.Clear()
	}
}

// begin puts the state at a game's position, and the tables under its rules, which a server may set at any time.
func (k *knowledge) begin(game *cdc.Game) {
	if k.tables != nil {
		k.tables.Follow(game.Rules())
	}
	k.state.Begin(game)
}
