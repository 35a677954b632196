package study

import (
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// checkEffect refuses a parameter that the games would not read: the study would show no difference,
// and seem to prove that there is none. A file's [set] is let pass, since it must suit any --preset.
func (s *Study) checkEffect() error {
	if s.spec.Kind == summary.KindGenerators {
		if reason := s.whyIdle(generatorParam, nil); reason != "" {
			return s.spec.Blame("", fmt.Errorf("%s has no effect %s", generatorParam, reason))
		}
	}
	for _, name := range slices.DeleteFunc(s.spec.touched(), func(name string) bool { return !s.spec.isOwn(name) }) {
		key, points := varySection+"."+name, s.pointsAround(name)
		if !slices.Contains(s.spec.varied(), name) {
			if key = setSection + "." + name; s.spec.InFile(key) {
				continue
			}
			// To change a value has an effect if either of the two is read.
			points = append(points, []string{"--" + name, s.defaults[name]})
		}
		if !slices.ContainsFunc(points, func(flags []string) bool { return s.whyIdle(name, flags) == "" }) {
			return s.spec.Blame(key, fmt.Errorf("%s has no effect %s", name, s.whyIdle(name, points[0])))
		}
	}
	return nil
}

// pointsAround returns the flags of the settings that are played. Of more than two varied parameters, only the named one moves.
func (s *Study) pointsAround(name string) [][]string {
	points := [][]string{nil}
	for _, v := range s.spec.Vary {
		p, err := s.lookup(v.Param, s.params())
		if len(v.Values) == 0 {
			v.Values = p.Choices
		}
		// The design names what is wrong with the first three.
		if err != nil || len(v.Values) == 0 || len(points)*len(v.Values) > maxPoints || len(s.spec.Vary) > 2 && v.Param != name {
			continue
		}
		var crossed [][]string
		for _, point := range points {
			for _, value := range v.Values {
				crossed = append(crossed, append(slices.Clone(point), "--"+v.Param, value))
			}
		}
		points = crossed
	}
	return points
}

// whyIdle returns "" for a parameter that can change the games of the setting with some flags.
func (s *Study) whyIdle(name string, flags []string) string {
	trial := s.under(flags)
	p, _ := trial.lookup(name, trial.boundParams()) // an unknown name is refused elsewhere
	return p.WhyIdle()
}

// under returns a copy of the study whose base has some more flags, less any that are wrong.
func (s *Study) under(flags []string) *Study {
	trial := *s
	if at := slices.Index(flags, "--"+presetParam); at >= 0 && s.spec.isOwn(presetParam) {
		trial.base, _ = player.Preset(flags[at+1])
	}
	agent := s.player(flags)
	trial.spec.Budget = agent.Budget
	bound := trial.boundParams()
	for flag := range slices.Chunk(agent.Flags, 2) {
		if name := strings.TrimPrefix(flag[0], "--"); s.spec.isOwn(name) {
			_ = bound.Set(name, flag[1])
		}
	}
	return &trial
}

// params returns the parameters of a copy of the base settings, to try values on.
func (s *Study) params() param.List {
	clone := *s
	return clone.boundParams()
}

func (s *Study) boundParams() (list param.List) {
	if list = s.sideBase.Params(); s.studiesAgent() {
		games := s.plays
		games.Budget = s.spec.Budget
		list = s.base.ParamsIn(games)
	}
	if s.recorded != nil {
		list = append(list, s.removedParams()...)
	}
	return list
}

// noteGames says how the study's games begin, given some of their boards.
func (s *Study) noteGames(boards []arena.Board) {
	s.plays = player.Games{GameClock: s.spec.Limits.Clock > 0, OwnReferee: true, FaceDown: s.spec.FaceDown, FaceUp: len(boards) == 0 && !s.spec.FaceDown}
	for _, board := range boards {
		s.plays.FaceDown, s.plays.FaceUp = s.plays.FaceDown || isFaceDown(board), s.plays.FaceUp || !isFaceDown(board)
	}
}
