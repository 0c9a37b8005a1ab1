package plan

import (
	"hadvise/advisor/query"
	"hadvise/advisor/session"
)

// Build plans q under the settings of s.
func Build(q *query.Query, s session.Session) *Plan { return &Plan{} }
