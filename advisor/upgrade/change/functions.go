package change

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/source"
)

// Functions covers the casts and functions whose results changed.
var Functions = analysis.Rule{
	ID: "changed-function", OnMove: true, Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A cast, comparison or function that gives another result for the same values",
	Check: onBothSides(func(s sides) {
		crossed := slices.DeleteFunc(slices.Clone(changedCalls), func(c changedCall) bool { return !s.differs(c.isNew) })
		s.eachCall(func(e *query.Expr) {
			for _, c := range crossed {
				if len(e.Args) > 0 && c.affects(e) {
					s.reportDifference(c.difference, e.Node.Span(), analysis.Finding{Harm: c.harm})
				}
			}
		})
		s.checkGroupingID()
		s.checkEscapes()
		s.checkShowPattern()
		s.checkPrintedMaps()
		s.checkStoredBooleans()
		s.checkSelectedComparisons()
	}),
}

// changedCall is a difference in the result of a call. affects is asked only about calls that have an argument.
type changedCall struct {
	difference
	affects func(*query.Expr) bool
	// harm is Harmless where only unusual values show the change.
	harm analysis.Harm
}

var changedCalls = []changedCall{
	{difference: difference{
		cause: "greatest and least of a NULL", isNew: since(hive.V20),
		older: "passes over an argument that is NULL", newer: "gives NULL", advice: "Wrap the arguments in coalesce.",
	}, affects: func(e *query.Expr) bool {
		return e.Is("greatest", "least") && slices.ContainsFunc(e.Args, nullable{}.isOrMayBeNull)
	}},
	{difference: textToBoolean, affects: func(e *query.Expr) bool {
		return e.Func == "cast" && e.Type.Kind == hive.Boolean && maySayFalse(e.Args[0])
	}},
	{difference: difference{
		cause: "a cast of text with spaces to a number", isNew: since(hive.V30),
		older: "gives NULL for a number with spaces around it", newer: "reads the number",
	}, affects: func(e *query.Expr) bool { return e.Func == "cast" && e.Type.IsInteger() && isSpacedNumber(e.Args[0]) }},
	{difference: difference{
		cause: "a cast of text with spaces to a number", isNew: since(hive.V22),
		older: "gives NULL for a number with spaces around it", newer: "reads the number",
	}, affects: func(e *query.Expr) bool {
		return e.Func == "cast" && e.Type.Kind == hive.Decimal && isSpacedNumber(e.Args[0])
	}},
	{difference: difference{
		cause: "a cast of a decimal that is too large", isNew: since(hive.V22),
		older: "wraps a decimal that the integer type cannot hold", newer: "gives NULL",
	}, affects: overflowsInteger},
	{difference: difference{
		cause: "acos and asin beyond 1", isNew: since(hive.V30), older: "gives NaN for a value outside -1 to 1", newer: "gives NULL",
	}, affects: func(e *query.Expr) bool {
		value, err := strconv.ParseFloat(e.Args[0].Text, 64)
		return e.Is("acos", "asin") && (err != nil || math.Abs(value) > 1)
	}, harm: analysis.Harmless},
	{difference: difference{
		cause: "the spread of a single row", isNew: since(hive.V30), older: "gives 0 for a group of one row", newer: "gives NULL",
	}, affects: func(e *query.Expr) bool { return e.Is("stddev_samp", "var_samp") }},
	{difference: difference{
		cause: "the spread of a single row", isNew: since(hive.V22), older: "gives 0 or NaN for a group of one row", newer: "gives NULL",
	}, affects: func(e *query.Expr) bool { return e.Is("covar_samp", "corr") }},
	{difference: difference{
		cause: "a comparison of a date with text in another form", isNew: since(hive.V22),
		older: "compares these as text", newer: "reads the text as a date or a timestamp, or as NULL if it is neither",
	}, affects: comparesTimeWithText},
	{difference: difference{
		cause: "a comparison of a date with a timestamp", isNew: since(hive.V22),
		older: "compares these as text, so a date is less than its own midnight", newer: "takes the date for its midnight",
	}, affects: comparesDateWithTimestamp},
	{difference: difference{
		cause: "a comparison of a CHAR with text that ends in a space", isNew: since(hive.V23),
		older: "counts the spaces at the end of this text", newer: "ignores them beside a CHAR",
	}, affects: comparesCharWithSpaces},
	{difference: difference{
		cause: "IN over text and numbers", isNew: since(hive.V30),
		older: "compares these as text", newer: "compares them as numbers", advice: "That differs for a text such as '01', and for one that is no number.",
	}, affects: mixesTextAndNumbersInList, harm: analysis.Harmless},
	{difference: difference{
		cause: "lpad and rpad with an empty pad", isNew: since(hive.V22),
		older: "cuts a text that is long enough", newer: "gives NULL for an empty pad", advice: "Use substr.",
	}, affects: func(e *query.Expr) bool {
		pad, known := stringValue(e.Args[len(e.Args)-1])
		return e.Is("lpad", "rpad") && known && pad == ""
	}},
	{difference: difference{
		cause: "the hash of mask_hash", isNew: since(hive.V30), older: "hashes with MD5", newer: "hashes with SHA-256", advice: "Use md5 for today's values.",
	}, affects: func(e *query.Expr) bool {
		return e.Func == "mask_hash" && (e.Args[0].Type.IsString() || !e.Args[0].Type.Known())
	}, harm: analysis.Certain},
	{difference: keyOrder, affects: func(e *query.Expr) bool {
		return e.Is("map_keys", "map_values", "posexplode") && e.Args[0].Source().Func == "str_to_map"
	}},
	{difference: difference{
		cause: "add_months of a timestamp", isNew: func(s session.Session) bool { return s.Profile().Allows(timeInAddMonths, false) },
		older: "gives only the date", newer: "may keep the time",
	}, affects: func(e *query.Expr) bool { return e.Func == "add_months" && e.Args[0].Type.Kind == hive.Timestamp }, harm: analysis.Harmless},
}

// timeInAddMonths is accepted only by vendors' builds. No Apache release that was run keeps the time.
const timeInAddMonths session.Construct = "a time of day in the result of add_months"

var textToBoolean = difference{
	cause: "a cast of text to BOOLEAN", isNew: since(hive.V30),
	older: "takes every text but '' for true", newer: "takes 'false', '0', 'off' and 'no' for false",
}

func maySayFalse(e *query.Expr) bool {
	value, known := stringValue(e)
	return e.Type.IsString() && (!known || slices.Contains([]string{"false", "0", "off", "no"}, strings.ToLower(value)))
}

func (s sides) checkStoredBooleans() {
	if s.differs(textToBoolean.isNew) {
		s.eachStored(func(value *query.Expr, column hive.Type, at source.Span, f analysis.Finding) {
			if column.Kind == hive.Boolean && maySayFalse(value) {
				s.reportDifference(textToBoolean, at, f)
			}
		})
	}
}

func isSpacedNumber(e *query.Expr) bool {
	value, known := stringValue(e)
	return known && hive.IsNumber(value) && value != strings.TrimSpace(value)
}

func overflowsInteger(e *query.Expr) bool {
	from := e.Args[0].Source()
	bits := map[hive.Kind]float64{hive.TinyInt: 7, hive.SmallInt: 15, hive.Int: 31}[e.Type.Kind]
	if e.Func != "cast" || bits == 0 || from.Type.Kind != hive.Decimal {
		return false
	}
	if from.Func == "cast" {
		from = from.Args[0]
	}
	value, err := strconv.ParseFloat(from.Text, 64)
	return err == nil && math.Abs(value) >= math.Exp2(bits)
}
