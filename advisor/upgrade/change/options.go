package change

import (
	"hadvise/advisor/analysis"
	"hadvise/sqlsets/source"
)

// wrapOption puts text on both sides of a span. It does not replace the span, so variables and comments in it survive.
func wrapOption(title, before string, span source.Span, after string) analysis.Option {
	return analysis.Option{Title: title, Safe: true, Edits: []source.Edit{source.Insert(span.Start, before), source.Insert(span.End, after)}}
}

// restoreOption brings back the old behaviour with a setting, if the new cluster has that setting.
func (s sides) restoreOption(name, value string) []analysis.Option {
	if !s.to.Profile().Accepts(name) {
		return nil
	}
	return []analysis.Option{s.Set(analysis.Assignment{Key: name, Value: value})}
}
