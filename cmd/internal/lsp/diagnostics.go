package lsp

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/policy"
	"hadvise/advisor/report"
	"hadvise/advisor/secret"
	"hadvise/advisor/strictyaml"
	"hadvise/cmd/internal/workspace"
	"hadvise/sqlsets/source"
)

const diagnosticSource = "hadvise"

// publish sends the diagnostics of a buffer that has been analysed.
func (s *server) publish(d *document) {
	diagnostics := []diagnostic{}
	for _, problem := range d.analysis.Problems {
		diagnostics = append(diagnostics, s.problemDiagnostic(d, problem))
	}
	if result := resultIn(d.analysis); result != nil {
		diagnostics = append(diagnostics, s.resultDiagnostics(d, result)...)
		for _, script := range d.analysis.Results[1:] {
			diagnostics = append(diagnostics, s.initDiagnostic(d, script))
		}
		if result.Skipped != "" && d.publishedFor == nil {
			s.notify("window/logMessage", messageParams{messageInfo, report.Printable(result.File.Path + ": " + skipNote(result.Skipped))})
		}
	}
	if d.due == atOnce || !reflect.DeepEqual(diagnostics, d.published) {
		s.notify("textDocument/publishDiagnostics", publishDiagnosticsParams{d.URI, &d.Version, diagnostics})
	}
	s.lensesChanged = s.lensesChanged || d.publishedFor == d.textPositions
	d.published, d.publishedFor, d.due = diagnostics, d.textPositions, upToDate
}

func skipNote(reason string) string { return "hadvise skips this text: " + reason + "." }

func (s *server) resultDiagnostics(d *document, result *advisor.Result) (diagnostics []diagnostic) {
	for _, finding := range s.shown(result) {
		diagnostics = append(diagnostics, d.diagnosticOf(finding))
	}
	for _, piece := range result.Unread {
		if piece.Span != (source.Span{}) {
			diagnostics = append(diagnostics, diagnostic{
				Range: d.rangeOf(piece.Span), Severity: severityHint, Source: diagnosticSource, Message: report.Printable(skipNote(piece.Reason)),
			})
		}
	}
	return diagnostics
}

// shown returns the findings of at least MinSeverity, in the order of their places.
func (s *server) shown(result *advisor.Result) []*advisor.Finding {
	findings := result.Only(func(f *advisor.Finding) bool { return f.Severity >= s.MinSeverity }).Findings
	slices.SortStableFunc(findings, func(a, b *advisor.Finding) int { return a.Span.Start - b.Span.Start })
	return findings
}

func (d *document) diagnosticOf(finding *advisor.Finding) diagnostic {
	severity := severityInformation
	switch finding.Severity {
	case policy.Error:
		severity = severityError
	case policy.Warning:
		severity = severityWarning
	}
	return diagnostic{Range: d.rangeOf(finding.Span), Severity: severity, Code: finding.Rule, Source: diagnosticSource, Message: report.Printable(finding.Message)}
}

// noteOnFile returns a diagnostic on the first line, for what concerns the whole buffer.
func (d *document) noteOnFile(severity int, message string) diagnostic {
	return diagnostic{Range: d.rangeOf(d.Line(1)), Severity: severity, Source: diagnosticSource, Message: report.Printable(secret.Redact(message))}
}

// problemDiagnostic keeps a buffer that could not be analysed from looking clean. It also shows a message for a
// new problem.
func (s *server) problemDiagnostic(d *document, problem error) diagnostic {
	const inThisFile, inAnyFile = "hadvise cannot check this file: ", "hadvise cannot check scripts: "
	note := d.noteOnFile(severityError, inThisFile+problem.Error())
	if inFile, ok := errors.AsType[*strictyaml.Error](problem); ok {
		uri, _ := s.uriOfPath(inFile.Path)
		at := position{Line: max(inFile.Line-1, 0)}
		note.RelatedInformation = []relatedInformation{{location{uri, textRange{at, at}}, "The fault is here."}}
	}
	if s.isNewProblem(note) {
		s.notify("window/showMessage", messageParams{messageError, inAnyFile + strings.TrimPrefix(note.Message, inThisFile)})
	}
	return note
}

// isNewProblem reports a problem that no buffer shows yet. It is false while a config or catalog is open, since
// most keystrokes there break the file for a moment.
func (s *server) isNewProblem(problem diagnostic) bool {
	for _, d := range s.documents {
		if workspace.HoldsSettings(d.path) || len(d.published) > 0 && d.published[0].Message == problem.Message {
			return false
		}
	}
	return true
}

func (s *server) initDiagnostic(d *document, script *advisor.Result) diagnostic {
	if len(script.Findings) == 0 {
		return d.noteOnFile(severityHint, "hadvise skips the init script "+script.File.Path+": "+script.Skipped+".")
	}
	at := source.Location{File: script.File, Span: script.Findings[0].Span}
	note := d.noteOnFile(severityWarning, "In the init script "+at.String()+": "+script.Findings[0].Message)
	note.RelatedInformation = []relatedInformation{{s.locationOf(at), "The fault is here."}}
	return note
}
