package advisor

import (
	"hadvise/sqlsets/source"
)

// WithoutOptions returns the same advisor for a caller that needs only the findings, such as an editor while
// someone types. It tries no option, and so gives none.
func (a *Advisor) WithoutOptions() *Advisor {
	other := *a
	other.skipsOptions = true
	return &other
}

// SessionsWith returns the Sessions that the file would have with another text.
func (r *Result) SessionsWith(text string) []*Script {
	return r.advisor.sessionsOf(source.NewFile(r.File.Path, text)).scripts
}
