package protocol

import (
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
)

// pacedSide is a side of a game on a fake clock.
type pacedSide struct {
	Pacer
	now         time.Time
	whole, left time.Duration
	game        *cdc.Game
	limit       time.Duration
}

func newPacedSide(whole time.Duration) *pacedSide {
	s := &pacedSide{whole: whole, left: whole, game: cdc.NewGame(deal.Covered(1, deal.Random(1), 20), cdc.Olympiad)}
	s.Now = func() time.Time { return s.now }
	return s
}

// A fakeSearch gives the best move and its value after each stage.
type fakeSearch func(stage int) (cdc.Move, float64)

func calm(int) (cdc.Move, float64)           { return 1, 0 }
func rising(stage int) (cdc.Move, float64)   { return 1, float64(stage) / 30 }
func falling(stage int) (cdc.Move, float64)  { return 1, -float64(stage) / 30 }
func wavering(stage int) (cdc.Move, float64) { return cdc.Move(stage), 0 }
func panicked(stage int) (cdc.Move, float64) { return cdc.Move(stage), -float64(stage) / 30 }

// think plays a ply, after some other work, and returns how long it took. The referee adds the lag.
func (s *pacedSide) think(search fakeSearch, before, lag time.Duration) time.Duration {
	began := s.now
	tick := max(1, s.Start(s.game, GameClock.Allowance(s.whole, s.left, s.game), s.limit)/500)
	s.now = s.now.Add(before)
	for ticks, stage, next := 0, 0, 1; !s.IsLate(); ticks++ {
		if ticks == next {
			if best, value := search(stage); s.IsSettled(best, value, 1) {
				break
			}
			stage, next = stage+1, next+1+next/2
		}
		s.now = s.now.Add(tick)
	}
	s.left -= s.now.Sub(began) + lag
	return s.now.Sub(began)
}

func firstPly(search fakeSearch) time.Duration { return newPacedSide(time.Minute).think(search, 0, 0) }

func TestAChangeOfMindOrAFallingValueGetsMoreTime(t *testing.T) {
	changesEarly := func(stage int) (cdc.Move, float64) { return cdc.Move(min(stage, 2)), 0 }
	base, share := firstPly(calm), time.Minute/pliesAhead
	if base > share/2 || firstPly(rising) != base || firstPly(changesEarly) != base {
		t.Errorf("calm %v, rising %v, with an early change %v", base, firstPly(rising), firstPly(changesEarly))
	}
	if fall, change := firstPly(falling), firstPly(wavering); fall <= base || change <= fall || firstPly(panicked) > mostShares*share {
		t.Errorf("calm %v, falling %v, wavering %v, both %v", base, fall, change, firstPly(panicked))
	}
}

func TestAWholeGameSavesItsTimeUntilThePiecesShow(t *testing.T) {
	timeWith := func(covered int) time.Duration {
		s := newPacedSide(time.Minute)
		s.game, s.WholeGame = cdc.NewGame(deal.Covered(1, deal.Random(1), covered), cdc.Olympiad), covered > 0
		return s.think(calm, 0, 0)
	}
	if early, late, homework := timeWith(28), timeWith(2), timeWith(0); 2*early > homework || 2*late < 3*homework {
		t.Errorf("%v early and %v late, where a game that begins face up gets %v", early, late, homework)
	}
}

func TestOtherWorkDoesNotCountAsSearch(t *testing.T) {
	if got := newPacedSide(time.Minute).think(calm, time.Second, 0); got != time.Second+firstPly(calm) {
		t.Errorf("%v after a second of other work, and %v without", got, firstPly(calm))
	}
}

func TestTheFirstFlipGetsNextToNothing(t *testing.T) {
	s := newPacedSide(time.Minute)
	s.game = cdc.NewGame(cdc.Initial(), cdc.Olympiad)
	if got := s.think(panicked, 0, 0); got > 20*time.Millisecond {
		t.Errorf("it took %v", got)
	}
}

func TestOnlyALimitCapsAPly(t *testing.T) {
	s := newPacedSide(15 * time.Minute)
	if got := s.think(wavering, 0, 0); got < 2*MaxThinkingTime {
		t.Errorf("%v with no limit", got)
	}
	s.limit = MaxThinkingTime
	for _, search := range []fakeSearch{calm, panicked} {
		if got := s.think(search, 0, 0); got < MaxThinkingTime || got > MaxThinkingTime+50*time.Millisecond {
			t.Errorf("%v under the homework's limit", got)
		}
	}
}

func TestAPacedClockOutlastsALongGameOnABusyMachine(t *testing.T) {
	for _, whole := range []time.Duration{time.Second, 5 * time.Second, 20 * time.Second, time.Minute, 15 * time.Minute} {
		for _, c := range []struct {
			plies int
			lag   func(ply int) time.Duration
		}{
			{2000, func(int) time.Duration { return whole / 40_000 }},
			{laggingPlies, func(int) time.Duration { return max(1500*time.Microsecond, whole/1500) }},
			{laggingPlies, func(ply int) time.Duration { return whole / 150 * time.Duration(1-min(1, ply%10)) }},
			{laggingPlies, func(ply int) time.Duration { return whole / 5000 * time.Duration(min(1, ply/100)) }},
		} {
			early, late := newPacedSide(whole), newPacedSide(whole)
			late.game, late.WholeGame = cdc.NewGame(deal.Random(1), cdc.Olympiad), true // the greatest weight
			for ply := range c.plies {
				early.think(panicked, 0, c.lag(ply))
				late.think(panicked, 0, c.lag(ply))
			}
			if left := min(early.left, late.left); left <= 0 {
				t.Errorf("%v: %v left after %d plies with a lag of %v", whole, left, c.plies, c.lag(100))
			}
		}
	}
}

func TestOneStallDoesNotHurryTheRestOfTheGame(t *testing.T) {
	s := newPacedSide(20 * time.Second)
	first := s.think(calm, 0, time.Second)
	if next := s.think(calm, 0, 0); next < first*3/4 {
		t.Errorf("%v before the stall, and %v after it", first, next)
	}
}

func TestWithNoLagMostOfTheClockIsUsed(t *testing.T) {
	s := newPacedSide(20 * time.Second)
	for range 150 {
		s.think(wavering, 0, 0)
	}
	if s.left < hiccup || s.left > 3*time.Second {
		t.Errorf("%v left", s.left)
	}
}
