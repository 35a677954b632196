package harness

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darkchess/internal/ai/uniform"
	"darkchess/internal/base/param"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// Param ties a variable of your program to a flag of its engine, which studies can set and vary.
// The variable's value is the default. Only the engine's process changes it, and not the referee's,
// so a parameter may steer the search but not the game's rules.
type Param struct {
	own   uniform.Own
	fault error
}

func bind[T any](variable *T, declare func(*T) param.Param) Param {
	initial := *variable
	return Param{own: uniform.Own{Live: declare(variable), Spare: func() param.Param { return declare(new(initial)) }}}
}

// Float declares a number from low to high.
func Float(variable *float64, name string, low, high float64, help string) Param {
	return bind(variable, func(v *float64) param.Param { return param.NewFloat(v, name, low, high, help) })
}

// Int declares a whole number from low to high.
func Int(variable *int, name string, low, high int, help string) Param {
	return bind(variable, func(v *int) param.Param { return param.NewInt(v, name, low, high, help) })
}

// Switch declares a technique that is "on" or "off". If it is on, ablate measures what it is worth.
func Switch(variable *bool, name, help string) Param {
	return bind(variable, func(v *bool) param.Param { return param.NewTechnique(v, name, help) })
}

// Choice declares one of some words.
func Choice(variable *string, name string, choices []string, help string) Param {
	if !slices.Contains(choices, *variable) {
		return Param{fault: fmt.Errorf("the parameter %q: its variable holds %q, which is the default: want one of %q", name, *variable, choices)}
	}
	return bind(variable, func(v *string) param.Param { return param.NewChoice(v, name, choices, help) })
}

var word = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

func checkWord(name string) error {
	if !word.MatchString(name) {
		return errors.New("want a name of small letters, digits and hyphens that begins with a letter")
	}
	return nil
}

// reserved are the flags of the engine and of analyze, and what studies and workers read in a way of their own.
var reserved = strings.Fields(`time milliseconds playouts iterations seed help h version game you from levels format
	preset weights rules clock tables-folder prior prior-weight`)

func addParams(settings *uniform.Settings, params []Param, rule engine.Rule) error {
	for _, p := range params {
		if p.own.Spare == nil {
			return cmp.Or(p.fault, errors.New("a parameter is empty: make it with Float, Int, Switch or Choice"))
		}
		if err := checkParam(settings, p.own.Spare()); err != nil {
			return fmt.Errorf("the parameter %q: %w", p.own.Live.Name, err)
		}
		p.own.Rule = rule
		settings.Own = append(settings.Own, p.own)
	}
	return nil
}

func checkParam(settings *uniform.Settings, p param.Param) error {
	first, _, _ := strings.Cut(p.Name, "-") // --a-NAME is short for --agent-NAME
	_, unknown := settings.Params().Lookup(p.Name)
	switch {
	case len(settings.Own) == uniform.MaxOwn:
		return fmt.Errorf("a program can have at most %d", uniform.MaxOwn)
	case unknown == nil || slices.Contains(reserved, p.Name) || first == "a" || first == "b" || engine.ExplainRemoved(p.Name) != "":
		return errors.New("its name is taken")
	case p.Set(p.String()) != nil:
		return fmt.Errorf("its variable holds %q, which is the default: want %s", p, p.Range())
	case slices.ContainsFunc(p.Choices, func(choice string) bool { return len(strings.Fields(choice)) != 1 || strings.Contains(choice, ",") }):
		return errors.New("each choice must be one word, with no comma")
	}
	return checkWord(p.Name)
}

func addRule(settings *uniform.Settings, rule Rule) error {
	switch {
	case rule.Selection == nil:
		return errors.New("it has no Selection")
	case slices.Contains(engine.SelectionParam(&settings.Search, settings.Rules...).Choices, rule.Name):
		return errors.New("its name is taken")
	}
	// A pointer of its own tells it from every other rule, even if its type cannot be compared.
	named := engine.Rule{Name: rule.Name, Selection: &struct{ mcts.Selection }{rule.Selection}}
	settings.Rules = append(settings.Rules, named)
	return cmp.Or(checkWord(rule.Name), addParams(settings, rule.Params, named))
}
