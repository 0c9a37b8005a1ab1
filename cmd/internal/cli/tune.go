package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hadvise/advisor"
	"hadvise/advisor/report"
	"hadvise/advisor/tune"
	"hadvise/cmd/internal/workspace"
)

// mostTasks is Hadoop's own limit: it counts tasks in a 32-bit integer.
const mostTasks = 1<<31 - 1

type tuneFlags struct {
	project workspace.Flags
	line    int
	aim     tune.Aim
	counts  map[tune.Quantity]*int64
	format  *choice
}

func newTuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune FILE [--line N] [--stage N | --table NAME] [--mappers N] [--reducers N] [--files N]",
		Short: "Find a statement's best plan, or the changes that give it N mappers, reducers or files",
		Long: `With no count, tune searches the settings and the safe rewrites together for the plan with the
least work, and prints the plan before and after.

With counts, it looks for the smallest change that gives them all on the script's engine and release.
It aims at the largest scan and the largest shuffle, unless --stage or --table says otherwise. When a
count cannot be reached it says why, gives the nearest, and exits with status 1.

It prints the lines to paste, names any stage that gets much worse, and changes no file.`,
		Example: `  hadvise tune daily.hql --catalog catalog.yaml
  hadvise tune daily.hql --size logs=570GiB --mappers 500
  hadvise tune daily.hql --catalog catalog.yaml --stage 2 --reducers 200 --files 20`,
		RunE: f.run,
	}
	addProjectFlags(cmd, &f.project)
	flags := cmd.Flags()
	flags.IntVar(&f.line, "line", 0, "the statement on line `N`; needed when the script has several queries")
	flags.IntVar(&f.aim.Stage, "stage", 0, "tune stage `N` of the statement's plan")
	flags.StringVar(&f.aim.Table, "table", "", "tune the stage that reads the table `NAME`, or the files written to it")
	f.counts = map[tune.Quantity]*int64{
		tune.Mappers:  flags.Int64("mappers", 0, "aim at `N` mappers in the largest scan"),
		tune.Reducers: flags.Int64("reducers", 0, "aim at `N` reducers in the largest shuffle"),
		tune.Files:    flags.Int64("files", 0, "aim at `N` output files"),
	}
	f.format = addChoice(cmd, "format", "text", "the answer's format", "text", "json")
	return cmd
}

func (f *tuneFlags) run(cmd *cobra.Command, paths []string) error {
	if len(paths) != 1 {
		return errors.New("name one script, or - for standard input; see `hadvise tune --help`")
	}
	goals, err := f.goals(cmd)
	if err != nil {
		return err
	}
	results, err := analyzeAll(cmd, f.project, paths)
	if err != nil {
		return err
	}
	if len(results) == 0 {
		return fmt.Errorf("%s holds no HiveQL to tune", paths[0])
	}
	if len(results) > 1 && results[0].File.Path != paths[0] {
		return fmt.Errorf("%s holds %d scripts; name one", paths[0], len(results))
	}
	if reason := results[0].Skipped; reason != "" {
		return fmt.Errorf("%s is skipped (%s), so it has nothing to tune", paths[0], reason)
	}
	script, statement, err := statementToTune(results[0], f.line, cmd.Flags().Changed("line"))
	if err == nil {
		err = f.aim.Check(statement.Plan)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", results[0].File.Path, err)
	}
	advisor.Locate(statement)
	tuning := report.Tuning{Statement: statement, Written: script.Written}
	if len(goals) == 0 {
		tuning.Answer = tune.Improve(script, statement, f.aim)
	} else {
		tuning.Answer = tune.Solve(script, statement, f.aim, goals...)
	}
	write := tuning.Text
	if f.format.value == "json" {
		write = tuning.JSON
	}
	if err := write(cmd.OutOrStdout()); err != nil {
		return fmt.Errorf("cannot write the answer: %w", err)
	}
	if !tuning.Reached {
		return exitStatus(exitFindings)
	}
	return nil
}

// goals returns the counts asked for, and checks the aim's flags.
func (f *tuneFlags) goals(cmd *cobra.Command) (goals []tune.Goal, _ error) {
	switch given := cmd.Flags().Changed; {
	case given("stage") && given("table"):
		return nil, errors.New("give --stage or --table, not both")
	case given("stage") && f.aim.Stage < 1:
		return nil, errors.New("--stage counts from 1")
	case given("table") && f.aim.Table == "":
		return nil, errors.New("--table needs a table's name")
	}
	for _, quantity := range []tune.Quantity{tune.Mappers, tune.Reducers, tune.Files} {
		count, least := *f.counts[quantity], int64(1)
		if quantity == tune.Reducers {
			least = 0
		}
		if !cmd.Flags().Changed(string(quantity) + "s") {
			continue
		}
		if count < least || count > mostTasks {
			return nil, fmt.Errorf("--%ss must be from %d to %d", quantity, least, mostTasks)
		}
		goals = append(goals, tune.Goal{Quantity: quantity, Count: count})
	}
	return goals, nil
}
