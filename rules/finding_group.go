package rules

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
)

// pendingFinding is a finding that has not been reported yet.
type pendingFinding struct {
	analysis.Finding
	// where, if set, picks the releases on which it holds.
	where func(session.Session) bool
}

// findingGroup gathers the findings of one rule in one statement. People copy an expression from column to column
// and into GROUP BY, so findings with the same subject are reported as one, with options that fix them all.
type findingGroup []pendingFinding

func (s *findingGroup) add(finding analysis.Finding) { s.addWhere(nil, finding) }

func (s *findingGroup) addWhere(where func(session.Session) bool, finding analysis.Finding) {
	*s = append(*s, pendingFinding{finding, where})
}

func (s findingGroup) report(p *analysis.Pass) {
	slices.SortStableFunc(s, func(a, b pendingFinding) int { return strings.Compare(a.Subject, b.Subject) })
	for len(s) > 0 {
		first, same := s[0], []analysis.Finding(nil)
		for ; len(s) > 0 && s[0].Subject == first.Subject; s = s[1:] {
			same = append(same, s[0].Finding)
		}
		if finding := asOne(same, "place"); first.where == nil {
			p.Report(finding)
		} else {
			p.ReportWhere(first.where, finding)
		}
	}
}
