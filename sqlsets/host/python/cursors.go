package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
)

// withParameters puts a hole in place of each DB-API parameter, such as %s or ?, which the driver fills.
func (in *interpreter) withParameters(statement text, args arguments) text {
	position := 1
	if strings.HasPrefix(syntax.LastName(args.node), "read_sql") {
		position = -1
	}
	given := args.find(position, "parameters", "params")
	if isTrue, known := truth(given); given == nil || known && !isTrue {
		return statement
	}
	statement = in.percent(statement, &list{isTuple: true}, args.node)
	r, s := newRewriter(statement, refusing("?", ":")), statement.searchable()
	var quote byte
	for at := 0; at < len(s); at++ {
		name, _ := nextWord(s[at+1 : min(len(s), at+bytesPerStep)])
		switch isNamed := s[at] == ':' && name != "" && strings.HasPrefix(s[at+1:], name) && at > 0 && strings.ContainsAny(s[at-1:at], " =(,<>"); {
		case s[at] == quote || quote == 0 && (s[at] == '\'' || s[at] == '"'):
			quote ^= s[at]
		case quote == 0 && s[at] == '?':
			r.fill(at, at+1, in.toText(orHole(nil, "value", statement.Slice(at, at+1)), args.node))
		case quote == 0 && isNamed:
			r.fill(at, at+1+len(name), in.toText(orHole(nil, name, statement.Slice(at, at+1)), args.node))
		}
	}
	return in.finish(r)
}

// session is something that the program opens. Mostly it is a connection, with the statements that have run in it.
type session struct {
	database, settings value
	statements         []text
	// command is set for a process that may be sent a script.
	command []text
	// file is set for an open file.
	file *writtenFile
	// site is where the host file's first statement runs. isListed is set once interpreter.sessions holds the session.
	site     placement
	isListed bool
}

// execute adds a statement to a session. HiveServer2 takes one at a time, so no fix may add another.
func (in *interpreter) execute(s *session, statement text, args arguments) {
	site := in.placementOf(statement, args.node)
	if in.importing || !in.isReadable(statement, site) {
		return
	}
	// A guessed statement that does not parse is left out, so that it does not spoil its session.
	if statement.guessed && outcomeOf(statement) == neverParses {
		return
	}
	statement.guessed = false
	if !s.isListed {
		s.isListed, in.sessions = true, append(in.sessions, s)
	}
	if !s.site.isInHost {
		s.site = site
	}
	s.statements = append(s.statements, statement.with(statement.Quoted(refusing(";"))))
}

// runAndRewind runs code, and lists a call for each session that got statements. Then it takes those statements
// back out, since the code that follows does not run after them.
func (in *interpreter) runAndRewind(run func()) {
	lengths := make([]int, len(in.sessions))
	for i, s := range in.sessions {
		lengths[i] = len(s.statements)
	}
	isTopLevel := in.frame == nil
	run()
	in.spend(len(in.sessions) / bytesPerStep)
	for i, s := range in.sessions {
		before := 0
		if i < len(lengths) {
			before = lengths[i]
		}
		if len(s.statements) > before && s.site.isInHost {
			in.addCall(in.joinStatements(s.statements), s.site, host.Call{Database: databaseName(s.database), Hiveconf: in.assignments("", s.settings)})
		}
		if !isTopLevel {
			s.statements = slices.Clip(s.statements[:min(before, len(s.statements))])
		}
	}
}

// joinStatements makes one script of statements that run one after another.
func (in *interpreter) joinStatements(statements []text) text {
	var parts []text
	for i, statement := range statements {
		if parts = append(parts, statement); i < len(statements)-1 {
			end := statement.Slice(max(statement.Len()-1, 0), statement.Len())
			parts = append(parts, text{Text: host.Made("\n;\n", end.Place())})
		}
	}
	return in.join(parts...)
}
