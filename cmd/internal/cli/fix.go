package cli

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/fix"
	"hadvise/advisor/policy"
	"hadvise/advisor/report"
	"hadvise/cmd/internal/atomicfile"
	"hadvise/cmd/internal/interrupt"
	"hadvise/cmd/internal/workspace"
	"hadvise/sqlsets/source"
)

type fixFlags struct{ write, diff, unsafe bool }

func (f *fixFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.write, "fix", false, "apply the first safe option of each finding shown")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print what --fix would change, and change nothing")
	cmd.Flags().BoolVar(&f.unsafe, "unsafe", false, "let --fix and --diff use options that are not shown to be safe")
}

func (f *fixFlags) wanted() bool { return f.write || f.diff }

// run fixes the report's files, or prints their diffs. Afterwards the report holds what is left to
// do. It returns where the report should go, since a diff or a fixed standard input takes standard output.
func (f *fixFlags) run(cmd *cobra.Command, r *report.Report, wanted func(*advisor.Finding) bool) (reportTo io.Writer, problems []error) {
	// A signal stops the run between two files, so that it can say which were fixed.
	ctx, stop := interrupt.Watch(cmd.Context())
	defer stop()

	reportTo = cmd.OutOrStdout()
	progress := newProgressLine(cmd.ErrOrStderr(), "tried the fixes in")
	show := func(text string) (err error) {
		if text != "" {
			progress.clear()
			_, err = io.WriteString(cmd.OutOrStdout(), text)
		}
		return err
	}
	var findings, files, unsafe, unnamed int64
	for i, before := range r.Files {
		if ctx.Err() != nil {
			problems = append(problems, fmt.Errorf("interrupted before %s; it and the files after it are unchanged", before.File.Path))
			break
		}
		progress.update(i, len(r.Files))
		if before.ReadOnly {
			if f.canFix(before, wanted) {
				unnamed++
			}
			continue
		}
		after, fixed := fix.Apply(before, fix.Policy{Unsafe: f.unsafe, Wanted: wanted})
		unsafe += onlyUnsafe(after, wanted)
		var err error
		switch {
		case f.diff:
			reportTo, err = cmd.ErrOrStderr(), show(fix.Diff(before.File, after.File))
			after = before
		case before.File.Path == workspace.Stdin:
			reportTo, err = cmd.ErrOrStderr(), show(after.File.Text)
		case fixed > 0:
			err = replaceScript(before.File, after.File)
		}
		if err != nil {
			problems = append(problems, err)
		} else if fixed > 0 {
			r.Files[i], findings, files = after, findings+int64(fixed), files+1
		}
	}
	progress.clear()
	f.announce(cmd.ErrOrStderr(), findings, files, unsafe, r.Quiet)
	if unnamed > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "left %s alone; --fix edits a host file, or a script that it runs, only if you name it or list it under include in .hadvise.yaml\n",
			estimate.Count(unnamed, "file"))
	}
	return reportTo, problems
}

// fixable returns the test for the findings that the report would show. After a comparison it also analyses each file
// with new findings again, since the fixer must see the old ones too to tell whether it brings any.
func fixable(r *report.Report) func(*advisor.Finding) bool {
	held, fresh := policy.Entries{}, map[string]bool{}
	for i, file := range r.Files {
		maps.Copy(held, file.Baseline.Entries(file.RecordedAs))
		if r.Since == nil || len(file.Findings) == 0 {
			continue
		}
		for _, finding := range file.Findings {
			fresh[finding.Fingerprint] = true
		}
		r.Files[i] = file.Again(file.File.Text)
	}
	return func(finding *advisor.Finding) bool {
		return finding.Severity >= r.MinSeverity && held[finding.Fingerprint] == "" && (r.Since == nil || fresh[finding.Fingerprint])
	}
}

func (f *fixFlags) canFix(result *advisor.Result, wanted func(*advisor.Finding) bool) bool {
	return slices.ContainsFunc(result.Findings, func(finding *advisor.Finding) bool {
		_, ok := finding.Fix(f.unsafe)
		return ok && wanted(finding)
	})
}

// onlyUnsafe counts the wanted findings that only --unsafe can fix.
func onlyUnsafe(result *advisor.Result, wanted func(*advisor.Finding) bool) (count int64) {
	for _, finding := range result.Findings {
		_, hasSafe := finding.Fix(false)
		if _, hasAny := finding.Fix(true); hasAny && !hasSafe && wanted(finding) {
			count++
		}
	}
	return count
}

func (f *fixFlags) announce(stderr io.Writer, findings, files, unsafe int64, quiet bool) {
	verb := "fixed"
	if f.diff {
		verb = "would fix"
	}
	var more string
	if unsafe > 0 && !f.unsafe {
		more = fmt.Sprintf("; --unsafe can fix %s more", estimate.Number(unsafe))
	}
	if findings > 0 || !quiet {
		fmt.Fprintf(stderr, "%s %s in %s%s\n", verb, estimate.Count(findings, "finding"), estimate.Count(files, "file"), more)
	}
}

// replaceScript writes the fixed script, unless someone has saved another text since it was read.
func replaceScript(before, after *source.File) error {
	current, err := os.ReadFile(before.Path)
	switch {
	case err != nil:
		return err
	case string(current) == after.Text: // fixed already, through another link to it
		return nil
	case string(current) != before.Text:
		return fmt.Errorf("%s changed while it was being analysed, so it was not fixed; run again", before.Path)
	}
	return atomicfile.Write(before.Path, []byte(after.Text))
}
