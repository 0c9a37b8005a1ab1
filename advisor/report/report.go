// Package report writes findings and plans, in one small file for each format.
package report

import (
	"io"
	"iter"
	"slices"
	"time"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/delta"
	"hadvise/advisor/policy"
	"hadvise/advisor/upgrade"
)

// PlanDetail is how much of each plan the text shows.
type PlanDetail string

// The levels of detail.
const (
	PlanNone  PlanDetail = "none"
	PlanBrief PlanDetail = "brief"
	PlanFull  PlanDetail = "full"
)

// Report is everything that one run has to say.
type Report struct {
	Files []*advisor.Result
	// Unopened are the scripts that were skipped without being opened.
	Unopened []Skip
	// Rules are all the rules, for the formats that describe them.
	Rules []*analysis.Rule
	// Version is hadvise's own.
	Version string
	// Unread counts the named files that could not be opened.
	Unread int
	// Today dates the catalog's facts.
	Today time.Time
	// RulePage returns a rule's page, for the formats that carry help.
	RulePage func(id string) string
	// Since is set after a comparison with an earlier revision. Files then hold only new findings.
	Since *delta.Delta
	// Upgrade is set for a move between clusters. Files then hold only what the move brings.
	Upgrade *upgrade.Readiness
	// Baselined counts the findings that a baseline took out of Files.
	Baselined int

	// MinSeverity hides lesser findings, except in JSON.
	MinSeverity policy.Severity
	Plan        PlanDetail
	Color       bool
	// ShowWaiting adds to the text the findings that wait only for a size.
	ShowWaiting bool
	// Overview ends the text with the findings by rule and folder, and the heaviest statements.
	// OnlyOverview leaves out the findings and plans before that.
	Overview, OnlyOverview bool
	// Quiet leaves only the skipped files in the text when it has no finding to show.
	Quiet bool
}

// Format is one way to write a report.
type Format struct {
	Name  string
	Write func(io.Writer, *Report) error
	// OnlyFindings is set when the format has no place for the skipped files.
	OnlyFindings bool
}

// Formats returns every format, the default first.
func Formats() []Format {
	return []Format{
		{Name: "text", Write: Text},
		{Name: "json", Write: JSON},
		{Name: "sarif", Write: SARIF},
		{Name: "github", Write: GitHub},
		{Name: "gitlab", Write: GitLab, OnlyFindings: true},
		{Name: "rdjsonl", Write: RDJSONL, OnlyFindings: true},
		{Name: "markdown", Write: Markdown},
		{Name: "mermaid", Write: Mermaid},
		{Name: "html", Write: HTML},
	}
}

// Shown yields the findings that reach MinSeverity, each with its file.
func (r *Report) Shown() iter.Seq2[*advisor.Result, *advisor.Finding] {
	return func(yield func(*advisor.Result, *advisor.Finding) bool) {
		for _, file := range r.Files {
			for _, finding := range file.Findings {
				if finding.Severity >= r.MinSeverity && !yield(file, finding) {
					return
				}
			}
		}
	}
}

// Complete reports whether hadvise could do its job on every file.
func (r *Report) Complete() bool {
	return r.Unread == 0 && !slices.ContainsFunc(r.Files, func(file *advisor.Result) bool { return file.Incomplete().Happened() })
}

// Reaches reports whether any finding, shown or not, is at least as grave as severity.
func (r *Report) Reaches(severity policy.Severity) bool {
	for _, file := range r.Files {
		for _, finding := range file.Findings {
			if finding.Severity >= severity {
				return true
			}
		}
	}
	return false
}
