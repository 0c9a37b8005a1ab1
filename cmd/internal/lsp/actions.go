package lsp

import (
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/report"
	"hadvise/sqlsets/source"
)

// codeActions offers the options of the findings in a range, and then the comments that would ignore them. It uses
// the buffer's current text, since the diagnostics that the editor sends may be older.
func (s *server) codeActions(params codeActionParams) []codeAction {
	actions := []codeAction{}
	d, result := s.resultFor(params.TextDocument)
	if only := params.Context.Only; result == nil || len(only) > 0 && !slices.Contains(only, quickFix) && !slices.Contains(only, "") {
		return actions
	}
	span := d.spanOf(params.Range)
	if len(s.findingsAt(result, span)) == 0 { // People also ask from anywhere on a finding's line.
		span = d.Line(d.LineOf(span.Start)).Join(span)
	}
	if len(s.findingsAt(result, span)) == 0 { // Editors ask whenever the cursor moves, so this must be quick.
		return actions
	}
	if d.withOptions == nil {
		d.withOptions = s.analyse(d, true)
	}
	if result = resultIn(d.withOptions); result == nil {
		return actions
	}
	findings := s.findingsAt(result, span)
	for _, finding := range findings {
		actions = append(actions, s.optionActions(d, finding)...)
	}
	for finding, edit := range ignoreEdits(resultIn(d.analysis), findings) {
		actions = append(actions, s.action(d, finding, "Ignore "+finding.Rule+" here", []source.Edit{edit}))
	}
	return actions
}

// findingsAt returns the findings whose places overlap a span or end at it, costliest first.
func (s *server) findingsAt(result *advisor.Result, span source.Span) []*advisor.Finding {
	return result.Only(func(f *advisor.Finding) bool {
		return f.Severity >= s.MinSeverity && f.Span.Start <= span.End && span.Start <= f.Span.End
	}).Findings
}

func (s *server) optionActions(d *document, finding *advisor.Finding) (actions []codeAction) {
	hasPreferred := false
	for _, option := range finding.Options {
		action := s.action(d, finding, titleOf(finding, option), option.Edits)
		switch {
		case option.Manual == "":
			action.IsPreferred = option.Safe && !hasPreferred
			hasPreferred = hasPreferred || option.Safe
		case s.client.TextDocument.CodeAction.DisabledSupport:
			action.Edit, action.Disabled = nil, &disabled{report.Printable("Make this change yourself: " + option.Manual + ".")}
		default:
			continue
		}
		actions = append(actions, action)
	}
	return actions
}

// titleOf words an option as the text report does, with its effect on the plan and any reason why it is unsafe.
func titleOf(finding *advisor.Finding, option advisor.Option) string {
	title := option.Title
	if finding.Statement != nil {
		if effect := report.Effect(finding.Statement.Plan, option.Plan); effect != "" {
			title += " → " + effect
		}
	}
	if caveats := report.Caveats(option); len(caveats) > 0 {
		title += " (" + strings.Join(caveats, "; ") + ")"
	}
	return report.Printable(title)
}

// action returns a quick fix. It names the buffer's version if the editor supports that, so that the editor
// refuses the fix after another edit.
func (s *server) action(d *document, finding *advisor.Finding, title string, edits []source.Edit) codeAction {
	var changes []textEdit
	for _, edit := range source.SortEdits(edits) {
		changes = append(changes, textEdit{d.rangeOf(edit.Span), edit.Text})
	}
	edit := &workspaceEdit{Changes: map[string][]textEdit{d.URI: changes}}
	if takes := s.client.Workspace.WorkspaceEdit; takes.DocumentChanges || len(takes.ResourceOperations) > 0 {
		edit = &workspaceEdit{DocumentChanges: []textDocumentEdit{{d.documentID, changes}}}
	}
	return codeAction{Title: title, Kind: quickFix, Diagnostics: []diagnostic{d.diagnosticOf(finding)}, Edit: edit}
}
