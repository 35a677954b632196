package cdc

import (
	"fmt"
	"math/bits"
	"slices"
)

// Game is a start position and the plies played from it.
type Game struct {
	rules Rules
	// states[i] is the state after i plies.
	states []state
}

type state struct {
	position Position
	ply      Ply // the ply that led here
	// quiet counts the quiet plies since the last capture or flip, and sinceCapture those since the last capture.
	quiet, sinceCapture int32
}

// NewGame starts a game.
func NewGame(start Position, rules Rules) *Game {
	return &Game{rules: rules, states: []state{{position: start}}}
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game { return &Game{rules: g.rules, states: slices.Clone(g.states)} }

// Rules returns the game's draw rules.
func (g *Game) Rules() Rules { return g.rules }

// SetRules changes the draw rules. The plies played so far count under the new ones.
func (g *Game) SetRules(rules Rules) { g.rules = rules }

// Len returns the number of plies played.
func (g *Game) Len() int { return len(g.states) - 1 }

// Ply returns ply i, counted from zero.
func (g *Game) Ply(i int) Ply { return g.states[i+1].ply }

// PositionAt returns the position after i plies.
func (g *Game) PositionAt(i int) Position { return g.states[i].position }

// Position returns the current position.
func (g *Game) Position() Position { return g.now().position }

// Quiet returns the number of plies that count towards [Rules.QuietLimit]. They are
// those since the last capture or flip, unless [Rules.FlipRestartsCount] is false.
func (g *Game) Quiet() int {
	if g.rules.FlipRestartsCount() {
		return int(g.now().quiet)
	}
	return int(g.now().sinceCapture)
}

// PlayedFaceDown reports whether this is a game with face-down pieces, though all may be
// face up by now. It is not if its history begins with 32 flips, which is how a face-up board is set up.
func (g *Game) PlayedFaceDown() bool {
	covered := bits.OnesCount32(g.PositionAt(0).Bitboard(FaceDown))
	if covered < NumSquares {
		return covered > 0
	}
	return g.Len() < NumSquares || g.PositionAt(NumSquares).Bitboard(FaceDown) != 0
}

// Play plays a ply, or says why it is illegal. It plays on past a draw, since
// a referee with other rules may do so: ask [Game.Ending] when to stop.
func (g *Game) Play(ply Ply) error {
	now := g.now()
	if err := now.position.Check(ply); err != nil {
		return fmt.Errorf("illegal ply %v: %w", ply, err)
	}
	if !ply.Move.IsFlip() {
		ply.Revealed = 0 // so that equal plies compare equal
	}
	next := state{position: now.position.After(ply), ply: ply}
	switch now.position.squares[ply.Move.To()] {
	case Empty:
		next.quiet, next.sinceCapture = now.quiet+1, now.sinceCapture+1
	case FaceDown:
		next.sinceCapture = now.sinceCapture
	}
	g.states = append(g.states, next)
	return nil
}

// Undo takes the last ply back, if there is one.
func (g *Game) Undo() { g.states = g.states[:max(1, g.Len())] }

// Ending says whether, and why, the last ply ended the game.
func (g *Game) Ending() Ending {
	rules, stalled := g.rules.base(), g.Quiet() >= g.rules.QuietLimit()
	switch {
	case stalled && rules.DrawComesFirst():
		return QuietLimit
	case !g.now().position.CanMove(), rules == NTU2025 && g.loser() != NoColor:
		return NoMove
	case stalled:
		return QuietLimit
	case (rules == HW2 || rules == Olympiad || rules == NTU2025) && g.OccursTooOften(),
		rules == Server2021 && g.cycleBefore(g.Len()) > 0,
		rules == Final2016 && g.resumesCycle():
		return Repetition
	}
	return Unfinished
}

// Winner returns the side that has won, or [NoColor] if neither has.
func (g *Game) Winner() Color {
	if g.Ending() == NoMove {
		return g.loser().Opponent()
	}
	return NoColor
}

// loser returns the side that has lost a game which ends in [NoMove]. Under
// [NTU2025] it is [NoColor] while both sides have a move.
func (g *Game) loser() Color {
	position := &g.now().position
	switch {
	case g.rules.base() != NTU2025:
		return position.turn
	case !position.WithTurn(Black).CanMove():
		return Black
	case !position.WithTurn(Red).CanMove():
		return Red
	}
	return NoColor
}

// Score returns a side's points, as [Rules.Score] gives them, if the game
// stops here.
func (g *Game) Score(side Color) float64 { return g.rules.Score(g.now().position, side, g.Winner()) }

// Occurrences returns how often the current position has occurred, now included.
func (g *Game) Occurrences() int {
	now, count := &g.now().position, 1
	for i := g.Len() - 2; i >= g.Len()-g.Quiet(); i -= 2 {
		if then := &g.states[i].position; then.board.Sides == now.board.Sides && then.board.Kinds == now.board.Kinds {
			count++
		}
	}
	return count
}

// OccursTooOften reports whether the current position has occurred [Rules.Repetitions]
// times. That draws if the rule set counts positions, and under any other it soon can.
func (g *Game) OccursTooOften() bool {
	times := g.rules.Repetitions()
	return times > 0 && g.Occurrences() >= times
}

// cycleBefore returns the length of the shortest quiet run that was played
// [Rules.Repetitions] times in a row up to ply last, or zero.
func (g *Game) cycleBefore(last int) int {
	rounds := g.rules.Repetitions()
	for period := 4; rounds*period <= int(g.states[last].quiet); period += 2 {
		matched, needed := 0, (rounds-1)*period
		for matched < needed && g.states[last-matched].ply == g.states[last-matched-period].ply {
			matched++
		}
		if matched == needed {
			return period
		}
	}
	return 0
}

func (g *Game) resumesCycle() bool {
	if g.Quiet() == 0 {
		return false
	}
	period := g.cycleBefore(g.Len() - 1)
	return period > 0 && g.now().ply == g.states[g.Len()-period].ply
}

func (g *Game) now() *state { return &g.states[len(g.states)-1] }
