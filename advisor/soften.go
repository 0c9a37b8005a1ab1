package advisor

import (
	"slices"

	"hadvise/sqlsets"
)

// softenForeign makes tips of the findings in a file that another engine runs, where they may not hold.
func (w *walk) softenForeign(findings []*Finding) {
	if len(findings) == 0 || w.failure != "" {
		return
	}
	dialect := sqlsets.OtherRunner(w.file)
	if dialect == "" {
		return
	}
	for _, f := range findings {
		f.Severity, f.Options = Info, nil
		if f.Rule != UnreadableScript.ID {
			f.Message += " This holds for Hive, and the file seems meant for " + dialect + "."
		}
	}
}

// softenRepeats leaves one warning for each Root, the first in the file. A finding that --fix could
// mend keeps its severity, or each round of fixing would uncover only the next.
func softenRepeats(findings []*Finding) {
	first := map[string]*Finding{}
	rooted := slices.DeleteFunc(slices.Clone(findings), func(f *Finding) bool { return f.Root == "" || f.Severity != Warning })
	for _, f := range rooted {
		if kept := first[f.Root]; kept == nil || f.Span.Start < kept.Span.Start {
			first[f.Root] = f
		}
	}
	for _, f := range rooted {
		if _, fixable := f.Fix(true); f != first[f.Root] && !fixable {
			f.Severity = Info
		}
	}
}
