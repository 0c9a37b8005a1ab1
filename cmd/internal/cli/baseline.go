package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hadvise/advisor/estimate"
	"hadvise/advisor/report"
	"hadvise/cmd/internal/atomicfile"
	"hadvise/cmd/internal/workspace"
)

func newBaselineCommand() *cobra.Command {
	var flags workspace.Flags
	var move moveFlags
	cmd := &cobra.Command{
		Use:   "baseline PATH... [--baseline FILE]",
		Short: "Record today's findings, so that later runs hide them",
		Long: `Record the findings of the scripts at each PATH, in the file that --baseline or the
config's key baseline names. The entries of other scripts are kept, unless those
scripts are gone. Give the same settings as when checking.`,
		Example: "  hadvise baseline . --baseline .hadvise-baseline.json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if move.from != "" || move.to != "" {
				if flags.Baseline.Path == nil {
					return errors.New("the findings of an upgrade need a file of their own; name it with --baseline")
				}
				if _, err := move.apply(&flags); err != nil {
					return err
				}
			}
			return recordBaselines(cmd, flags, paths)
		},
	}
	move.addTo(cmd)
	addProjectFlags(cmd, &flags)
	addBaselineFlag(cmd, &flags)
	cmd.Flags().Lookup("baseline").Usage = "the `FILE` to create or update"
	flags.Baseline.MayBeMissing = true
	return cmd
}

func addBaselineFlag(cmd *cobra.Command, flags *workspace.Flags) {
	flags.Baseline.Wanted = true
	cmd.Flags().Func("baseline", "hide the findings recorded in `FILE` by hadvise baseline", func(path string) error {
		flags.Baseline.Path = &path
		return nil
	})
}

func recordBaselines(cmd *cobra.Command, flags workspace.Flags, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name the scripts, as in `hadvise baseline . --baseline .hadvise-baseline.json`")
	}
	analysis, err := analyze(cmd, flags, paths)
	if err != nil {
		return err
	}
	for _, file := range analysis.Baselines {
		file.ForgetGone(paths)
	}
	for _, result := range analysis.Results {
		if result.Baseline == nil {
			return fmt.Errorf("no baseline file is named for %s; add --baseline .hadvise-baseline.json, or set the key baseline in .hadvise.yaml", result.File.Path)
		}
		if !result.Failure.Happened() {
			result.Baseline.Record(result.RecordedAs, result.Entries())
		}
	}
	for _, file := range analysis.Baselines {
		if err := writeBaseline(cmd, file); err != nil {
			return err
		}
	}
	r := &report.Report{Files: analysis.Results, Unread: len(analysis.Problems)}
	hideBaselined(r) // so that a statement that hadvise refused, and that is now in the baseline, does not give exit status 2
	fmt.Fprint(cmd.ErrOrStderr(), r.SkipNotes())
	return conclude(cmd, r, analysis.Problems, never)
}

func writeBaseline(cmd *cobra.Command, file *workspace.Baseline) error {
	data, err := file.Marshal()
	if err == nil {
		err = atomicfile.Write(file.Path, data)
	}
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s holds %s\n", report.Printable(file.Path), estimate.Count(int64(file.Len()), "finding"))
	}
	return err
}
