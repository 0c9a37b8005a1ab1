package rules

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/query"
)

// rejectionRule returns the rule that reports what Hive's compiler refuses under one topic.
func rejectionRule(id, summary string, topic query.Topic) analysis.Rule {
	return analysis.Rule{
		ID: id, Summary: summary, Category: analysis.Fails, Harm: analysis.Certain,
		Check: func(p *analysis.Pass) {
			if q := p.Compiled(); q != nil {
				reportRejections(p, slices.DeleteFunc(slices.Clone(q.Rejections), func(r query.Rejection) bool { return r.Topic != topic }))
			}
		},
	}
}

// reportRejections reports, for each subject, the first rejection that may hold in the session.
func reportRejections(p *analysis.Pass, rejections []query.Rejection) {
	if len(rejections) == 0 {
		return
	}
	reported := map[string]bool{}
	for _, rejection := range rejections {
		if !reported[rejection.Subject] && rejection.MayHold(p.Session) {
			reported[rejection.Subject] = true
			reportRejection(p, rejection)
		}
	}
}

func reportRejection(p *analysis.Pass, rejection query.Rejection, options ...analysis.Option) {
	finding := analysis.Finding{Span: rejection.Span, Subject: rejection.Subject, Message: rejection.Message, Options: options}
	if rejection.Possible {
		finding.Harm = analysis.Possible
	}
	if rejection.Setting != "" {
		finding = assumingDefault(finding, p.Session, rejection.Setting)
	}
	if finding = assumingSchema(finding, rejection.Basis); rejection.Where == nil {
		p.Report(finding)
	} else {
		p.ReportWhere(rejection.Where, finding)
	}
}
