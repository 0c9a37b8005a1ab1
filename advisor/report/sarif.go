package report

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
	"hadvise/sqlsets/source"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// maxSARIFResults is the most in one run that GitHub's code scanning accepts.
const maxSARIFResults = 25_000

// SARIF writes a SARIF 2.1.0 log, with the help of each rule that has a finding.
func SARIF(w io.Writer, r *Report) error {
	remarks := r.Remarks()
	invocation := object{"executionSuccessful": r.Complete()}
	notifications := each(r.Skips(), sarifSkip)
	if len(remarks) > maxSARIFResults {
		notifications = append(notifications, object{"message": sarifText("Only the most severe 25,000 findings are listed: " + r.Summary())})
		remarks = remarks[:maxSARIFResults]
	}
	if len(notifications) > 0 {
		invocation["toolExecutionNotifications"] = notifications
	}
	rules := slices.DeleteFunc(slices.Clone(r.Rules), func(rule *analysis.Rule) bool {
		return !slices.ContainsFunc(remarks, func(m Remark) bool { return m.Rule == rule.ID })
	})
	return writeJSON(w, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "hadvise", "version": r.Version, "rules": each(rules, r.sarifRule)}},
		"invocations": []object{invocation},
		"columnKind":  "unicodeCodePoints",
		"results":     each(remarks, sarifResult),
	}}})
}

func (r *Report) sarifRule(rule *analysis.Rule) object {
	page := rule.Summary
	if r.RulePage != nil {
		page = cmp.Or(r.RulePage(rule.ID), page)
	}
	page = sarifBraces(page)
	return object{
		"id":                   rule.ID,
		"shortDescription":     sarifText(rule.Summary),
		"fullDescription":      sarifText(rule.Summary + ". `hadvise rules " + rule.ID + "` explains it."),
		"help":                 object{"text": page, "markdown": page},
		"defaultConfiguration": object{"level": sarifLevel(policy.Usual(rule))},
		"properties":           object{"tags": []string{rule.Category.String()}},
	}
}

func sarifSkip(s Skip) object {
	return object{
		"level":     "note",
		"message":   sarifText(Printable("Skipped " + s.withLine(s.Name) + " (" + s.Reason + ").")),
		"locations": []object{{"physicalLocation": object{"artifactLocation": sarifArtifact(s.Name)}}},
	}
}

func sarifResult(m Remark) object {
	result := object{
		"ruleId":  m.Rule,
		"level":   sarifLevel(m.Severity),
		"message": sarifText(strings.Join(m.advice(), "\n")),
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": sarifArtifact(m.Path),
			"region":           sarifRegion(m.At.File, m.firstLine()),
		}}},
		// GitHub's upload step fills in primaryLocationLineHash, and warns if it finds another value there.
		"partialFingerprints": object{"hadvise/v1": m.Fingerprint},
	}
	if fix, ok := m.Fix(false); ok && len(fix.Edits) > 0 {
		result["fixes"] = []object{{
			"description": sarifText(fix.Title),
			"artifactChanges": []object{{
				"artifactLocation": sarifArtifact(m.Script.Name),
				"replacements": each(source.SortEdits(fix.Edits), func(e source.Edit) object {
					return object{"deletedRegion": sarifRegion(m.Script.File, e.Span), "insertedContent": object{"text": e.Text}}
				}),
			}},
		}}
	}
	return result
}

func sarifLevel(severity policy.Severity) string {
	return [...]string{policy.Info: "note", policy.Warning: "warning", policy.Error: "error"}[severity]
}

// sarifText escapes what SARIF reads even in plain text: {0} is a placeholder and [a](b) a link.
func sarifText(text string) object {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": sarifBraces(text)}
}

func sarifBraces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}

func sarifArtifact(path string) object {
	// A colon in the first segment would make it a scheme.
	return object{"uri": strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")}
}

func sarifRegion(file *source.File, span source.Span) object {
	start, end := file.Position(span.Start), file.Position(span.End)
	return object{"startLine": start.Line, "startColumn": start.Column, "endLine": end.Line, "endColumn": end.Column}
}
