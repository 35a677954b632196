// Package player is the agent: it joins the two searches to Chinese Dark Chess.
//
// For each ply, player.go decides a [task], with its budget, and hands it to a searcher: the
// tree search of tree.go, or NegaScout in scout.go.
package player

import (
	"fmt"
	"runtime"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/opponent"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

// Player chooses moves by Monte-Carlo tree search or by NegaScout.
type Player struct {
	settings  Settings
	options   engine.Options
	generator prng.Generator
	pacer     protocol.Pacer
	// wholeGame is set if the game was being played face down at the player's first ply.
	wholeGame bool
	// last is the latest ply's task. It has no game before the first.
	last task

	// knowledge is nil without the evaluation, and opponent without hope.
	knowledge *knowledge
	opponent  *opponent.Test
	// A searcher reserves much memory, so it is made only when it is likely to be needed.
	searchers map[string]searcher
}

// task is one search.
type task struct {
	game *cdc.Game
	// goal says whose points count. That is the side to move, except in pondering.
	goal negascout.Goal
	// weak is the side that hope's networks take for the baseline, or [cdc.NoColor], and trust is how far its moves are predicted.
	weak  cdc.Color
	trust float64
	// moves, unless nil, are the only ones worth searching.
	moves  []cdc.Move
	budget budget
}

// A searcher lasts from ply to ply. The knowledge's state is at the position of its task.
type searcher interface {
	newGame()
	search(t *task) engine.Choice
}

// cores is read before an engine limits itself to one.
var cores = runtime.GOMAXPROCS(0)

// New returns a player that is ready for a game.
func New(settings Settings, options engine.Options) (p *Player, err error) {
	if settings.Threads > cores { // a thread that waits for a core holds up the reply
		fmt.Fprintf(options.Log, "warning: --threads %d is cut to %d, the number of cores\n", settings.Threads, cores)
		settings.Threads = cores
	}
	p = &Player{settings: settings, options: options, searchers: map[string]searcher{}}
	if p.generator, err = prng.Lookup(settings.Generator); err != nil {
		return nil, err
	}
	if err := settings.Check(); err != nil {
		return nil, err
	}
	if settings.Knowledge.Evaluation {
		if p.knowledge, err = loadKnowledge(settings.Knowledge, options.Platform2016, options.Log); err != nil {
			return nil, err
		}
		if settings.Knowledge.Hope {
			p.opponent = opponent.New(p.knowledge.networks[0], p.knowledge.predictor)
		}
	}
	p.NewGame()
	p.searcher(settings.SearchFor(options.Platform2016)) // while no clock runs, and so that too little memory shows before the game
	return p, nil
}

func (p *Player) searcher(algorithm string) searcher {
	switch {
	case p.searchers[algorithm] != nil:
	case algorithm == NegaScout:
		p.searchers[algorithm] = newScoutSearcher(&p.settings, p.options, p.knowledge)
	default:
		p.searchers[algorithm] = newTreeSearcher(&p.settings, p.options, p.knowledge, p.generator)
	}
	return p.searchers[algorithm]
}

// NewGame forgets the last game and restarts the random numbers.
func (p *Player) NewGame() {
	p.last, p.pacer = task{weak: cdc.NoColor}, protocol.Pacer{Now: time.Now}
	if p.knowledge != nil {
		p.knowledge.newGame()
	}
	if p.opponent != nil {
		p.opponent.NewGame(p.settings.Knowledge.WeakOdds, p.generator.New(^p.options.Seed))
	}
	for _, s := range p.searchers {
		s.newGame()
	}
	// Left to itself, the collector waits until the garbage of past games is as large as the tree.
	runtime.GC()
}

// Edition names the files that the player plays by, since they change its moves
// as another version would. It is empty if there are none.
func (p *Player) Edition() string {
	if p.knowledge == nil {
		return ""
	}
	return p.knowledge.edition
}

// KeepsOwnRules reports whether a server's draw rules are to be acknowledged and ignored.
func (p *Player) KeepsOwnRules() bool { return !p.settings.ServerRules }

// Choose returns a move in a game whose side to move has one, and logs it.
func (p *Player) Choose(game *cdc.Game, allowance protocol.Allowance) cdc.Move {
	t := p.beginPly(game, allowance)
	algorithm := p.settings.SearchFor(p.wholeGame)
	if algorithm == MCTS && p.mayHope() {
		t.budget.charged = p.opponent.Watch(game, t.budget.plyWork, t.budget.isLate)
		if p.considerHope(t); t.weak != cdc.NoColor {
			t.budget.ifDecided = max(workWhenWon, t.budget.plyWork/decidedShare)
		}
	}
	p.knowledge.consultTables(t)
	choice := p.searcher(algorithm).search(t)
	p.options.Report(choice)
	return choice.Line[0]
}

// Analyze runs the tree search, and does not take the game's last move for its opponent's.
// It has no opponent, so it expects good play, unless the user has given the odds of the baseline.
func (p *Player) Analyze(game *cdc.Game, allowance protocol.Allowance) (Analysis, error) {
	t := p.beginPly(game, allowance)
	if p.mayHope() && p.settings.Knowledge.OddsGiven {
		p.considerHope(t)
	}
	p.knowledge.consultTables(t)
	return p.searcher(MCTS).(*treeSearcher).analyze(t)
}

// Ponders reports whether the player thinks in the opponent's time.
func (p *Player) Ponders() bool { return p.settings.Ponder }

// Ponder searches the opponent's position for the player's own points, since a flip leaves no
// one position to expect. The next ply finds the work in the tree or the hash table.
func (p *Player) Ponder(game *cdc.Game, cancel <-chan struct{}) {
	// The next ply must first sort out all that has been grown, and on a short clock has time for only so much.
	const percentOfLastPly = 400
	t := task{game: game, goal: p.last.goal, weak: p.last.weak, trust: p.last.trust, budget: startBudget(p.last.budget.Share(percentOfLastPly), cancel)}
	if t.goal.Side, t.budget.plyWork = game.Position().Turn().Opponent(), p.last.budget.plyWork; p.knowledge != nil {
		p.knowledge.begin(&t)
	}
	p.searcher(p.settings.SearchFor(p.wholeGame)).search(&t)
}

func (p *Player) beginPly(game *cdc.Game, allowance protocol.Allowance) *task {
	if p.last.game == nil {
		p.wholeGame = p.options.Platform2016 || game.PlayedFaceDown()
		p.knowledge.chooseWeights(p.wholeGame)
	}
	draw := p.settings.Knowledge.DrawPoints
	if p.wholeGame {
		draw = p.settings.Knowledge.WholeGameDrawPoints
	} else if scored, _ := game.Rules().Points(); scored != cdc.DrawPoints && !p.settings.Knowledge.DrawGiven {
		draw = scored
	}
	p.last = task{game: game, weak: cdc.NoColor, goal: negascout.Goal{Side: gamestate.Mover(game.Position()), DrawPoints: float32(draw)}, budget: p.budgetFor(game, allowance)}
	return &p.last
}

func (p *Player) mayHope() bool {
	return p.opponent != nil && !p.wholeGame && p.last.game.Position().Bitboard(cdc.FaceDown) == 0
}

// considerHope has a task play against the baseline, if that is what the opponent seems to be.
func (p *Player) considerHope(t *task) {
	switch k := p.knowledge; {
	case !p.opponent.IsWeak():
	case k.format1 != nil:
		t.goal.Corrector = k.format1
	case k.judgesByHope:
		t.trust, t.weak = p.settings.Knowledge.HopeWeight, t.goal.Side.Opponent()
		t.goal.Corrector = hope.Skill(p.settings.Knowledge.HopeSkill)
	default:
		t.trust = p.settings.Knowledge.HopeWeight
	}
}
