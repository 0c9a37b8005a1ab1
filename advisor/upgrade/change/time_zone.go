package change

import (
	"cmp"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
)

// TimeZone covers the conversions between seconds since 1970 and a time of day.
var TimeZone = analysis.Rule{
	ID: "changed-time-zone", OnMove: true, Category: analysis.Wrong, Harm: analysis.Certain,
	Summary: "A conversion that takes UTC on one cluster and local time on the other",
	Check:   onBothSides(checkTimeZone),
}

// functionsTakeUTC holds for Hive 3.1 alone. CDP has the later behaviour, by Cloudera's page
// "FROM_UNIXTIME and UNIX_TIMESTAMP time zone".
func functionsTakeUTC(s session.Session) bool { return behavesAs(withBackports(s)) == hive.V31 }

var castsTakeUTC = since(hive.V31)

func isUTC(zone string) bool {
	return slices.Contains([]string{"UTC", "GMT", "UCT", "Z", "UNIVERSAL", "ZULU", "+00:00", "UTC+0", "GMT+0"}, strings.TrimPrefix(strings.ToUpper(zone), "ETC/"))
}

func checkTimeZone(s sides) {
	if isUTC(s.Move.Zone) || !s.differs(functionsTakeUTC) && !s.differs(castsTakeUTC) {
		return
	}
	offsets := zoneOffsets{map[*query.Expr]bool{}, map[*query.Expr]*query.Expr{}}
	s.eachCall(offsets.cancel)
	s.eachCall(func(e *query.Expr) {
		switch {
		case offsets.cancelled[e]:
		case e.Func == "from_unixtime" || isSeconds(e) || e.Func == "date_format" && hasZone(e):
			s.reportZone(e, e.Func, functionsTakeUTC)
		case e.Func == "cast" && forbidsTimeCasts(s.to):
		case e.Func == "cast" && e.Args[0].Type.IsNumeric() && e.Type.Kind == hive.Timestamp:
			s.reportZone(e, "this cast", castsTakeUTC)
		case e.Func == "cast" && e.Args[0].Type.Kind == hive.Timestamp && e.Type.IsNumeric():
			s.reportZone(e, "this cast", functionsTakeUTC)
		case (e.Func == "from_utc_timestamp" || e.Func == "to_utc_timestamp") && len(e.Args) > 0 && e.Args[0].Type.IsNumeric():
			s.reportZone(e, "the number in "+e.Func, castsTakeUTC)
		}
	})
}

// isSeconds reports a call that turns a time of day into seconds since 1970.
func isSeconds(e *query.Expr) bool {
	return e.Is("unix_timestamp", "to_unix_timestamp") && len(e.Args) > 0 && !hasZone(e)
}

func hasZone(call *query.Expr) bool {
	pattern, known := patternOf(call)
	return known && pattern.Has("zZX")
}

// zoneOffsets finds the conversions whose offsets from UTC cancel out, so that the zone does not matter.
type zoneOffsets struct {
	cancelled map[*query.Expr]bool
	// seconds remembers the answers of secondsIn, which a chain of subqueries would ask for exponentially often.
	seconds map[*query.Expr]*query.Expr
}

// secondsIn returns the call of unix_timestamp that an expression only adds to or casts, or nil.
func (z zoneOffsets) secondsIn(e *query.Expr) *query.Expr {
	e = e.Source()
	call, known := z.seconds[e]
	switch {
	case known:
	case isSeconds(e):
		call = e
	case e.Is("cast", "min", "max") && len(e.Args) == 1,
		e.Is("+", "-") && len(e.Args) == 2 && z.secondsIn(e.Args[1]) == nil:
		call = z.secondsIn(e.Args[0])
	}
	z.seconds[e] = call
	return call
}

// cancel marks a conversion to seconds and back, and the conversions on both sides of a difference or a comparison.
func (z zoneOffsets) cancel(e *query.Expr) {
	if e.Func == "from_unixtime" && len(e.Args) > 0 {
		if inner := z.secondsIn(e.Args[0]); inner != nil {
			z.cancelled[e], z.cancelled[inner] = true, true
		}
	}
	if left, _ := comparedSides(e); e.Func != "-" && left == nil || len(e.Args) < 2 {
		return
	}
	var calls []*query.Expr
	for _, arg := range e.Args {
		calls = append(calls, z.secondsIn(arg))
	}
	if !slices.Contains(calls, nil) {
		for _, call := range calls {
			z.cancelled[call] = true
		}
	}
}

func (s sides) reportZone(e *query.Expr, what string, takesUTC func(session.Session) bool) {
	c := difference{
		cause: "a conversion between UTC and local time", isNew: takesUTC,
		older: "takes " + cmp.Or(s.Move.Zone, "the machine's time zone") + " for " + what, newer: "takes UTC",
		advice: "Times move by the difference. Convert with from_utc_timestamp or to_utc_timestamp, at the move.",
	}
	var f analysis.Finding
	if s.Move.Zone == "" {
		c.advice = "Nothing changes if the machines run on UTC. --time-zone says which zone they have."
		f.Harm, f.Assumes = analysis.Harmless, analysis.Cluster
	} else if e.Func == "from_unixtime" && !printsTime(e) { // the day changes only near midnight
		f.Harm = analysis.Possible
	}
	s.reportDifference(c, e.Node.Span(), f)
}
