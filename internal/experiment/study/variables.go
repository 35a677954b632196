package study

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/ai/player"
	"darkchess/internal/base/param"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// The parameters that the agent has beside those of its search.
const (
	presetParam  = "preset"
	weightsParam = "weights"
	// bundledWeights stands for no file.
	bundledWeights = "bundled"
)

// budgetParams turns a checked value of each parameter that is a budget into that budget.
var budgetParams = map[string]func(value float64) protocol.Budget{
	"playouts":     func(n float64) protocol.Budget { return protocol.Budget{Playouts: int(n)} },
	"iterations":   func(n float64) protocol.Budget { return protocol.Budget{Iterations: int(n)} },
	"time":         milliseconds,
	"milliseconds": milliseconds,
}

func milliseconds(n float64) protocol.Budget {
	return protocol.Budget{Time: time.Duration(math.Round(n * float64(time.Millisecond)))}
}

func (s *Spec) isPlaceholder(name string) bool {
	return slices.Contains(arena.Placeholders(s.Agent), name)
}

func (s *Spec) isBudget(name string) bool { return budgetParams[name] != nil && !s.isPlaceholder(name) }

// isOwn reports whether only this project's engine has the parameter.
func (s *Spec) isOwn(name string) bool { return !s.isBudget(name) && !s.isPlaceholder(name) }

// varied returns the names of the varied parameters.
func (s *Spec) varied() (names []string) {
	for _, v := range s.Vary {
		names = append(names, v.Param)
	}
	return names
}

// touched returns the names of the parameters that are set or varied, each once.
func (s *Spec) touched() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(s.varied(), maps.Keys(s.Fixed)))))
}

// outerParams declares all that can be set or varied but the search's own parameters.
// They are bound to nothing, and a value of "" means that there is no default.
func (s *Study) outerParams() (list param.List) {
	for _, name := range arena.Placeholders(s.spec.Agent) {
		list = append(list, param.NewText(new(string), name, "a part of the agent's command"))
	}
	budget, whole := s.spec.Budget, 0
	for name, value := range s.spec.Fixed {
		if s.spec.isBudget(name) {
			budget = budgetParams[name](summary.Number(value))
		}
	}
	if budget.Time%time.Millisecond == 0 {
		whole = int(budget.Time.Milliseconds())
	}
	list = append(list,
		param.NewInt(&budget.Playouts, "playouts", 1, protocol.MaxPlayouts, "the agent's playouts for each ply").OrUnset(),
		param.NewInt(&budget.Iterations, "iterations", 1, protocol.MaxPlayouts, "the agent's iterations for each ply").OrUnset(),
		param.NewDuration(&budget.Time, "time", "the agent's time for each ply").OrUnset(),
		param.NewInt(&whole, "milliseconds", 1, int(protocol.MaxThinkingTime.Milliseconds()), "the agent's time for each ply").OrUnset())
	if s.studiesAgent() {
		list = append(list,
			param.NewChoice(new(cmp.Or(s.spec.Preset, player.DefaultPreset)), presetParam, player.Presets(), "the agent's preset"),
			param.NewText(new(bundledWeights), weightsParam, "the file of the evaluation's weights").If(param.On(&s.base.Knowledge.Evaluation, "evaluation")))
	}
	return list
}

// Parameters returns all that a study of a game can set or vary, given its agent's command.
func Parameters(game, agent string) param.List {
	s := blank(Spec{Run: runspec.Run{Game: game, Agent: agent}})
	if s.settle() != nil {
		return nil
	}
	return append(s.outerParams(), s.params()...)
}

// lookup finds a parameter among the outer ones, and then among those of the search.
func (s *Study) lookup(name string, search param.List) (param.Param, error) {
	p, err := append(s.outerParams(), search...).Lookup(name)
	switch {
	case err == nil:
	case engine.ExplainRemoved(name) != "":
		err = fmt.Errorf("%s is no parameter: %s", name, engine.ExplainRemoved(name))
	case slices.ContainsFunc(s.spec.Options(), func(o runspec.Option) bool { return o.Name == name }):
		err = fmt.Errorf("%s is a setting of the study, not a parameter of the agent: give it as a flag, or above a file's first [table]", name)
	case s.spec.Agent != s.spec.Variant.Traits().Tunable:
		err = fmt.Errorf("%w; for a parameter of another engine, write {%s} in its command", err, name)
	}
	return p, err
}

// tidyVariables gives each parameter one way to be written, and refuses those that leave the agent undecided.
func (s *Study) tidyVariables() error {
	spec := &s.spec
	if preset, fixed := spec.Fixed[presetParam]; fixed && spec.isOwn(presetParam) && s.studiesAgent() {
		spec.Preset = preset
		delete(spec.Fixed, presetParam)
	}
	spec.Vary = slices.Clone(spec.Vary)
	for i, v := range spec.Vary {
		// Spaces separate values too, where no value can hold one.
		if !spec.isPlaceholder(v.Param) && v.Param != weightsParam && v.Param != "time" {
			spec.Vary[i].Values = strings.Fields(strings.Join(v.Values, " "))
		}
	}
	if budgets := slices.DeleteFunc(spec.touched(), func(name string) bool { return !spec.isBudget(name) }); len(budgets) > 1 {
		return spec.Blame("", fmt.Errorf("%s are each the agent's budget: set or vary only one", strings.Join(budgets, " and ")))
	}
	return nil
}

// checkPlaceholders refuses one that would reach the engine unfilled. A study
// that fills none may have braces for another purpose.
func (s *Study) checkPlaceholders() error {
	touched := s.spec.touched()
	for _, name := range arena.Placeholders(s.spec.Agent) {
		if slices.ContainsFunc(touched, s.spec.isPlaceholder) && !slices.Contains(touched, name) {
			return s.spec.Blame("agent", fmt.Errorf("the agent's command has {%s}, which has no value: vary or set %[1]s", name))
		}
	}
	return nil
}

// player returns the agent with its fixed parameters and some more, as {"--name", "value"}.
func (s *Study) player(flags []string) arena.Player {
	p := arena.Player{Budget: s.spec.Budget}
	for flag := range slices.Chunk(append(s.baseFlags(), flags...), 2) {
		switch name := strings.TrimPrefix(flag[0], "--"); {
		case s.spec.isBudget(name):
			p.Budget = budgetParams[name](summary.Number(flag[1]))
		case name == weightsParam && flag[1] == bundledWeights && s.spec.isOwn(name):
			p.Flags = append(p.Flags, flag[0], "")
		default:
			p.Flags = append(p.Flags, flag...)
		}
	}
	return p
}

func (s *Study) baseFlags() []string {
	var flags []string
	if s.spec.Preset != "" {
		flags = append(flags, "--"+presetParam, s.spec.Preset)
	}
	for _, name := range slices.Sorted(maps.Keys(s.spec.Fixed)) {
		flags = append(flags, "--"+name, s.spec.Fixed[name])
	}
	return flags
}

// eachVariation visits each varied parameter, which holds its default.
func (s *Study) eachVariation(visit func(p param.Param, values []string) error) error {
	for i, v := range s.spec.Vary {
		p, err := s.lookup(v.Param, s.params())
		if value, fixed := s.spec.Fixed[v.Param]; fixed && err == nil {
			err = p.Set(value)
		}
		if err == nil && slices.Index(s.spec.varied(), v.Param) < i {
			err = fmt.Errorf("%s is varied twice", v.Param)
		}
		if err == nil {
			err = visit(p, v.Values)
		}
		if err != nil {
			return s.spec.Blame(varySection+"."+v.Param, err)
		}
	}
	return nil
}

// isNumeric also holds for text, if all its values are numbers.
func isNumeric(p param.Param, values []string) bool {
	if p.Kind != param.Text {
		return p.Kind == param.Int || p.Kind == param.Float || p.Kind == param.Duration
	}
	return !slices.ContainsFunc(values, func(value string) bool {
		x, err := strconv.ParseFloat(value, 64)
		return err != nil || math.IsNaN(x) || math.IsInf(x, 0)
	})
}
