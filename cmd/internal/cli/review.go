package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"hadvise/advisor/report"
	"hadvise/cmd/internal/review"
	"hadvise/cmd/internal/since"
	"hadvise/cmd/internal/workspace"
)

func newReviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review github|gitlab",
		Short: "Comment on what a pull or merge request makes worse",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name the service: `hadvise review github` or `hadvise review gitlab`")
		},
	}
	cmd.AddCommand(
		newServiceCommand("github", "a GitHub pull request", "GITHUB_TOKEN", review.GitHub),
		newServiceCommand("gitlab", "a GitLab merge request", "GITLAB_TOKEN", review.GitLab),
	)
	return cmd
}

type reviewFlags struct {
	project             workspace.Flags
	job                 review.Flags
	minSeverity, failOn *choice
	newJob              func(review.Flags) (*review.Job, error)
}

func newServiceCommand(name, request, token string, newJob func(review.Flags) (*review.Job, error)) *cobra.Command {
	f := reviewFlags{newJob: newJob}
	cmd := &cobra.Command{
		Use:   name + " [flags] [PATH...]",
		Short: "Review " + request,
		Long: "Review " + request + `: comment on its new findings, and post one summary with
the plans that it changes. A later run updates those comments.

The token comes from ` + token + `, and the rest from the CI system's usual variables.
Without a PATH, every script below the working folder is compared.`,
		RunE: f.run,
	}
	addProjectFlags(cmd, &f.project)
	f.minSeverity = addMinSeverity(cmd, "the lowest severity to comment on")
	f.failOn = addFailOn(cmd, "the lowest severity of new finding that gives exit status 1")
	addBaselineFlag(cmd, &f.project)
	flags := cmd.Flags()
	flags.BoolVar(&f.job.DryRun, "dry-run", false, "print what would be posted, and post nothing")
	flags.StringVar(&f.job.Since, "since", "", "with --dry-run, review HEAD as a request to the branch `REF`, without the service")
	flags.StringVar(&f.job.APIURL, "api-url", "", "the `URL` of the service's REST API")
	flags.StringVar(&f.job.Repository, "repo", "", "the repository's `PATH` on the service, such as team/queries")
	flags.IntVar(&f.job.Number, "number", 0, "the request's number, `N`")
	flags.StringVar(&f.job.ID, "id", "", "a `NAME` that keeps this job's comments apart from another's on the same request")
	return cmd
}

func (f *reviewFlags) run(cmd *cobra.Command, paths []string) error {
	job, err := f.newJob(f.job)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var problems []error
	r, err := job.Run(cmd.Context(), func(comparison *since.Comparison) (*report.Report, error) {
		analysis, difference, err := compare(cmd, comparison, f.project, paths)
		// A request may well delete a folder's last script.
		analysis.Problems = slices.DeleteFunc(analysis.Problems, func(err error) bool { return errors.Is(err, workspace.ErrNoScripts) })
		r := newReport(analysis, f.minSeverity)
		r.Since, problems = difference, analysis.Problems
		hideBaselined(r)
		return r, err
	}, cmd.OutOrStdout(), cmd.ErrOrStderr())
	if r == nil {
		return err
	}
	if err != nil {
		problems = append(problems, err)
	}
	return conclude(cmd, r, problems, f.failOn.severity())
}
