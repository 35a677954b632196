package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"darkchess/games/catalog"
	"darkchess/internal/ai/player"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

// maxGames bounds a study, so that a mistyped size is refused and does not
// exhaust the memory.
const maxGames = 1_000_000

// An experiment is what differs between the kinds of study.
type experiment interface {
	// games returns the most games that it can play.
	games() int
	// trials returns the settings that the agent is started with before any game.
	trials() []setting
	// forecast estimates the work that the journal still lacks.
	forecast() runner.Forecast
	// run plays, and fills in its own part of the summary. After an error, that covers the games before it.
	run(ctx context.Context, into *summary.Summary) error
}

// Study is a checked [Spec]. Call Open, Run and Close, in that order.
type Study struct {
	spec       Spec
	experiment experiment
	// base is the preset with the fixed parameters applied.
	base player.Settings
	// sideBase takes its place in a side game, whose agent is the mcts engine.
	sideBase uniform.Settings
	// plays says how the games begin, once the boards are known.
	plays player.Games
	// boards is empty if the pairs get random deals.
	boards  []arena.Board
	engines arena.Engines
	header  journal.Header
	// The games come from runner, or in a study that is only read, from recorded.
	runner   *runner.Runner
	recorded map[journal.Key]*arena.Result
	// defaults has the preset's parameters.
	defaults map[string]string
	// counted is the number of games that the results rest on.
	counted int
}

// settings is what a study keeps in its journal's header.
// A run's folder is named after its JSON, so the order of the fields must stay.
type settings struct {
	Preset string            `json:"preset"`
	Fixed  map[string]string `json:"set,omitempty"`
	Vary   []Variation       `json:"vary,omitempty"`
	Games  int               `json:"games"`
	Spec
	Rules       string `json:"rules"`
	BoardDigest string `json:"board_digest"`
	// Editions is what [Study.tryAgent] found.
	Editions []string `json:"editions,omitempty"`
}

func blank(spec Spec) *Study {
	spec.Name = cmp.Or(spec.Name, string(spec.Kind))
	spec.Fixed = maps.Collect(maps.All(spec.Fixed))
	return &Study{spec: spec, sideBase: catalog.Search()}
}

// New checks a spec and reads its boards. It starts and writes nothing.
func New(spec Spec) (*Study, error) {
	s := blank(spec)
	for _, step := range []func() error{
		s.checkName, s.settle, s.tidyVariables, s.loadSettings, s.loadBoards, s.checkEffect, s.design, s.checkPlaceholders,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Study) checkName() error { return s.spec.Blame("name", CheckName(s.spec.Name)) }

// CheckName refuses a name that a summary's file cannot have.
func CheckName(name string) error {
	if strings.ContainsAny(name, `/\`) || strings.Trim(name, ".") == "" {
		return fmt.Errorf("name cannot be %q: want a file name with no folder", name)
	}
	return nil
}

// settle fills in the defaults that depend on the game, and refuses what it lacks.
func (s *Study) settle() error {
	spec := &s.spec
	if spec.Deals > 0 {
		spec.Games, spec.Deals = 2*spec.Deals, 0
	}
	if err := spec.Settle(); err != nil {
		return err
	}
	traits := spec.Variant.Traits()
	spec.Agent, spec.Opponent = cmp.Or(spec.Agent, traits.Tunable), cmp.Or(spec.Opponent, traits.Baseline)
	return nil
}

// studiesAgent is false if the parameters are those of the mcts engine.
func (s *Study) studiesAgent() bool { return s.spec.Variant.Traits().Tunable == "agent" }

func (s *Study) loadSettings() (err error) {
	if s.base, err = player.Preset(cmp.Or(s.spec.Preset, player.DefaultPreset)); err != nil {
		return err
	}
	if err := s.keepDefaults(s.boundParams()); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(s.spec.Fixed)) {
		p, err := s.lookup(name, s.boundParams())
		if err == nil {
			err = p.Set(s.spec.Fixed[name])
		}
		if err != nil {
			return s.spec.Blame(setSection+"."+name, err)
		}
		s.spec.Fixed[name] = p.String()
	}
	return s.spec.Blame("", s.base.Check())
}

func (s *Study) loadBoards() error {
	boards, err := s.boardSet().Load()
	if len(s.spec.Boards) > 0 {
		s.boards = boards
	}
	s.noteGames(s.boards)
	return s.spec.Blame("boards", err)
}

func (s *Study) design() (err error) {
	spec := &s.spec
	if len(spec.Vary) > 0 && spec.Kind != summary.KindSweep && spec.Kind != summary.KindTune {
		return spec.Blame(varySection+"."+spec.Vary[0].Param, errors.New("only sweep and tune vary parameters"))
	}
	switch spec.Kind {
	case summary.KindSweep:
		s.experiment, err = newSweep(s)
	case summary.KindAblation:
		s.experiment, err = newAblation(s)
	case summary.KindGenerators:
		s.experiment, err = newGenerators(s)
	case summary.KindSPRT:
		s.experiment, err = newSequential(s)
	case summary.KindTune:
		s.experiment, err = newTuning(s)
	default:
		err = fmt.Errorf("%q is no kind of study", spec.Kind)
	}
	if err == nil && s.experiment.games() > maxGames {
		err = spec.Blame("games", fmt.Errorf("the study has %d games in all, and the most is %d", s.experiment.games(), maxGames))
	}
	return err
}

// trials is the fixed parameters alone, unless a kind of study has more.
func (s *Study) trials() []setting { return []setting{{}} }

// Spec returns the spec, with its name and budgets filled in.
func (s *Study) Spec() Spec { return s.spec }

// Games returns the most games that the study can play.
func (s *Study) Games() int { return s.experiment.games() }

// Open starts or resumes the journal. The engines are the agent and the opponent.
func (s *Study) Open(ctx context.Context, engines arena.Engines, options runner.Options) (err error) {
	stored := settings{
		Preset: s.spec.Preset, Fixed: s.spec.Fixed, Vary: s.spec.Vary, Games: s.spec.Games, Spec: s.spec,
		Rules: s.spec.Variant.Traits().Rules, BoardDigest: paired.Digest(s.boards),
	}
	switch err = s.checkAgent(engines[arena.A]); {
	case err != nil || !s.hasFreeText() || options.Play != nil:
	case options.Remote != nil:
		err = errors.New("workers take no file names or free text from a job, so weights and {placeholders} can be set only without --nats")
	default:
		stored.Editions, err = s.tryAgent(ctx, engines[arena.A])
	}
	if err != nil {
		return s.spec.Blame("agent", err)
	}
	plan := runner.Plan{Command: string(s.spec.Kind), Seed: s.spec.Seed, Settings: stored, Engines: engines, Defaults: s.defaults}
	if engines[arena.A].BundledName() != s.spec.Variant.Traits().Tunable {
		plan.Defaults = nil
	}
	if s.spec.Kind == summary.KindSPRT { // its games are only a limit, so an undecided test can go on
		plan.Extensible = "games"
	}
	if s.runner, err = runner.Open(plan, options); err != nil {
		return s.spec.Blame("", err)
	}
	s.engines, s.header = engines, s.runner.Header()
	return nil
}

// Forecast estimates the most work that is left.
func (s *Study) Forecast() runner.Forecast { return s.experiment.forecast() }

// Total adds up work that is done one part after another.
func Total(parts ...runner.Forecast) runner.Forecast {
	var total runner.Forecast
	for _, part := range parts {
		total.Games += part.Games
		total.Duration += part.Duration
		total.Ceiling = total.Ceiling || part.Ceiling
		total.Workers = max(total.Workers, part.Workers)
	}
	return total
}

// Run plays what the journal lacks, and summarises the journal.
func (s *Study) Run(ctx context.Context) (summary.Summary, error) {
	s.runner.Expect(s.experiment.games())
	s.counted = 0
	return s.summarise(ctx)
}

func (s *Study) summarise(ctx context.Context) (summary.Summary, error) {
	spec := &s.spec
	setup := paired.Setup(s.header, s.pairing(setting{}).Players, spec.Limits)
	if setup.Preset = cmp.Or(spec.Preset, setup.Preset); slices.Contains(spec.varied(), presetParam) {
		setup.Preset = ""
	}
	if slices.ContainsFunc(spec.varied(), spec.isBudget) {
		setup.Budget = summary.TimeControl{Swept: true}
	}
	setup.Fixed, setup.Rules, setup.Boards = s.fixedInEveryGame(), s.spec.Variant.Traits().Rules, s.describeBoards(spec.Games/2)
	result := summary.Summary{Kind: spec.Kind, Name: spec.Name, Title: spec.Title, Setup: setup}
	err := s.experiment.run(ctx, &result)
	result.Setup.Games = s.counted
	return result, err
}

// fixedInEveryGame leaves out a parameter that is both set and varied: setting
// it only moves its default.
func (s *Study) fixedInEveryGame() map[string]string {
	fixed := maps.Clone(s.spec.Fixed)
	maps.DeleteFunc(fixed, func(name, _ string) bool { return slices.Contains(s.spec.varied(), name) || s.spec.isBudget(name) })
	if path, set := fixed[weightsParam]; set {
		fixed[weightsParam] = filepath.Base(path)
	}
	return fixed
}

// Dir returns the run's folder.
func (s *Study) Dir() string { return s.runner.Dir() }

// Close closes the journal, if it was opened.
func (s *Study) Close() error {
	if s.runner == nil {
		return nil
	}
	return s.runner.Close()
}
