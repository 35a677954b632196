package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/base/output"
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
}

func newHomeworkCommand() *cobra.Command {
	var f homeworkFlags
	command := &cobra.Command{
		Use:   "homework --id ID [flags] [BOARD...]",
		Short: "Play your own match and studies in a given time, then write the report and the zip",
		Long: `Play the match on your boards, and the studies for the time that is left. Then write the report,
from those games alone, and the zip. Run it in the project's folder. The same command resumes.`,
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
	flags.StringVar(&f.studies, "studies", "studies", "the `FOLDER` of the study files")
	registerText(command, &f.report)
	flags.StringVar(&f.plan.Folder, "out", "homework", "the `FOLDER` to write to")
	flags.Int64Var(&f.began, "began", 0, "count the time from these `SECONDS` since 1970, as make does to include the build")
	cobra.CheckErr(command.MarkFlagRequired("id"))
	return command
}

func (f *homeworkFlags) run(command *cobra.Command, boards []string) error {
	began := time.Unix(cmp.Or(f.began, time.Now().Unix()), 0)
	say := func(text string) {
		fmt.Fprintf(command.ErrOrStderr(), "\n== %s (at %v of %v)\n", text, time.Since(began).Round(time.Second), f.plan.Within)
	}
	step := func(text string, args ...string) error {
		if args == nil {
			say(text + ": done before")
			return nil
		}
		say(text)
		root := NewRoot()
		root.SetArgs(args)
		root.SetOut(command.OutOrStdout())
		root.SetErr(command.ErrOrStderr())
		return root.ExecuteContext(command.Context())
	}
	f.plan.BoardPaths, f.report.Author = append(f.plan.BoardPaths, boards...), cmp.Or(f.report.Author, f.id)
	say("Checking")
	checking := time.Now()
	if err := f.prepare(command); err != nil {
		return err
	}
	trial := time.Since(checking)
	lock, err := output.Lock(f.plan.Folder)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	work, err := f.plan.Resume()
	if err != nil {
		return err
	}
	if work.Earlier != "" {
		fmt.Fprintf(command.ErrOrStderr(), "The results of the earlier plan are now in %s.\n", work.Earlier)
	}
	if err := step("The match", work.Match()...); err != nil {
		return err
	}
	if err := step("The studies", work.Studies(time.Since(began), trial)...); err != nil {
		return err
	}
	pdf, r := f.pdf(), f.report
	if err := step("The report", "report", "--results", work.Results(), "--plots", work.Plots(), "--out", pdf,
		"--prose", r.Prose, "--title", r.Title, "--author", r.Author, "--font", r.Font); err != nil {
		return err
	}
	if err := step("The zip", "submission", "--id", f.id, "--report", pdf, "--out", work.Folder); err != nil {
		return err
	}
	say("Read " + pdf + " before you hand the zip in")
	return nil
}

func (f *homeworkFlags) pdf() string { return filepath.Join(f.plan.Folder, "report.pdf") }

// prepare finds before the first game all that could stop the last step.
func (f *homeworkFlags) prepare(command *cobra.Command) error {
	p := &f.plan
	if err := cmp.Or(checkPositive(command.Flags()), p.Budget.Check()); err != nil {
		return err
	}
	if p.StudyFiles, _ = filepath.Glob(filepath.Join(f.studies, "*.toml")); p.StudyFiles == nil {
		return fmt.Errorf("%s has no study file: run this inside the project's folder", f.studies)
	}
	if err := p.CheckOutputs(output.File{Path: f.pdf(), Kind: output.Report}, submission.Options{ID: f.id, Out: p.Folder}.Output()); err != nil {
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
	engines, err := arena.NewEngines(command.Context(), []string{"agent", p.Opponent}, greetingLimits)
	if err != nil {
		return err
	}
	if !engines[arena.B].Bundled() {
		fmt.Fprintf(command.ErrOrStderr(), "%q keeps its own time. If it is slow, the match overruns --within and leaves each study one deal.\n", p.Opponent)
	}
	if err := submission.Check(command.Context(), submission.Options{ID: f.id, Project: "."}); err != nil {
		return err
	}
	p.AgentBuild, p.OpponentBuild, p.Cores = summary.Build(engines[arena.A].Checksum), summary.Build(engines[arena.B].Checksum), runner.Cores()
	return nil
}
