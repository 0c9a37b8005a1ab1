package advisor

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/advisor/strictyaml"
	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

const directivePrefix = "hadvise:"

// ignore is one rule named in an ignore comment.
type ignore struct {
	rule    *Rule
	comment source.Span
	used    bool
}

// readDirectives obeys the hadvise comments of a statement, or those after the last when s is nil.
func (w *walk) readDirectives(s *Statement, comments []sqlsets.Comment) {
	for _, comment := range comments {
		text := strings.TrimLeft(comment.Text, "-/*#{ \t\r\n")
		if len(text) < len(directivePrefix) || !strings.EqualFold(text[:len(directivePrefix)], directivePrefix) {
			continue
		}
		text = strings.TrimSuffix(strings.TrimSuffix(text[len(directivePrefix):], "*/"), "#}")
		if err := w.obey(s, comment.Span, strings.Fields(text)); err != nil {
			w.report(s, &InvalidDirective, Finding{
				Span: comment.Span, Subject: text,
				Message: sentence("this comment has no effect: " + err.Error()),
			})
		}
	}
}

func (w *walk) obey(s *Statement, comment source.Span, words []string) error {
	if len(words) < 2 {
		return fmt.Errorf("write %q or %q", "hadvise: ignore RULE reason", "hadvise: size TABLE=SIZE")
	}
	verb := strings.ToLower(words[0])
	switch verb {
	case "size":
		fact, err := catalog.ParseFact(strings.Join(words[1:], " "))
		if err == nil {
			w.catalog = w.catalog.WithFact(fact)
		}
		return err
	case "ignore", "ignore-file":
		ignores, err := w.parseIgnores(comment, words[1:])
		switch {
		case verb == "ignore" && s != nil:
			s.ignores = append(s.ignores, ignores...)
		case verb == "ignore" && err == nil:
			return fmt.Errorf("no statement follows it; put it before the statement, or write %q", "ignore-file")
		case s == nil || s.Via == nil:
			w.fileIgnores = append(w.fileIgnores, ignores...)
		}
		return err
	}
	return fmt.Errorf("unknown word %q; %s", words[0], strictyaml.Suggest(verb, []string{"ignore", "ignore-file", "size"}))
}

// parseIgnores reads "a,b reason" or "a, b reason". It returns the known rules even beside an unknown one.
func (w *walk) parseIgnores(comment source.Span, words []string) (ignores []*ignore, err error) {
	list := words[0]
	for _, word := range words[1:] {
		if !strings.HasSuffix(list, ",") && !strings.HasPrefix(word, ",") {
			break
		}
		list += word
	}
	for _, id := range strings.FieldsFunc(strings.ToLower(strings.TrimRight(list, ":.;")), func(r rune) bool { return r == ',' }) {
		if rule, _ := w.rule(id); rule != nil {
			ignores = append(ignores, &ignore{rule: rule, comment: comment})
		} else {
			err = UnknownRule(id, w.config.Rules)
		}
	}
	return ignores, err
}

// silenced reports whether a comment on one of the statements, or on the file, ignores the rule.
func (w *walk) silenced(rule string, statements ...*Statement) bool {
	found := markUsed(w.fileIgnores, rule)
	for _, s := range statements {
		found = s != nil && markUsed(s.ignores, rule) || found
	}
	return found
}

func markUsed(ignores []*ignore, rule string) (found bool) {
	for _, i := range ignores {
		if i.rule.ID == rule {
			i.used, found = true, true
		}
	}
	return found
}

// unusedIgnores reports the ignore comments that silenced nothing.
func (w *walk) unusedIgnores() (findings []*Finding) {
	// Without sizes, a rule about cost may be quiet here and fire in a run that has them.
	unsized := slices.ContainsFunc(w.statements, func(s *Statement) bool { return s.Plan != nil && len(s.Plan.Unsized) > 0 })
	report := func(s *Statement, ignores []*ignore) {
		for _, i := range ignores {
			if i.used || !slices.Contains(w.active, i.rule) {
				continue
			}
			finding := Finding{
				Span: i.comment, Subject: i.rule.ID,
				Message: i.rule.ID + " does not fire here. Remove it from the comment.",
			}
			if unsized && i.rule.Category == Slow {
				finding.Severity = Info
				finding.Message = i.rule.ID + " does not fire here, though it may with table sizes. If not, remove it from the comment."
			}
			findings = append(findings, finding.of(s, &UnusedIgnore))
		}
	}
	report(nil, w.fileIgnores)
	for _, s := range w.statements {
		if s.Via == nil {
			report(s, s.ignores)
		}
	}
	return findings
}
