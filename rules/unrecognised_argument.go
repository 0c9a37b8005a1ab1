package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets/ast"
)

var unrecognisedArgument = analysis.Rule{
	ID: "unrecognised-argument", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A JSON path, unit, URL part or time zone that Hive does not know, and accepts without an error",
	Check: func(p *analysis.Pass) {
		var found findingGroup
		eachBuiltInCall(p, func(call *ast.Call) {
			check, last := argumentCheckOf(call)
			for i := 1; i <= last; i++ {
				literal := stringAt(call, i)
				if literal == nil {
					continue
				}
				if harm, meant := check(literal.Value); harm != "" {
					found.add(argumentFinding(p, call, literal, harm, meant))
				}
			}
		})
		found.report(p)
	},
}

// An argumentCheck says what Hive makes of a bad value, as the rest of a sentence, and what was meant if that is clear.
// The sentence is part of the finding's subject, which baselines hash, so it must keep its words.
type argumentCheck func(value string) (harm, meant string)

// argumentCheckOf returns the check for a call's arguments, from the second up to the index last.
func argumentCheckOf(call *ast.Call) (check argumentCheck, last int) {
	switch call.Name {
	case "get_json_object":
		return checkJSONPath, 1
	case "json_tuple":
		return checkJSONKey, len(call.Args) - 1
	case "parse_url":
		return checkURLPart, 1
	case "parse_url_tuple":
		return checkURLPart, len(call.Args) - 1
	case "trunc":
		return checkDateUnit, 1
	case "from_utc_timestamp", "to_utc_timestamp":
		return checkTimeZone, 1
	}
	return nil, 0
}

func argumentFinding(p *analysis.Pass, call *ast.Call, literal *ast.Literal, harm, meant string) analysis.Finding {
	finding := analysis.Finding{
		Span: literal.Span(), Subject: call.Name + " " + harm,
		Message: fmt.Sprintf("%s does not understand %s: %s", call.Name, excerpt(p, literal.Span()), harm),
	}
	if meant != "" {
		finding.Options = rewriting(literal.Span(), stringLiteral(meant))
	}
	return finding
}

var (
	// readablePath is what get_json_object reads. A key may hold spaces, but one at either end is a mistake.
	readablePath = sync.OnceValue(func() *regexp.Regexp {
		const subscripts = `(\[(\d+|\*)\])*`
		return regexp.MustCompile(`^\$(\.?\[(\d+|\*)\]` + subscripts + `)?(\.[\w:-]([\w: -]*[\w:-])?` + subscripts + `)*$`)
	})
	quotedKey   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.?\[['"]([^'".]+)['"]\]`) })
	zoneOffset  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:UTC|GMT)? *([+-]) *(\d\d?(:?\d\d)?)$`) })
	unknownZone = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([ECMP]DT|CEST|(Asia/)?Bei[jJ]ing)$|^[a-z].*/|/[a-z]| `)
	})
)

func checkJSONPath(path string) (harm, meant string) {
	if readablePath().MatchString(path) || strings.Contains(path, "%") {
		return "", ""
	}
	meant = quotedKey().ReplaceAllString(strings.TrimSpace(path), ".$1")
	if meant = strings.TrimLeft(meant, "$. "); !strings.HasPrefix(meant, "[") {
		meant = "." + meant
	}
	if meant = "$" + strings.ReplaceAll(meant, ".[", "["); readablePath().MatchString(meant) && !strings.Contains(path, "..") {
		return "a path has the form $.key.key[0], and this one gives NULL.", meant
	}
	return "a path has only keys of ASCII letters, digits, _, - and :, and subscripts such as [0] and [*]. " +
		"This one gives NULL or another value. json_tuple reads any key.", ""
}

func checkJSONKey(key string) (harm, meant string) {
	meant, isPath := strings.CutPrefix(key, "$.")
	if !isPath {
		return "", ""
	}
	if strings.ContainsAny(meant, ".[") {
		meant = ""
	}
	return "it takes the bare name of a top-level key, so a path gives NULL.", meant
}

func checkURLPart(part string) (harm, meant string) {
	name, _, _ := strings.Cut(part, ":") // QUERY:key
	return checkWord(name, part[len(name):], urlParts...)
}

func checkDateUnit(unit string) (harm, meant string) {
	if isDigits(strings.TrimPrefix(unit, "-")) { // the places to which a number is cut
		return "", ""
	}
	return checkWord(unit, "", "YEAR", "YYYY", "YY", "QUARTER", "Q", "MONTH", "MON", "MM")
}

func checkWord(word, suffix string, known ...string) (harm, meant string) {
	if slices.Contains(known, word) {
		return "", ""
	}
	if upper := strings.ToUpper(word); slices.Contains(known, upper) {
		return "it must be in capitals, and the result is NULL.", upper + suffix
	}
	return "the result is NULL for anything but " + strings.Join(known, ", ") + ".", ""
}

func checkTimeZone(zone string) (harm, meant string) {
	if match := zoneOffset().FindStringSubmatch(zone); match != nil {
		if meant = "GMT" + match[1] + match[2]; meant != zone && strings.Trim(match[2], "0:") != "" {
			return "an offset has the form GMT+8. Hive takes any other as UTC, and leaves the time as it is.", meant
		}
	} else if unknownZone().MatchString(zone) && !strings.HasPrefix(strings.ToLower(zone), "yyyy") { // with a pattern, no shift is wanted
		return "Hive takes a zone that Java does not know as UTC, and leaves the time as it is. Name it as in Asia/Shanghai or America/New_York.", ""
	}
	return "", ""
}
