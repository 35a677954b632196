package study

import (
	"cmp"

	"darkchess/internal/base/param"
)

// firstDefaults is the default preset of version 0.1.0, whose journals do not record it.
var firstDefaults = map[string]string{
	"aspiration": "on", "batch": "1", "c": "0.3", "c-relative": "on", "caution": "1", "cutoff": "on", "cutoff-plies": "2",
	"depth": "1", "depth-i": "on", "draw": "0.2", "draw-whole": "0.5", "evaluation": "on", "expand-first": "2",
	"expand-growth": "1.5", "expand-visits": "1", "expansion": "on", "flip-cost": "3", "flip-depth": "6", "hash": "on",
	"hash-kb": "32768", "hope": "on", "hope-weight": "0.9", "max-depth": "48", "memory": "1024", "minimax": "on",
	"minimax-leaf": "0.5", "minimax-weight": "0.8", "ordering": "on", "prior": "on", "prior-weight": "0.2", "prng": "pcg32",
	"prune-min": "8", "prune-r": "1", "prune-sigma": "0.2", "pruning": "on", "quiescence": "on", "rave": "on",
	"rave-horizon": "2", "rave-k": "1", "reductions": "on", "reuse": "on", "search": "auto", "solver": "on", "star1": "on",
	"tables": "on", "tactics": "on", "tactics-margin": "0.02", "tactics-nodes": "300", "temp-cooling": "500",
	"temp-start": "0.005", "temperature": "on", "trap-moves": "8", "trap-share": "0.7", "traps": "on", "ucb1-tuned": "off",
	"uct": "on", "weak-odds": "2", "window": "0.03",
}

// keepDefaults notes the preset's values for the journal. A study that is read from
// one takes those of its own day instead, without the techniques that came later.
func (s *Study) keepDefaults(params param.List) error {
	if s.defaults == nil {
		s.defaults = map[string]string{}
		for _, p := range params {
			s.defaults[p.Name] = p.String()
		}
	}
	for _, p := range params {
		value, known := s.defaults[p.Name]
		if !known && p.Kind != param.Switch {
			continue
		}
		if err := p.Set(cmp.Or(value, "off")); err != nil {
			return err
		}
	}
	return nil
}
