package change

import (
	"cmp"
	"fmt"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/sqlsets/source"
)

// contrast makes a sentence of what each cluster does. before and after are clauses without their subject, such as "gives NULL".
func (s sides) contrast(before, after string) string {
	return fmt.Sprintf("%s %s, and %s %s.", s.oldName(), before, s.newName(), after)
}

// difference is a behaviour that changed in some release of Hive. A move may cross it in either direction.
type difference struct {
	// cause names it in the summary. It is also part of a finding's fingerprint.
	cause string
	// isNew reports whether a cluster has the later behaviour.
	isNew func(session.Session) bool
	// older and newer are clauses for contrast, and advice is the next step in whole sentences, if there is a particular one.
	older, newer, advice string
}

// reportDifference reports a difference at a place, if the move crosses it. f supplies any other facts.
func (s sides) reportDifference(d difference, at source.Span, f analysis.Finding) {
	if !s.differs(d.isNew) {
		return
	}
	if d.isNew(s.from) {
		d.older, d.newer = d.newer, d.older
	}
	f.Span, f.Cause, f.Subject = at, d.cause, strings.TrimSpace(d.cause+" "+f.Subject)
	f.Message = s.contrast(d.older, d.newer) + " " + cmp.Or(d.advice, "Check whether your results depend on it.")
	s.reportAssumingServicePack(f)
}

// reportAssumingServicePack reports a finding, and marks it as an assumption if either cluster is a vendor's build
// whose behaviour depends on its service pack.
func (s sides) reportAssumingServicePack(f analysis.Finding) {
	_, fromBorrows := s.from.Profile().Borrows()
	if _, toBorrows := s.to.Profile().Borrows(); fromBorrows || toBorrows {
		f.Assumes |= analysis.Release
	}
	s.Report(f)
}
