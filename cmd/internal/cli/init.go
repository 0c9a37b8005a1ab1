package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/policy"
	"hadvise/advisor/report"
	"hadvise/cmd/internal/config"
	"hadvise/cmd/internal/interrupt"
	"hadvise/cmd/internal/survey"
	"hadvise/cmd/internal/workspace"
	"hadvise/rules"
	"hadvise/sqlsets/source"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Write a " + config.Name + " that suits a repository, and say what to do next",
		Long: `init looks at the files of a folder, which is the current one by default. It writes a commented
` + config.Name + ` there, with the likely profile and the files to include and exclude. It never overwrites one.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			return initialize(cmd, append(args, ".")[0])
		},
	}
}

func initialize(cmd *cobra.Command, folder string) error {
	project, err := lookAt(cmd, folder)
	if err != nil {
		return err
	}
	draft, path := survey.Take(project), filepath.Join(folder, config.Name)
	if err := interrupt.Postpone(func() error { return create(path, draft.Config()) }); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	analysis, err := analyze(cmd, workspace.Flags{Detail: advisor.Terse}, []string{folder})
	if err != nil {
		return err
	}
	r := &report.Report{Files: analysis.Results, MinSeverity: policy.Warning}
	_, err = io.WriteString(cmd.OutOrStdout(), introduction(path, draft, r)+nextSteps(folder, r))
	return err
}

// lookAt analyses a folder that no config applies to.
func lookAt(cmd *cobra.Command, folder string) (survey.Project, error) {
	w, err := workspace.Open(workspace.Tree{}, workspace.Flags{Detail: advisor.Terse}, rules.All())
	if err != nil {
		return survey.Project{}, err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return survey.Project{}, fmt.Errorf("%s is not a folder; name the top of your repository", folder)
	}
	if existing, err := w.ConfigOf(folder); err != nil {
		return survey.Project{}, err
	} else if existing != "" {
		return survey.Project{}, fmt.Errorf("%s already applies to this folder, and is left as it is; edit it, or move it away to start again", existing)
	}
	project := survey.Project{
		Names: w.NamesIn(folder), Results: map[string]*advisor.Result{},
		Head: func(name string) *source.File { return w.Head(filepath.Join(folder, name)) },
	}
	for _, result := range analyzer(cmd)(w, []string{folder}).Results {
		if name, err := filepath.Rel(folder, result.File.Path); err == nil {
			project.Results[filepath.ToSlash(name)] = result
		}
	}
	return project, nil
}

// create writes a file only if nothing has its name, not even a link.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func introduction(path string, draft survey.Draft, r *report.Report) string {
	lines := []string{"Wrote " + path + ".", "  profile: " + draft.Profile.Profile.String() + ". " + draft.Profile.Reason}
	for _, list := range []struct {
		key      string
		patterns []string
	}{{"include", draft.Include}, {"exclude", draft.Exclude}} {
		const shown = 3
		if n := len(list.patterns); n > shown {
			list.patterns = append(slices.Clone(list.patterns[:shown]), "and "+estimate.Number(int64(n-shown))+" more")
		}
		if len(list.patterns) > 0 {
			lines = append(lines, "  "+list.key+": "+strings.Join(list.patterns, ", "))
		}
	}
	if len(r.Files) == 0 {
		lines = append(lines, "No HiveQL was found. If your scripts have other extensions, list them under include.")
	} else {
		lines = append(lines, "With it, hadvise finds "+r.Summary()+".")
	}
	for i := range lines {
		lines[i] = report.Printable(lines[i])
	}
	return strings.Join(lines, "\n") + "\n"
}

func nextSteps(folder string, r *report.Report) string {
	steps := []string{
		"Check the profile in that file: it decides what is an error.",
		"`hadvise --summary .` shows where the findings are, and `hadvise FILE` explains one script.",
		"To count mappers and reducers, uncomment catalog in that file, and let `hadvise catalog pull .` fetch the sizes from your cluster.",
	}
	if r.Reaches(policy.Warning) {
		steps = append(steps,
			"`hadvise --diff .` shows the safe fixes, and `hadvise --fix .` applies them.",
			"For a hook or CI that reports only new findings, uncomment baseline, and run `hadvise baseline .` once.")
	}
	text := "\nNext:\n"
	if filepath.Clean(folder) != "." {
		text = "\nNext, in " + report.Printable(folder) + ":\n"
	}
	for i, step := range steps {
		text += fmt.Sprintf("  %d. %s\n", i+1, step)
	}
	return text
}
