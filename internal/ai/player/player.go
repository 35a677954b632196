// Package player is the agent: it joins the two searches to Chinese Dark Chess.
package player

import (
	"runtime"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/memory"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// Player chooses moves by Monte-Carlo tree search or by NegaScout.
type Player struct {
	settings  Settings
	options   engine.Options
	generator prng.Generator
	kind      gameKind
	opponent  opponentModel
	// budget is the latest ply's, and ownPly the one that the tree was grown for.
	budget protocol.Budget
	ownPly int
	pacer  protocol.Pacer

	// knowledge and guided are nil without the evaluation.
	knowledge *knowledge
	treeGame  treeGame // its game is the one last searched, or nil
	guided    *guidedGame
	helpers   []helper

	// A search reserves much memory, so it is nil until it is likely to be needed.
	tree  *mcts.Search[cdc.Move]
	scout *negascout.Search
}

// gameKind is what the first ply of a game showed it to be.
type gameKind uint8

const (
	notBegun gameKind = iota
	homework          // every piece was face up
	wholeGame
)

// New returns a player that is ready for a game.
func New(settings Settings, options engine.Options) (*Player, error) {
	generator, err := prng.Lookup(settings.Generator)
	if err != nil {
		return nil, err
	}
	if err := settings.Check(); err != nil {
		return nil, err
	}
	p := &Player{settings: settings, options: options, generator: generator}
	if settings.SearchFor(options.Platform2016) == MCTS { // too little memory should show before the game
		p.plantTree()
	}
	if settings.Knowledge.Evaluation {
		if p.knowledge, err = loadKnowledge(settings.Knowledge, options.Log); err != nil {
			return nil, err
		}
		p.guided = newGuidedGame(&p.treeGame, settings.Knowledge, p.knowledge.state)
	}
	p.hireHelpers()
	if settings.SearchFor(options.Platform2016) == NegaScout { // while no clock runs
		p.hireScout()
	}
	p.NewGame()
	return p, nil
}

// NewGame forgets the last game and restarts the random numbers.
func (p *Player) NewGame() {
	source := p.generator.New(p.options.Seed)
	p.kind, p.opponent = notBegun, opponentModel{p.settings.Knowledge.WeakOdds}
	p.pacer = protocol.Pacer{Now: time.Now}
	p.treeGame = treeGame{random: prng.NewStream(source), runner: playout.NewRunner(source), wary: !p.options.RulesKnown, worth: baselineWorth}
	if p.knowledge != nil {
		p.knowledge.newGame()
		p.treeGame.worth = p.guided.pointsWorth
		p.guided.tactics.Clear()
	}
	if p.scout != nil {
		p.scout.Clear()
	}
	for i := range p.helpers {
		p.helpers[i].newGame(p.generator.New(prng.Derive(p.options.Seed, uint64(i))))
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
	p.noteKind(game)
	if allowance = p.pace(game, allowance); p.settings.SearchFor(p.kind == wholeGame) == NegaScout {
		return p.chooseByNegaScout(game, allowance)
	}
	result, err := p.searchTree(game, allowance, true)
	if err != nil {
		panic("player: " + err.Error())
	}
	p.options.Report(result.Candidates[0].Value, result.Playouts, result.Line)
	return result.Line[0]
}

func (p *Player) hireScout() {
	config := p.settings.NegaScout
	config.TableKB = int(memory.Grantable(int64(config.TableKB)<<10, "the hash table", p.options.Log) >> 10)
	config.Premap = !p.options.Platform2016 // there a process may live for one hurried ply
	p.scout = negascout.New(p.knowledge.state, config)
	for _, h := range p.helpers {
		p.scout.AddThread(h.guided.state)
	}
}

func (p *Player) chooseByNegaScout(game *cdc.Game, allowance protocol.Allowance) cdc.Move {
	enough := p.startPly(game, allowance)
	moves, won := p.consultTables(game, allowance)
	if p.scout == nil {
		p.hireScout()
	}
	p.scout.Begin(p.goal(game))
	choice := p.scout.Choose(negascout.Limits{
		Depth: p.settings.MaxDepth, Moves: moves, Interruptible: true, Alone: p.isHurried(), Deepened: p.watchDepths(allowance),
		Enough: func(nodes int) bool {
			return enough(nodes/nodesPerPlayout) || won && nodes >= playoutsWhenWon*nodesPerPlayout
		},
	})
	p.options.ReportDepth(valueOf(choice.Score), p.scout.Nodes(), choice.Depth, p.scout.Line(choice.Move))
	return choice.Move
}

func (p *Player) noteKind(game *cdc.Game) {
	if p.kind == notBegun {
		if p.kind = homework; p.options.Platform2016 || game.Position().Bitboard(cdc.FaceDown) != 0 {
			p.kind = wholeGame
		}
	}
}

func (p *Player) goal(game *cdc.Game) negascout.Goal {
	draw := p.settings.Knowledge.DrawPoints
	if p.kind == wholeGame {
		draw = p.settings.Knowledge.WholeGameDrawPoints
	}
	return negascout.Goal{Side: gamestate.Mover(game.Position()), DrawPoints: float32(draw)}
}

const (
	// nodesPerPlayout positions of NegaScout take about as long as a whole random
	// game, so a budget of playouts charges them as one. It then buys about the
	// same time under any settings.
	nodesPerPlayout = 6
	// playoutsWhenWon are enough to choose among moves that the tables say all win.
	playoutsWhenWon = 10_000
)

// startPly starts the budget, and returns the test for whether some work, in playouts, spends it.
func (p *Player) startPly(game *cdc.Game, allowance protocol.Allowance) func(work int) bool {
	p.noteKind(game)
	p.budget = p.options.Budget.Within(allowance)
	if isForced(game) {
		return func(int) bool { return true }
	}
	if p.isPaced(allowance) {
		return func(int) bool { return p.pacer.IsLate() }
	}
	return p.options.StartPly(allowance)
}

// consultTables puts the state at the game's position. It returns the moves that
// are worth searching, or nil for all, and whether the tables say that they win.
func (p *Player) consultTables(game *cdc.Game, allowance protocol.Allowance) (moves []cdc.Move, won bool) {
	p.knowledge.begin(game)
	if !isForced(game) {
		p.knowledge.prepareTables(p.options.Budget, allowance)
	}
	return p.knowledge.keepingMoves(game)
}

func isForced(game *cdc.Game) bool { return len(game.Position().AppendMoves(nil)) == 1 }
