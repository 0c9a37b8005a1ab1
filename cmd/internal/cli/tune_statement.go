package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/sqlsets/source"
)

// sessionStatement is a statement in one of the sessions that run it.
type sessionStatement struct {
	script *advisor.Script
	*analysis.Planned
}

// ownStatements returns a file's statements that wanted accepts, each in the first session that runs it.
func ownStatements(result *advisor.Result, wanted func(*analysis.Planned) bool) (statements []sessionStatement) {
	seen := map[source.Span]bool{}
	for _, script := range result.Sessions() {
		for s := range script.Planned() {
			if at := s.File.Written(s.Span).Span; s.Via == nil && !seen[at] {
				if seen[at] = true; wanted(s) {
					statements = append(statements, sessionStatement{script, s})
				}
			}
		}
	}
	return statements
}

// statementToTune returns the query on the given line, or else the file's only one.
func statementToTune(result *advisor.Result, line int, byLine bool) (*advisor.Script, *analysis.Planned, error) {
	if result.Failure.Happened() {
		return nil, nil, errors.New(result.Failure.Reason)
	}
	var lines []string
	var unread error
	found := 0
	queries := ownStatements(result, func(s *analysis.Planned) bool {
		at := s.File.Written(s.Span)
		chosen := !byLine || s.Line() <= line && line <= at.File.LineOf(at.Span.End)
		if s.Err != nil && chosen && unread == nil {
			unread = fmt.Errorf("the statement on line %d cannot be read: %w", s.Line(), s.Err)
		}
		if s.Query == nil {
			return false
		}
		if lines = append(lines, strconv.Itoa(s.Line())); chosen {
			found++
		}
		return chosen && found <= 2
	})
	const mostListed = 10
	if len(lines) > mostListed {
		lines = append(lines[:mostListed], "...")
	}
	switch {
	case len(queries) == 1 || len(queries) > 1 && byLine:
		return queries[0].script, queries[0].Planned, nil
	case len(queries) == 0 && unread != nil:
		return nil, nil, unread
	case len(lines) == 0:
		return nil, nil, errors.New("there is no query or insert to tune")
	case byLine:
		return nil, nil, fmt.Errorf("there is no query on line %d; use --line with one of: %s", line, strings.Join(lines, ", "))
	}
	return nil, nil, fmt.Errorf("there are several queries; use --line with one of: %s", strings.Join(lines, ", "))
}
