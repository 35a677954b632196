package study

import (
	"fmt"
	"slices"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// checkEffect notes which search will play, and refuses to vary a parameter that it would
// not read: the study would show no difference, and seem to prove that there is none.
func (s *Study) checkEffect() error {
	s.noteSearch(slices.Contains(s.startsFaceDown(), true))
	varied := slices.DeleteFunc(s.spec.varied(), s.spec.isPlaceholder)
	if slices.Contains(varied, presetParam) { // what is idle in one may not be in another
		return nil
	}
	if s.spec.Kind == summary.KindGenerators {
		varied = append(varied, generatorParam)
	}
	for _, p := range append(s.params(), s.outerParams()...) {
		if reason := s.whyIdle(p, varied); reason != "" && slices.Contains(varied, p.Name) {
			return s.spec.blame(varySection+"."+p.Name, fmt.Errorf("%s has no effect %s", p.Name, reason))
		}
	}
	return nil
}

func (s *Study) noteSearch(faceDown bool) {
	if s.studiesAgent() && s.base.SearchFor(faceDown) == player.NegaScout {
		s.base.Algorithm = player.NegaScout
	}
}

// whyIdle returns "" for a parameter that can change the study's games.
func (s *Study) whyIdle(p param.Param, varied []string) string {
	if s.studiesAgent() {
		_, err := s.base.UnusedParams().Lookup(p.Name)
		switch {
		case err == nil && !slices.Contains(varied, "search"):
			return "on the search that would play: set search to the other one"
		case p.Name == "draw" && !slices.Contains(s.startsFaceDown(), false):
			return "in a game that begins face down: vary draw-whole"
		case p.Name == "draw-whole" && !slices.Contains(s.startsFaceDown(), true):
			return "in a game that begins face up: vary draw"
		}
	}
	for p.PartOf != "" {
		p, _ = s.params().Lookup(p.PartOf) // a test checks that it exists
		if p.String() == "off" && !slices.Contains(varied, p.Name) {
			return fmt.Sprintf("while %s is off: set %[1]s=on", p.Name)
		}
	}
	return ""
}

// startsFaceDown says for each board, or once for all deals, whether it has a face-down piece.
func (s *Study) startsFaceDown() []bool {
	boards := s.boards
	if len(boards) == 0 {
		boards = []arena.Board{s.board(0)}
	}
	faceDown := make([]bool, len(boards))
	for i, board := range boards {
		faceDown[i] = isFaceDown(board)
	}
	return faceDown
}
