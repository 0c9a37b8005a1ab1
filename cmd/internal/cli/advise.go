package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hadvise/advisor"
	"hadvise/advisor/delta"
	"hadvise/advisor/policy"
	"hadvise/advisor/report"
	"hadvise/cmd/internal/workspace"
)

type adviseFlags struct {
	reportFlags
	project workspace.Flags
	fix     fixFlags
	plan    *choice
	since   string
	version bool
}

func newAdviseCommand() *cobra.Command {
	var f adviseFlags
	cmd := &cobra.Command{
		Use:   "hadvise [flags] PATH...",
		Short: "Predict what Hive will do with a script, and how to make it do better",
		Long: `hadvise reads HiveQL scripts, predicts their mappers, reducers and files, and
recommends changes. It needs no cluster.

A PATH is a file, a folder or - for standard input. In a folder, hadvise reads *.hql, *.q, *.sql
and *.hive, and the HiveQL in shell scripts, Python and workflows.
The exit status is 1 when a finding reaches --fail-on, and 2 when hadvise could not do its job.`,
		Example: `  hadvise daily.hql --profile hive-3.1 --size logs=570GiB
  hadvise --fix etl/`,
		Args: cobra.ArbitraryArgs,
		// Without this, a command that has subcommands completes no file names.
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE:              f.run,
	}
	addProjectFlags(cmd, &f.project)
	f.addReportFlags(cmd)
	f.plan = addChoice(cmd, "plan", "auto", "how much of the plan to show", "auto", "none", "brief", "full")
	cmd.Flags().StringVar(&f.since, "since", "", "report only the findings and plans that differ from those at the git revision `REF`")
	// Cobra's own flag would need a template, and text/template keeps the linker from dropping unused methods.
	cmd.Flags().BoolVarP(&f.version, "version", "v", false, "print the version of hadvise")
	addBaselineFlag(cmd, &f.project)
	f.fix.addTo(cmd)
	return cmd
}

func (f *adviseFlags) run(cmd *cobra.Command, paths []string) error {
	if f.version {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), "hadvise", currentVersion())
		return err
	}
	if len(paths) == 0 {
		return errors.New("name a script, a folder or - for standard input; see `hadvise --help`")
	}
	if err := f.check(); err != nil {
		return err
	}
	r, problems, err := f.report(cmd, paths)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if f.fix.wanted() {
		var failures []error
		out, failures = f.fix.run(cmd, r, fixable(r))
		if r.Since != nil {
			if r, problems, err = f.report(cmd, paths); err != nil {
				return err
			}
		}
		problems = append(problems, failures...)
	}
	return f.publish(cmd, out, r, problems)
}

func (f *adviseFlags) report(cmd *cobra.Command, paths []string) (r *report.Report, problems []error, err error) {
	var analysis workspace.Analysis
	var difference *delta.Delta
	f.project.Detail = f.detail(cmd)
	if cmd.Flags().Changed("since") {
		analysis, difference, err = analyzeSince(cmd, f.since, f.project, paths)
	} else {
		analysis, err = analyze(cmd, f.project, paths)
	}
	r = newReport(analysis, f.minSeverity)
	r.Since, r.Plan, r.Quiet = difference, f.planDetail(len(r.Files)), f.quiet && !f.summary
	r.Overview, r.OnlyOverview = f.summary || len(r.Files) > 1 && !f.quiet && difference == nil, f.summary
	r.ShowWaiting = f.forPeople() && len(r.Files) == 1 && !f.quiet && !f.summary
	return r, analysis.Problems, err
}

// detail returns how much of each plan and finding the analysis must keep for the report.
func (f *adviseFlags) detail(cmd *cobra.Command) advisor.Detail {
	switch {
	case f.format.value == "mermaid" || f.format.value == "text" && f.plan.value == "full" || cmd.Flags().Changed("since"):
		return advisor.WholePlans
	case !f.forPeople() || f.minSeverity.severity() == policy.Info || f.fix.wanted():
		return advisor.Usual
	case f.format.value == "text" && f.plan.value != "brief":
		return advisor.Bare
	}
	return advisor.Terse
}

func (f *adviseFlags) planDetail(files int) report.PlanDetail {
	const mostDrawnFiles = 50
	switch {
	case f.plan.value != "auto":
		return report.PlanDetail(f.plan.value)
	case files == 1 && !f.quiet && !f.fix.wanted(), files <= mostDrawnFiles && f.format.value == "html":
		return report.PlanBrief
	}
	return report.PlanNone
}
