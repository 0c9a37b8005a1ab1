package python

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
)

// withParameters puts a hole for each parameter of the database API, which the driver quotes.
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
	r, s := rewrite(statement, refusing("?", ":")), statement.masked()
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

// session is something that the program opens: mostly a connection, with the statements that have run in it.
type session struct {
	database, settings value
	statements         []text
	// command is set for a process that may be sent a script.
	command []text
	// file is set for an open file.
	file *writtenFile
	// site is where the host's first one runs. isListed is set once the interpreter's sessions hold it.
	site     placement
	isListed bool
}

// execute adds a statement to a session. HiveServer2 takes one at a time, so no fix may add another.
func (in *interpreter) execute(s *session, statement text, args arguments) {
	site := in.place(statement, args.node)
	if in.importing || !in.isReadable(statement, site) {
		return
	}
	// A statement of our own making must not cost its session the others.
	if statement.doubtful && fitOf(statement) == broken {
		return
	}
	statement.doubtful = false
	if !s.isListed {
		s.isListed, in.sessions = true, append(in.sessions, s)
	}
	if !s.site.isOurs {
		s.site = site
	}
	s.statements = append(s.statements, statement.with(statement.Quoted(refusing(";"))))
}

// apart runs code whose statements no later code follows: it reports the sessions that grew, and then winds them back.
func (in *interpreter) apart(run func()) {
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
		if len(s.statements) > before && s.site.isOurs {
			in.addCall(in.script(s.statements), s.site, host.Call{Database: databaseName(s.database), Hiveconf: in.assignments("", s.settings)})
		}
		if !isTopLevel {
			s.statements = slices.Clip(s.statements[:min(before, len(s.statements))])
		}
	}
}

// script joins statements that run one after another.
func (in *interpreter) script(statements []text) text {
	var parts []text
	for i, statement := range statements {
		if parts = append(parts, statement); i < len(statements)-1 {
			end := statement.Slice(max(statement.Len()-1, 0), statement.Len())
			parts = append(parts, text{Text: host.Made("\n;\n", end.Place())})
		}
	}
	return in.join(parts...)
}
