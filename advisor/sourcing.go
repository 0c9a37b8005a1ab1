package advisor

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// MaxSourced is how many source commands one script may run, nested ones included. It stops
// files that each source the next one twice.
const MaxSourced = 1000

type sourcing struct {
	open  []*source.File
	count int
}

// follow runs the file that a source command names, or reports why it cannot.
func (sc *Script) follow(s *step, command *ast.Source) {
	file, problem, failure := sc.sourcedFile(s, command)
	if file == nil {
		s.Unfollowed = true
		problem.Span, problem.Subject = command.PathSpan, command.Path
		sc.report(s, &UnreadSource, problem).failure = failure
		return
	}
	sc.sourcing.count++
	sc.sourcing.open = append(sc.sourcing.open, file)
	if s.Via != nil {
		s = sc.steps[s.Via.Index]
	}
	sc.read(file, s)
	sc.sourcing.open = sc.sourcing.open[:len(sc.sourcing.open)-1]
}

// sourcedFile returns the file, or else the finding that says why not, and any limit that was passed.
func (sc *Script) sourcedFile(s *step, command *ast.Source) (_ *source.File, problem analysis.Finding, failure Failure) {
	const unseen = "Its settings and statements are not taken into account."
	switch {
	case command.Hole:
		return nil, analysis.Finding{Harm: analysis.Harmless, Message: "The path holds a variable of unknown value; give it with --hivevar. " + unseen}, failure
	case sc.advisor.config.Open == nil:
		return nil, analysis.Finding{Message: "This run of hadvise does not read sourced files. " + unseen}, failure
	case sc.sourcing.count >= MaxSourced:
		failure = Failure{Kind: PastLimit, Reason: fmt.Sprintf("the script runs more than %d source commands, which is the limit", MaxSourced)}
		return nil, analysis.Finding{Message: sentence(failure.Reason) + " " + unseen}, failure
	}
	file, err := sc.advisor.config.Open(s.File, command.Path)
	if err != nil {
		problem = analysis.Finding{Message: fmt.Sprintf("Cannot read the file: %v. %s", err, unseen), Cause: command.Path}
		// An absolute path is a place on the host that runs the script, so its absence here shows nothing.
		if errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(command.Path, "/") {
			problem.Harm = analysis.Harmless
		}
		return nil, problem, failure
	}
	// The script itself is known by its text, since it may have come from standard input or an edit.
	if slices.Contains(sc.sourcing.open, file) || file.Text == sc.File.Text {
		return nil, analysis.Finding{
			Harm:    analysis.Certain,
			Message: fmt.Sprintf("%s is already running, so these source commands form an endless cycle. Remove one of them.", file.Path),
		}, failure
	}
	if reason := sqlsets.Refusal(file); reason != "" {
		return nil, analysis.Finding{Message: fmt.Sprintf("Cannot read %s. %s %s", file.Path, sentence(reason), unseen)}, Failure{Kind: PastLimit, Reason: file.Path + ": " + reason}
	}
	if reason := sc.advisor.skip(file); reason != "" {
		return nil, analysis.Finding{Message: fmt.Sprintf("%s is skipped (%s). %s", file.Path, reason, unseen)}, failure
	}
	return file, problem, failure
}
