package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// FirstValues returns flags that fill the placeholders of the agent's command, for it to be started with.
func (s *Study) FirstValues() (flags []string) {
	for flag := range slices.Chunk(s.player(s.experiment.trials()[0].flags).Flags, 2) {
		if s.spec.isPlaceholder(strings.TrimPrefix(flag[0], "--")) {
			flags = append(flags, flag...)
		}
	}
	return flags
}

// checkAgent makes sure that the agent has the study's parameters, and that
// the summary's preset and defaults are those played.
func (s *Study) checkAgent(agent arena.Engine) error {
	spec, touched := &s.spec, s.spec.touched()
	ownBudget, namesBudget := agent.Budget(protocol.Budget{}), len(agent.Setting(nil)) < len(agent.Words())
	switch setsBudget := slices.ContainsFunc(touched, spec.isBudget); {
	case setsBudget && !agent.Bundled():
		return fmt.Errorf("%q keeps its own time: give its command a placeholder, such as {time}, and vary that", agent.Command)
	case namesBudget && (setsBudget || ownBudget == protocol.Budget{}):
		return errors.New("the agent's command has a budget of its own: leave it out, and set or vary playouts, iterations or time")
	case !slices.ContainsFunc(touched, spec.isOwn) && spec.Preset == "" && spec.Kind != summary.KindAblation && spec.Kind != summary.KindGenerators:
		return nil
	}
	if wanted := s.spec.Variant.Traits().Tunable; agent.BundledName() != wanted {
		return fmt.Errorf("%q is not this project's %s, so only the {placeholders} of its command can be set or varied", agent.Command, wanted)
	}
	for _, word := range agent.Words() {
		name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
		_, err := s.params().Lookup(name)
		if strings.HasPrefix(word, "-") && !spec.isPlaceholder(name) && (err == nil || name == presetParam || name == "seed" || name == weightsParam && slices.Contains(touched, name)) {
			return fmt.Errorf("the agent's command has %s: give parameters with set, and the preset and the seed as the study's own", word)
		}
	}
	return nil
}

// hasFreeText reports whether the study has values that only the engine can check.
func (s *Study) hasFreeText() bool {
	return slices.ContainsFunc(s.spec.touched(), func(name string) bool { return name == weightsParam || s.spec.isPlaceholder(name) })
}

// tryAgent starts the agent with each setting, so that a value that it refuses costs no
// game. It returns what they make of it, by which a resumed run notices other weights.
func (s *Study) tryAgent(ctx context.Context, agent arena.Engine) (editions []string, err error) {
	for _, trial := range s.experiment.trials() {
		tried, err := agent.Try(ctx, s.player(trial.flags).Flags, s.spec.Limits)
		if err != nil {
			return nil, err
		}
		editions = append(editions, fmt.Sprintf("%s %.12s", tried.Version, tried.Checksum))
	}
	return editions, nil
}
