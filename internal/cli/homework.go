package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/output"
	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/present/report"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/release/homework"
	"darkchess/internal/release/submission"
	"darkchess/internal/results/summary"
)

type homeworkFlags struct {
	plan        homework.Plan
	report      report.Options
	id, studies string
	began       int64
	remake      bool
}

func newHomeworkCommand() *cobra.Command {
	var f homeworkFlags
	command := &cobra.Command{
		Use:   "homework --id ID [flags] [BOARD...]",
		Short: "Play your own match and studies in a given time, then write the report and the zip",
		Long: `Play the match on your boards, then the studies of c and the generators, then as many others as there is time for.
Write the report, from those games alone, and the zip.
Run it in the project's folder. The same command resumes.`,
		Example: `  experiments homework --id b00000000 --author "b00000000 Your Name" --boards my-boards/ --within 30m`,
		RunE:    f.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.id, "id", "", "your student `ID`")
	flags.DurationVar(&f.plan.Within, "within", 30*time.Minute, "end in about this time")
	flags.StringArrayVar(&f.plan.BoardPaths, "boards", nil, "a board file, or a folder of them, at `PATH` (may be repeated; default: the ten stand-ins)")
	flags.StringVar(&f.plan.Opponent, "opponent", "baseline", "the `COMMAND` of the match's opponent")
	flags.IntVar(&f.plan.Budget.Playouts, "playouts", 0, "`N` playouts a ply in the studies, in place of their files'")
	flags.IntVar(&f.plan.Budget.Iterations, "iterations", 0, "as --playouts, but `N` iterations")
	command.MarkFlagsMutuallyExclusive("playouts", "iterations")
	flags.StringVar(&f.studies, "studies", "", "the `FOLDER` of the study files (default: studies, or for classic studies/classic)")
	flags.BoolVar(&f.remake, "remake-weights", false, "first remake the agent's learned files, which --within does not count")
	registerText(command, &f.report)
	flags.StringVar(&f.plan.Folder, "out", "homework", "the `FOLDER` to write to")
	flags.Int64Var(&f.began, "began", 0, "count the time from these `SECONDS` since 1970, as make does to include the build")
	cobra.CheckErr(command.MarkFlagRequired("id"))
	return command
}

func (f *homeworkFlags) run(command *cobra.Command, boards []string) error {
	began, progress := time.Unix(cmp.Or(f.began, time.Now().Unix()), 0), command.ErrOrStderr()
	say := func(text string) {
		fmt.Fprintf(progress, "\n== %s (at %v of %v)\n", text, time.Since(began).Round(time.Second), f.plan.Within)
	}
	step := func(heading string, args ...string) error {
		say(heading)
		root := NewRoot()
		root.SetArgs(args)
		root.SetOut(command.OutOrStdout())
		root.SetErr(progress)
		return root.ExecuteContext(command.Context())
	}
	f.plan.BoardPaths, f.report.Author, f.plan.Preset = append(f.plan.BoardPaths, boards...), cmp.Or(f.report.Author, f.id), f.report.Preset
	say("Checking")
	checking := time.Now()
	if err := f.check(command); err != nil {
		return err
	}
	trial := time.Since(checking)
	lock, err := output.Lock(f.plan.Folder)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	if f.remake {
		say("Remaking the weights, unless that is done. It takes up to half an hour, which --within does not count")
		remaking := time.Now()
		if err := f.remakeWeights(command); err != nil {
			return err
		}
		began = began.Add(time.Since(remaking))
	}
	if err := f.meetAgent(command); err != nil {
		return err
	}
	work, err := f.plan.Resume()
	if err != nil {
		return err
	}
	if work.Earlier != "" {
		fmt.Fprintf(progress, "The results of the earlier plan are now in %s.\n", work.Earlier)
	}
	leftOut, err := work.Play(time.Since(began), trial, step)
	if err != nil {
		return err
	}
	pdf, r := f.pdf(), f.report
	if err := step("The report", "report", "--results", work.Results(), "--plots", work.Plots(), "--out", pdf, "--preset", r.Preset,
		"--remade", r.Remade.String(), "--prose", r.Prose, "--title", r.Title, "--author", r.Author, "--font", r.Font); err != nil {
		return err
	}
	if err := step("The zip", "submission", "--id", f.id, "--preset", r.Preset, "--report", pdf, "--out", work.Folder); err != nil {
		return err
	}
	say("Read " + pdf + " before you hand the zip in")
	if leftOut != nil {
		fmt.Fprintf(progress, "There was no time for enough games on %s. A longer --within (WITHIN= for make) adds them.\n", printable.List(leftOut))
	}
	return nil
}

func (f *homeworkFlags) weights() homework.Weights {
	return homework.Weights{Project: ".", Folder: f.plan.Folder}
}

func (f *homeworkFlags) remakeWeights(command *cobra.Command) error {
	agent, err := arena.FindBundled("agent")
	if err != nil {
		return err
	}
	return f.weights().Remake(command.Context(), agent, command.ErrOrStderr())
}

func (f *homeworkFlags) pdf() string { return filepath.Join(f.plan.Folder, "report.pdf") }

// check finds before the first game all that could stop the last step.
func (f *homeworkFlags) check(command *cobra.Command) error {
	p := &f.plan
	if err := cmp.Or(checkPositive(command.Flags()), p.Budget.Check(), report.CheckPreset(p.Preset)); err != nil {
		return err
	}
	if f.remake && p.Preset != player.DefaultPreset {
		return fmt.Errorf("--remake-weights (REMAKE=1) is not for the preset %s, which has no learned files", p.Preset)
	}
	f.studies = cmp.Or(f.studies, report.StudyFolder(p.Preset))
	if p.StudyFiles, _ = filepath.Glob(filepath.Join(f.studies, "*.toml")); p.StudyFiles == nil {
		return fmt.Errorf("%s has no study file: run this inside the project's folder", f.studies)
	}
	if err := p.CheckOutputs(output.File{Path: f.pdf(), Kind: output.Report}, submission.Options{ID: f.id, Out: p.Folder}.Output(), f.weights().Output()); err != nil {
		return err
	}
	variant, err := arena.ChooseVariant(arena.DarkChess, cdc.HW2)
	if err != nil {
		return err
	}
	if p.Boards, err = (paired.BoardSet{Variant: variant, Paths: p.BoardPaths}).Load(); err != nil {
		return err
	}
	if err := report.CheckTitle(f.report); err != nil {
		return err
	}
	// The agent can be started only once it has its learned files, but the opponent should not wait for that.
	opponent, err := arena.NewEngine(command.Context(), "opponent", p.Opponent, greetingLimits)
	if err != nil {
		return err
	}
	if !opponent.Bundled() {
		fmt.Fprintf(command.ErrOrStderr(), "%q keeps its own time. If it is slow, the match overruns --within.\n", p.Opponent)
	}
	p.OpponentBuild, p.Cores = summary.Build(opponent.Checksum), runner.Cores()
	return submission.Check(command.Context(), submission.Options{ID: f.id, Preset: p.Preset, Project: "."})
}

// meetAgent learns which build plays, and where its learned files come from.
func (f *homeworkFlags) meetAgent(command *cobra.Command) error {
	agent, err := arena.NewEngine(command.Context(), "agent", "agent --preset "+f.plan.Preset, greetingLimits)
	if f.plan.AgentBuild = summary.Build(agent.Checksum); err == nil && f.plan.Preset == player.DefaultPreset {
		f.report.Remade, err = f.weights().Remade(command.Context())
	}
	return err
}
