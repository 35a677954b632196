package study

import (
	"slices"

	"darkchess/internal/base/param"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/results/randtest"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Options declares the settings of the spec's kind, bound to its fields. With no kind, they are those that can override any file.
func (s *Spec) Options() []runspec.Option {
	return slices.Concat(s.kindOptions(), s.Run.Options(),
		s.SideOptions("the `COMMAND` of the engine under study, with {NAME} where a parameter's value goes (default: agent in dark chess, else mcts)"))
}

func (s *Spec) kindOptions() []runspec.Option {
	of, g := runspec.Of, &s.Generators
	const eachSetting = "each setting meets the opponent"
	var (
		confirm    = runspec.GameCount(&s.Confirm, "confirm", 0, "then play `N` fresh games each with the winner and the default")
		timedGames = runspec.GameCount(&g.TimedGames, "timed-games", 0, "play `N` games with each generator at equal time")
		timings    = of(param.NewInt(&g.Timings, "timings", 0, 1000, "measure each generator's speeds `N` times; 0 leaves them out"))
		options    []runspec.Option
	)
	switch s.Kind {
	case "":
		return []runspec.Option{s.GamesOption(0, "it is also the most for a file's further games"), confirm, timedGames, timings}
	case summary.KindSweep:
		options = []runspec.Option{s.GamesOption(2, eachSetting), confirm}
	case summary.KindAblation:
		options = []runspec.Option{s.GamesOption(2, eachSetting)}
	case summary.KindTune:
		options = []runspec.Option{
			s.GamesOption(4, "all probes together count as one player"),
			runspec.GameCount(&s.StepGames, "step-games", 4, "play `N` games, a multiple of 4, for each step"),
			confirm,
		}
	case summary.KindSPRT:
		options = []runspec.Option{
			s.GamesOption(2, "the test stops sooner if it is sure"),
			of(param.NewFloat(&s.SPRT.Elo0, "elo0", -stats.EloLimit, stats.EloLimit, "the agent's advantage under H0, in `ELO`")),
			of(param.NewFloat(&s.SPRT.Elo1, "elo1", -stats.EloLimit, stats.EloLimit, "the agent's advantage under H1, in `ELO`")),
			of(param.NewFloat(&s.SPRT.Alpha, "alpha", 0, 1, "the `CHANCE` of accepting H1 when H0 is true")),
			of(param.NewFloat(&s.SPRT.Beta, "beta", 0, 1, "the `CHANCE` of accepting H0 when H1 is true")),
			of(param.NewSwitch(&s.SPRT.Logistic, "logistic", "read the hypotheses as ordinary Elo, not normalised")),
			of(param.NewSwitch(&s.SPRT.LuckAdjusted, "luck-adjusted", "take the luck of the flips out of each result, which tells engines apart in fewer games")),
		}
	case summary.KindGenerators:
		options = []runspec.Option{
			s.GamesOption(0, "each generator meets the opponent, at equal playouts or iterations"), timedGames, timings,
			of(param.NewDuration(&g.Timing, "timing", "the `TIME` of one measurement")),
			of(param.NewInt(&g.TestNumbers, "test-numbers", randtest.MinNumbers, 1<<30, "give the statistical tests `N` numbers")),
		}
	}
	return append(options,
		of(param.NewText(&s.Name, "name", "the `NAME` of the summary's and the plot's files")),
		of(param.NewText(&s.Title, "title", "the figure's title `TEXT`")))
}

// LimitFurtherGames keeps a confirmation, and the generators' part at equal time, to the study's games, unless a flag has sized them.
func (s *Spec) LimitFurtherGames() {
	for key, games := range map[string]*int{"confirm": &s.Confirm, "timed-games": &s.Generators.TimedGames} {
		if s.InFile(key) || !s.Given(key) {
			*games = min(*games, s.Games)
		}
	}
}
