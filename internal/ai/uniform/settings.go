package uniform

import (
	"slices"

	"darkchess/internal/base/param"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// MaxOwn is the most parameters that a user's program can add.
const MaxOwn = 100

// Settings are the parameters of [Search]. To change a copy leaves the original as it was.
type Settings struct {
	Search    mcts.Config
	MemoryMB  int
	Generator string

	// Rules and Own are what a user's program adds.
	Rules []engine.Rule
	Own   []Own
	// ownValues has the text of each of those that has been set. [New] hands them to the program.
	ownValues [MaxOwn]string
}

// Own is a parameter that lives in a variable of a user's program.
type Own struct {
	// Live is bound to that variable, and Spare returns the same parameter bound to a copy.
	Live  param.Param
	Spare func() param.Param
	// Rule, unless it has no name, is the only selection rule that reads it.
	Rule engine.Rule
}

// DefaultSettings suit all three side games, and are tuned for none.
func DefaultSettings() Settings {
	search := mcts.DefaultConfig()
	search.Caution, search.Batch, search.UCT.Selection = 2, 1, mcts.UCB1{}
	search.Transpositions.On = false // the games give no keys, so the tree can have all the memory
	return Settings{Search: search, MemoryMB: 256, Generator: prng.Default}
}

// Params declares the parameters, bound to the fields of s.
func (s *Settings) Params() param.List {
	list := append(engine.TreeParams(&s.Search, &s.MemoryMB), engine.GeneratorParam(&s.Generator))
	selection := engine.SelectionParam(&s.Search, s.Rules...)
	list[slices.IndexFunc(list, func(p param.Param) bool { return p.Name == selection.Name })] = selection
	for i, own := range s.Own {
		p := own.Spare().KeptIn(&s.ownValues[i])
		if rule := own.Rule; rule.Name != "" {
			p = p.If(param.Need{Holds: func() bool { return s.Search.UCT.Selection == rule.Selection }, Otherwise: "unless selection is " + rule.Name})
		}
		list = append(list, p)
	}
	return list
}

func (s *Settings) setOwnVariables() {
	for i, own := range s.Own {
		if value := s.ownValues[i]; value != "" {
			_ = own.Live.Set(value) // its spare has checked it
		}
	}
}
