package player

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/learned"
)

// knowledge is what both searches share: a game state with the evaluation and the tables.
type knowledge struct {
	state *gamestate.State
	// networks has an evaluator for each thread. The first is the state's.
	networks []*eval.Evaluator
	// weights are in use. They are one of the other two, which are for games that begin so.
	weights, faceUp, faceDown *eval.Weights
	tables                    *endgame.Tables // or nil
	edition                   string

	// These may be nil without hope, and format1 is unless the user's model is of that format.
	model     *hope.Model
	format1   *hope.Format1
	predictor *hope.Predictor
	// judgesByHope is unset where the model only predicts moves, since the user has chosen other weights to judge by.
	judgesByHope bool
}

// The viewer makes a player for each request, so the players of a process share the bundled files.
var (
	longTrainedWeights = sync.OnceValues(func() (*eval.Weights, error) { return eval.Load("") })
	learnedWeights     = sync.OnceValues(learned.Weights)
	learnedHope        = sync.OnceValues(learned.Hope)
)

func loadKnowledge(settings Knowledge, wholeGame bool, log io.Writer) (*knowledge, error) {
	k := new(knowledge)
	if err := k.loadWeights(settings); err != nil {
		return nil, err
	}
	if err := k.loadHope(settings); err != nil {
		return nil, err
	}
	if settings.Tables {
		if digest, found := endgame.Digest(settings.TablesFolder); found {
			k.edition += fmt.Sprintf("+tables.%08x", digest)
		}
		k.tables = endgame.New(settings.TablesFolder, func(err error) { fmt.Fprintln(log, "warning:", err) })
	}
	k.chooseWeights(wholeGame)
	k.state, k.predictor = gamestate.New(k.newEvaluator(), k.tables), k.newPredictor()
	return k, nil
}

func (k *knowledge) loadWeights(settings Knowledge) (err error) {
	if settings.Weights != "" {
		if k.faceDown, err = eval.Load(settings.Weights); err == nil {
			k.faceUp, k.edition = k.faceDown, fmt.Sprintf("+weights.%08x", k.faceDown.Checksum())
		}
		return err
	}
	if k.faceDown, err = longTrainedWeights(); settings.LongTrained || err != nil && !errors.Is(err, eval.ErrNotBundled) {
		k.faceUp = k.faceDown
		return err
	}
	k.faceUp, err = learnedWeights()
	k.faceDown = cmp.Or(k.faceDown, k.faceUp) // the homework's zip has no others
	return err
}

func (k *knowledge) loadHope(settings Knowledge) (err error) {
	if settings.HopeModel != "" {
		if k.model, k.format1, err = hope.Load(settings.HopeModel); err != nil {
			return err
		}
		if k.format1 != nil {
			k.format1.Weight = float32(settings.HopeWeight)
			k.edition += fmt.Sprintf("+hope.%08x", crc32.ChecksumIEEE(fmt.Append(nil, k.format1.Heads)))
		} else {
			k.edition += fmt.Sprintf("+hope.%08x", eval.ChecksumOf(k.model.Encode()))
		}
	}
	if k.model == nil && settings.Hope {
		k.model, err = learnedHope()
	}
	k.judgesByHope = settings.Hope && (settings.Weights == "" || settings.HopeModel != "")
	return err
}

// chooseWeights takes those for a game that begins face down, or for one that does not. k may be nil.
func (k *knowledge) chooseWeights(wholeGame bool) {
	if k == nil {
		return
	}
	wanted := k.faceUp
	if wholeGame {
		wanted = k.faceDown
	}
	for i := 0; wanted != k.weights && i < len(k.networks); i++ {
		k.networks[i].Load(wanted)
	}
	k.weights = wanted
}

func (k *knowledge) newEvaluator() *eval.Evaluator {
	evaluator := eval.New(k.weights)
	if k.judgesByHope && k.model != nil {
		evaluator.LoadHope(&k.model.Points, &k.model.Policy)
	}
	k.networks = append(k.networks, evaluator)
	return evaluator
}

func (k *knowledge) newPredictor() *hope.Predictor {
	if k.model == nil {
		return nil
	}
	return hope.NewPredictor(&k.model.Playouts)
}

// newState returns one for a further thread, which copies the first, tables and all, before it searches.
func (k *knowledge) newState() *gamestate.State { return gamestate.New(k.newEvaluator(), nil) }

func (k *knowledge) newGame() {
	if k.tables != nil {
		k.tables.Clear()
	}
}

// begin puts the state at a task's position, and the tables under its rules, which a server may set at any time.
func (k *knowledge) begin(t *task) {
	if k.tables != nil {
		k.tables.Follow(t.game.Rules())
	}
	k.state.BeginAgainst(t.game, t.weak)
}
