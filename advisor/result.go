package advisor

import (
	"iter"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets/source"
)

// Result is the analysis of one script.
type Result struct {
	File *source.File
	// Name is the script's path within its project.
	Name string
	// Statements are the script's own, without those of sourced files.
	Statements []*Statement
	// Findings come costliest first.
	Findings []*Finding
	// Refused reports that the file was not read as HiveQL at all; a finding says why.
	Refused bool
	// Failure, when set, says why hadvise could not do its job on this file.
	Failure string

	advisor *Advisor
}

// Again analyses the same script with another text.
func (r *Result) Again(text string) *Result {
	return r.advisor.Analyze(source.NewFile(r.File.Path, text), r.Name)
}

// Unsized names the tables whose sizes would sharpen the advice, once for each statement that reads them.
func (r *Result) Unsized() (names []string) {
	for _, s := range r.Statements {
		if s.Plan != nil {
			names = append(names, s.Plan.Unsized...)
		}
	}
	return names
}

// Tables yields what the catalog knows of each table that the script reads, once for each read.
func (r *Result) Tables() iter.Seq[*catalog.Table] {
	return func(yield func(*catalog.Table) bool) {
		for _, s := range r.Statements {
			if s.Query == nil {
				continue
			}
			for _, read := range s.Query.Reads {
				if read.Scan.Table != nil && !yield(read.Scan.Table) {
					return
				}
			}
		}
	}
}
