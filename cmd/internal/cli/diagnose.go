package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hadvise/advisor"
	"hadvise/advisor/diagnose"
	"hadvise/advisor/report"
	"hadvise/cmd/internal/workspace"
)

type diagnoseFlags struct {
	project                            workspace.Flags
	script                             string
	format, minSeverity, failOn, color *choice
}

func newDiagnoseCommand() *cobra.Command {
	var f diagnoseFlags
	cmd := &cobra.Command{
		Use:   "diagnose LOG... [--script FILE]",
		Short: "Say from a run's log where its time went, or why it failed",
		Long: `Each LOG, or - for standard input, is the output of the Hive CLI or of Beeline, or a
scheduler's log that holds it. It may be gzipped or incomplete. The output of EXPLAIN is read too.

With --script, or when the log echoes its statements, each stage is matched to its clause, and the
options are planned with the sizes that the log shows.`,
		Example: `  hadvise diagnose run.log
  hadvise diagnose run.log.gz --script daily.hql --catalog catalog.yaml`,
		// This takes the place of heap.MakeRoom. A long log makes garbage without end, which would fill all that room.
		PersistentPreRun: func(*cobra.Command, []string) {},
		RunE:             f.run,
	}
	addProjectFlags(cmd, &f.project)
	cmd.Flags().StringVar(&f.script, "script", "", "the script `FILE` that ran")
	f.format = addChoice(cmd, "format", "text", "the report's format", "text", "json", "html")
	f.minSeverity = addMinSeverity(cmd, "the lowest severity to show")
	f.failOn = addFailOn(cmd, "the lowest severity that gives exit status 1")
	f.color = addColor(cmd)
	return cmd
}

func (f *diagnoseFlags) run(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name a log, or - for standard input; see `hadvise diagnose --help`")
	}
	if f.script == workspace.Stdin && slices.Contains(paths, workspace.Stdin) {
		return errors.New("standard input can be the log or the script, not both")
	}
	out := cmd.OutOrStdout()
	all := &report.Diagnoses{MinSeverity: f.minSeverity.severity(), Color: useColor(f.color.value, out)}
	var problems []error
	named := newLoggedScript(f.script, f.project, cmd.InOrStdin())
	for _, path := range paths {
		if diagnosis, err := f.diagnose(cmd, path, named); err != nil {
			problems = append(problems, err)
		} else {
			all.Logs = append(all.Logs, diagnosis)
		}
	}
	if write := map[string]func(io.Writer) error{"text": all.Text, "json": all.JSON, "html": all.HTML}[f.format.value]; len(all.Logs) > 0 {
		if err := write(out); err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
	}
	return exit(cmd, problems, all.Reaches(f.failOn.severity()))
}

func (f *diagnoseFlags) diagnose(cmd *cobra.Command, path string, named *loggedScript) (*diagnose.Diagnosis, error) {
	log, err := readLog(cmd, path)
	if err != nil {
		return nil, err
	}
	var script *advisor.Result
	if f.script != "" {
		script, err = named.analyzeFor(log)
	} else if text := diagnose.Echoed(log); text != "" {
		script, err = newLoggedScript(workspace.Stdin, f.project, strings.NewReader(text)).analyzeFor(log)
	}
	if err != nil {
		return nil, err
	}
	if script != nil && (script.Skipped != "" || script.Failure.Happened()) {
		if f.script != "" {
			return nil, fmt.Errorf("%s: %s", f.script, cmp.Or(script.Skipped, script.Failure.Reason))
		}
		script = nil // the log can be diagnosed without its echoed statements
	}
	diagnosis := diagnose.Diagnose(path, log, script)
	diagnosis.Echoed = f.script == ""
	return diagnosis, nil
}
