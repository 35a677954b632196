// Package flatmc is the course's baseline: pure Monte-Carlo sampling with no tree.
package flatmc

import (
	"fmt"
	"slices"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

// roundPlayouts is what each legal move gets in one round.
const roundPlayouts = 10

// maxRounds bounds how many rounds run as one batch. The moves' playouts are
// independent, so batching changes only the speed: it keeps the lanes full.
const maxRounds = 100

// Player gives every legal move the same number of playouts, and plays the best mean.
type Player struct {
	generator prng.Generator
	options   engine.Options
	runner    *playout.Runner
	random    *prng.Stream
	results   []playout.Result
}

// New returns a player that is ready for a game.
func New(generator prng.Generator, options engine.Options) *Player {
	p := &Player{generator: generator, options: options, results: make([]playout.Result, maxRounds*roundPlayouts)}
	p.NewGame()
	return p
}

// NewGame restarts the random numbers.
func (p *Player) NewGame() {
	source := p.generator.New(p.options.Seed)
	p.runner, p.random = playout.NewRunner(source), prng.NewStream(source)
}

// Choose returns a move in a game whose side to move has one, and logs it.
// While pieces are face down it flips at random unless it can capture.
func (p *Player) Choose(game *cdc.Game, allowance protocol.Allowance) cdc.Move {
	position := game.Position()
	moves := position.AppendMoves(nil)
	flips := slices.DeleteFunc(slices.Clone(moves), func(m cdc.Move) bool { return !m.IsFlip() })
	canCapture := slices.ContainsFunc(moves, func(m cdc.Move) bool { return position.At(m.To()).FaceUp() })
	if len(flips) > 0 && !canCapture {
		flip := flips[p.random.IntN(len(flips))]
		p.options.Report(engine.Choice{Line: []cdc.Move{flip}, Effort: "playouts 0"})
		return flip
	}
	moves = slices.DeleteFunc(moves, cdc.Move.IsFlip)
	means, each := p.Sample(game, moves, allowance)
	best := slices.Index(means, slices.Max(means))
	p.options.Report(engine.Choice{Line: moves[best : best+1], Value: means[best], Effort: fmt.Sprint("playouts ", each*len(moves))})
	return moves[best]
}

// Sample spends the budget on legal moves that are not flips, in whole rounds.
// It returns each move's mean [playout.Value], and how many playouts each had.
func (p *Player) Sample(game *cdc.Game, moves []cdc.Move, allowance protocol.Allowance) (means []float64, each int) {
	nextBatch := p.schedule(len(moves), allowance)
	starts := startsAfter(game, moves)
	means = make([]float64, len(moves))
	done := 0
	for rounds := nextBatch(done); rounds > 0; rounds = nextBatch(done) {
		results := p.results[:rounds*roundPlayouts]
		for i := range starts {
			p.runner.Run(&starts[i], results)
			for j := range results {
				means[i] -= results[j].Value() // which is the opponent's
			}
		}
		done += rounds
	}
	each = done * roundPlayouts
	for i := range means {
		means[i] /= float64(each)
	}
	return means, each
}

// schedule starts the ply's budget. The function it returns says how many rounds
// to run next, given those done: none when the budget is spent.
func (p *Player) schedule(moves int, allowance protocol.Allowance) func(done int) int {
	if playouts := p.options.Budget.Count(); playouts > 0 {
		total := (playouts-1)/(moves*roundPlayouts) + 1
		return func(done int) int { return min(total-done, maxRounds) }
	}
	began, deadline := time.Now(), time.Now().Add(p.options.Budget.Within(allowance).Time)
	return func(done int) int {
		left := time.Until(deadline)
		if done > 0 && left <= 0 {
			return 0
		}
		// Half of what seems to fit, so that the last batch is a single round.
		fit := float64(done) * left.Seconds() / (time.Since(began) + time.Microsecond).Seconds()
		return int(max(1, min(fit/2, maxRounds)))
	}
}

func startsAfter(game *cdc.Game, moves []cdc.Move) []playout.Start {
	game = game.Clone()
	starts := make([]playout.Start, len(moves))
	for i, move := range moves {
		if err := game.Play(cdc.Ply{Move: move}); err != nil {
			panic("flatmc: " + err.Error())
		}
		starts[i] = playout.NewStart(game)
		game.Undo()
	}
	return starts
}
