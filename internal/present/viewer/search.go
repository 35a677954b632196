package viewer

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/flatmc"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

// search reads a request for a search, and runs it when its turn has come.
func search[T any](s *server, r *http.Request, run func(gameRequest, *cdc.Game, engine.Options) (T, error)) (none T, err error) {
	request, game, err := readGame(r)
	if err != nil {
		return none, err
	}
	if most := int(maxSearchTime.Milliseconds()); request.Milliseconds < 1 || request.Milliseconds > most {
		return none, fmt.Errorf("a search takes from 1 to %d milliseconds, not %d", most, request.Milliseconds)
	}
	if err := checkOpen(game); err != nil {
		return none, err
	}
	end, err := s.beginSearch(r)
	if err != nil {
		return none, err
	}
	defer end()
	options := engine.DefaultOptions()
	options.Budget.Time, options.Cancel = time.Duration(request.Milliseconds)*time.Millisecond, r.Context().Done()
	options.Seed, options.Rules, options.RulesKnown = s.nextSeed(), game.Rules(), true
	return run(request, game, options)
}

// newAgent returns the default agent as it would be in the middle of a game.
func newAgent(game *cdc.Game, options engine.Options) (*player.Player, error) {
	settings, err := player.Preset(player.DefaultPreset)
	if err != nil {
		return nil, err
	}
	// It sees one ply, which is too little to judge its opponent by.
	settings.MemoryMB, settings.Knowledge.Hope = treeMegabytes, false
	if game.PositionAt(0).Bitboard(cdc.FaceDown) != 0 {
		settings.Algorithm, settings.Knowledge.DrawPoints = player.NegaScout, settings.Knowledge.WholeGameDrawPoints
	}
	return player.New(settings, options)
}

// reply has an engine play the next ply.
func (s *server) reply(r *http.Request) (gameView, error) {
	return search(s, r, func(request gameRequest, game *cdc.Game, options engine.Options) (gameView, error) {
		var opponent protocol.Player
		generator, err := prng.Lookup(prng.Default)
		switch request.Engine {
		case "agent":
			opponent, err = newAgent(game, options)
		case "baseline":
			opponent = flatmc.New(generator, options)
		default:
			err = errors.New(`the engine must be "agent" or "baseline"`)
		}
		if err != nil {
			return gameView{}, err
		}
		return s.play(game, opponent.Choose(game, protocol.Allowance{}))
	})
}

type analysis struct {
	Moves    []moveView `json:"moves"`
	Line     []string   `json:"line"`
	Playouts int        `json:"playouts"`
	Verdict  string     `json:"verdict"`
}

type moveView struct {
	Move       string  `json:"move"`
	Visits     int64   `json:"visits"`
	Value      float64 `json:"value"`
	Mean       float64 `json:"mean"`
	RAVE       float64 `json:"rave"`
	RAVEVisits int64   `json:"raveVisits"`
	Prior      float64 `json:"prior"`
	State      string  `json:"state"`
}

func (s *server) analyse(r *http.Request) (analysis, error) {
	return search(s, r, func(_ gameRequest, game *cdc.Game, options engine.Options) (analysis, error) {
		agent, err := newAgent(game, options)
		if err != nil {
			return analysis{}, err
		}
		result, err := agent.Analyze(game, protocol.Allowance{})
		found := analysis{Line: texts(result.Line), Playouts: result.Playouts, Verdict: s.endings.verdict(r.Context(), game)}
		for _, c := range result.Candidates {
			found.Moves = append(found.Moves, moveView{c.Move.String(), c.Visits, c.Value, c.Mean, c.AMAFMean, c.AMAFVisits, c.Prior, c.State()})
		}
		return found, err
	})
}
