package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"hadvise/advisor"
	"hadvise/advisor/delta"
	"hadvise/advisor/policy"
	"hadvise/advisor/report"
	"hadvise/cmd/internal/since"
	"hadvise/cmd/internal/workspace"
	"hadvise/docs"
	"hadvise/rules"
)

// analyze analyses the scripts at paths.
func analyze(cmd *cobra.Command, flags workspace.Flags, paths []string) (workspace.Analysis, error) {
	p, err := workspace.Open(workspace.Tree{}, flags, rules.All())
	if err != nil {
		return workspace.Analysis{}, err
	}
	return analyzer(cmd)(p, paths), nil
}

// analyzeAll is analyze for a command that cannot go on past a path that it fails to read.
func analyzeAll(cmd *cobra.Command, flags workspace.Flags, paths []string) ([]*advisor.Result, error) {
	analysis, err := analyze(cmd, flags, paths)
	return analysis.Results, errors.Join(append(analysis.Problems, err)...)
}

// analyzeSince compares the scripts on disk with those at a git revision.
func analyzeSince(cmd *cobra.Command, ref string, flags workspace.Flags, paths []string) (workspace.Analysis, *delta.Delta, error) {
	comparison, done, err := since.WorkingTree(cmd.Context(), ref, paths[0])
	if err != nil {
		return workspace.Analysis{}, nil, fmt.Errorf("--since: %w", err)
	}
	defer done()
	return compare(cmd, comparison, flags, paths)
}

// compare analyses the scripts at paths on both sides of a change.
func compare(cmd *cobra.Command, change *since.Comparison, flags workspace.Flags, paths []string) (workspace.Analysis, *delta.Delta, error) {
	present, err := workspace.Open(change.Now, flags, rules.All())
	if err != nil {
		return workspace.Analysis{}, nil, err
	}
	return change.Run(present, paths, analyzer(cmd))
}

// analyzer returns the function that analyses paths in a workspace, and shows its progress on a terminal.
func analyzer(cmd *cobra.Command) since.Analyzer {
	return func(w *workspace.Workspace, paths []string) workspace.Analysis {
		progress := newProgressLine(cmd.ErrOrStderr(), "analysed")
		defer progress.clear()
		return w.Analyze(paths, cmd.InOrStdin(), progress.update)
	}
}

func newReport(analysis workspace.Analysis, minSeverity *choice) *report.Report {
	var ignored []report.Skip
	for _, script := range analysis.Ignored {
		ignored = append(ignored, report.Skip{Path: script.Path, Name: script.Name, Reason: "ignored by git"})
	}
	return &report.Report{
		Files: analysis.Results, Unopened: ignored, Unread: len(analysis.Problems), MinSeverity: minSeverity.severity(), Plan: report.PlanNone,
		Rules: rules.All(), RulePage: docs.RulePage, Version: currentVersion(), Today: time.Now(),
	}
}

// conclude is exit for a report. A file that could not be analysed in full is one more problem.
func conclude(cmd *cobra.Command, r *report.Report, problems []error, failOn policy.Severity) error {
	for _, file := range r.Files {
		if reason := file.Incomplete().Reason; reason != "" {
			problems = append(problems, fmt.Errorf("%s: %s", file.File.Path, reason))
		}
	}
	return exit(cmd, problems, r.Reaches(failOn))
}

// exit prints the problems, last so that they are seen, and returns the exit status as an error.
func exit(cmd *cobra.Command, problems []error, findingsFail bool) error {
	for _, problem := range problems {
		complain(cmd.ErrOrStderr(), problem)
	}
	switch {
	case len(problems) > 0:
		return exitStatus(exitTrouble)
	case findingsFail:
		return exitStatus(exitFindings)
	}
	return nil
}

// hideBaselined takes out the findings that the baseline holds.
func hideBaselined(r *report.Report) {
	for i, file := range r.Files {
		r.Files[i] = file.Beyond()
		r.Baselined += len(file.Findings) - len(r.Files[i].Findings)
	}
}
