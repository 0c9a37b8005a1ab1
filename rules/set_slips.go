package rules

import (
	"fmt"
	"strings"
	"unicode"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// These slips come from pasting a set command out of a web page, or from typing it with an input method.

// isInvisible reports a character that shows as a space or as nothing, and that Java does not trim.
func isInvisible(r rune) bool {
	return r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

func firstInvisible(text string) (rune, bool) {
	for _, r := range text {
		if isInvisible(r) {
			return r, true
		}
	}
	return 0, false
}

func withoutInvisible(text string) string {
	return token.Trim(strings.Join(strings.FieldsFunc(text, isInvisible), ""))
}

// removeInvisible offers the same text without its invisible characters.
func removeInvisible(p *analysis.Pass, span source.Span) []analysis.Option {
	return []analysis.Option{{
		Title: "remove the character", Edits: []source.Edit{source.Replace(span, withoutInvisible(p.File.Slice(span)))}, Risk: riskOfTakingEffect,
	}}
}

func keyWithInvisible(p *analysis.Pass, set *ast.Set) analysis.Finding {
	char, _ := firstInvisible(set.Key)
	finding := analysis.Finding{
		Span: set.KeySpan, Subject: keyBeforeSlip(withoutInvisible(set.Key)), Options: removeInvisible(p, set.KeySpan),
		Message: fmt.Sprintf("The invisible character %U is part of this setting's name, so ", char),
	}
	if p.Verdicts()[p.Session.Profile()].Aborts() {
		finding.Message += "Hive does not know it and stops the script here."
	} else {
		finding.Message, finding.Category = finding.Message+finding.Subject+" keeps its value.", analysis.Noop
	}
	return finding
}

func checkInvisibleEdge(p *analysis.Pass, set *ast.Set) {
	bare := strings.TrimFunc(set.RawValue, isInvisible)
	// A value that is nothing else may be meant, as a separator.
	if bare == set.RawValue || bare == "" {
		return
	}
	char, _ := firstInvisible(strings.Replace(set.RawValue, bare, "", 1))
	p.Report(analysis.Finding{
		Span: set.ValueSpan, Subject: set.Key, Category: analysis.Wrong, Harm: analysis.Possible, Options: removeInvisible(p, set.ValueSpan),
		Message: fmt.Sprintf("Hive does not trim the invisible character %U, so it is part of the value of %s.", char, set.Key),
	})
}

const fullWidthEquals = '＝'

func endsKey(r rune) bool { return unicode.IsSpace(r) || r == fullWidthEquals || r == '：' }

// keyBeforeSlip returns the start of text, up to where an = was meant.
func keyBeforeSlip(text string) string {
	if end := strings.IndexFunc(text, endsKey); end >= 0 {
		return text[:end]
	}
	if name, _, _ := strings.Cut(text, ":"); len(session.Knowing(name)) > 0 {
		return name
	}
	return text
}

// checkMissingEquals finds "set key value", which Hive takes for a request to print a setting.
func checkMissingEquals(p *analysis.Pass, set *ast.Set) {
	name := keyBeforeSlip(set.Key)
	value := strings.TrimLeftFunc(set.Key[len(name):], func(r rune) bool { return endsKey(r) || r == ':' })
	// A variable may hold the = and the value.
	if name == "" || value == "" || name[0] == '-' || set.KeyHole && !strings.Contains(name, ".") && !strings.HasPrefix(name, "hivevar:") {
		return
	}
	cause := "This set has no =, so it only prints a value"
	if strings.ContainsRune(set.Key[:len(set.Key)-len(value)], fullWidthEquals) {
		cause = "This set has a full-width ＝ in place of =, so it only prints a value"
	}
	finding := analysis.Finding{Span: set.KeySpan, Subject: name, Category: analysis.Noop, Message: cause + ", and " + name + " keeps its value."}
	if strings.HasPrefix(name, "hivevar:") || strings.HasPrefix(name, "hiveconf:") {
		finding.Category, finding.Message = analysis.Fails, cause+". There is no such variable to print, so Hive stops the script here."
	}
	if assignment := name + "=" + value; p.File.Slice(set.KeySpan) == set.Key && !strings.ContainsAny(value, "\r\n") {
		finding.Options = []analysis.Option{{Title: "set " + assignment + ";", Edits: []source.Edit{source.Replace(set.KeySpan, assignment)}, Risk: riskOfTakingEffect}}
	}
	p.Report(finding)
}
