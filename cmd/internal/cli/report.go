package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"hadvise/advisor/report"
)

// reportFlags say how findings are shown, and which of them fail the run.
type reportFlags struct {
	format, minSeverity, failOn, color *choice
	quiet, summary                     bool
}

func (f *reportFlags) addReportFlags(cmd *cobra.Command) {
	var formats []string
	for _, format := range report.Formats() {
		formats = append(formats, format.Name)
	}
	f.format = addChoice(cmd, "format", formats[0], "the report's format", formats...)
	f.minSeverity = addMinSeverity(cmd, "the lowest severity to show and fix")
	f.failOn = addFailOn(cmd, "the lowest severity that gives exit status 1")
	f.color = addColor(cmd)
	cmd.Flags().BoolVarP(&f.quiet, "quiet", "q", false, "print no plan, and only the skipped files when there is no finding to show")
	cmd.Flags().BoolVar(&f.summary, "summary", false, "print only the overview: findings by rule and folder, the heaviest statements, and what was skipped")
}

// forPeople reports a format that hides lesser findings, and has an overview.
func (f *reportFlags) forPeople() bool { return f.format.value == "text" || f.format.value == "html" }

func (f *reportFlags) check() error {
	if f.summary && !f.forPeople() {
		return errors.New("--summary works only with --format text or html, not " + f.format.value + "; leave out one of the two flags")
	}
	return nil
}

// publish writes what the baseline leaves of a report, and returns the exit status as an error.
func (f *reportFlags) publish(cmd *cobra.Command, out io.Writer, r *report.Report, problems []error) error {
	hideBaselined(r)
	if len(r.Files) > 0 || len(problems) == 0 {
		r.Color = useColor(f.color.value, out)
		format := report.Formats()[slices.Index(f.format.choices, f.format.value)]
		if err := format.Write(out, r); err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
		if format.OnlyFindings {
			fmt.Fprint(cmd.ErrOrStderr(), r.SkipNotes())
		}
	}
	return conclude(cmd, r, problems, f.failOn.severity())
}
