package shell

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// collector gathers what the interpreter learns about the host file.
type collector struct {
	reading  host.Reading
	recorded map[string]bool
	// scripts maps each scriptHole to the Name of its script.
	scripts map[string]string
	// strays are the texts that look like SQL.
	strays []stray
	// assignedAt has the places at which each variable is assigned, in case it turns out to hold a password.
	assignedAt map[string][]source.Span
	// inUnreached is set while following commands that no run reaches, such as a function that is never called.
	inUnreached bool
}

func newCollector() collector {
	return collector{recorded: map[string]bool{}, scripts: map[string]string{}, assignedAt: map[string][]source.Span{}}
}

func startsAsSQL(text host.Text) bool {
	return text.Len() > len("use x") && dialect.StartsAsSQL(text.String())
}

// scriptHole returns the hole that stands for the text of a script of the project. The hole travels through
// variables and pipes like any text, and recordSession turns it into a call of that script.
func (in *interpreter) scriptHole(name string) host.Text {
	hole := in.hole(fmt.Sprint("script", len(in.scripts), ".sql"))
	for spelt, known := range in.scripts {
		if known == name {
			return in.hole(spelt)
		}
	}
	in.scripts[hole.String()] = name
	return hole
}

func (in *interpreter) namesScript(text host.Text) bool { return len(in.scriptsIn(text)) > 0 }

// scriptsIn returns the holes in a text that stand for scripts of the project, in order.
func (in *interpreter) scriptsIn(text host.Text) (holes []string) {
	if len(in.scripts) == 0 || text.Known() {
		return nil
	}
	for part := range strings.SplitSeq(text.String(), "$") {
		if hole := "$" + part[:strings.IndexByte(part, '}')+1]; in.scripts[hole] != "" {
			holes = append(holes, hole)
		}
	}
	return holes
}

// recordSession lists a call for each script that the text stands for, and one for the rest of the text.
func (in *interpreter) recordSession(call host.Call, text host.Text) {
	rest := text.String()
	for _, hole := range in.scriptsIn(text) {
		job := call
		job.Script, rest = in.scripts[hole], strings.ReplaceAll(rest, hole, "")
		in.addCall(job)
	}
	switch inOtherFile := in.script.name != in.file.Name; {
	case text.TooLong():
		in.skip(call.At, host.ReasonTooLong)
	case strings.Trim(rest, blanks+";") == "":
	case inOtherFile && !text.HasWordsIn(in.file.File): // The text belongs to that file, and is checked there.
	case text.Trim(blanks, blanks+";").IsHole():
		if !in.inUnreached {
			in.skip(call.At, host.ReasonUnknownText)
		}
	default:
		call.Text = text
		in.addCall(call)
	}
}

// addCall lists a call, unless an equal one is listed already.
func (in *interpreter) addCall(call host.Call) {
	key := fmt.Sprint(call.At, call.Script, call.Init, call.Database.String(), in.placeOf(call.Text), call.Text.String())
	for _, a := range slices.Concat(call.Hiveconf, call.Hivevar) {
		key += fmt.Sprintf(" %q=%q", a.Name, a.Value.String())
	}
	if in.spend(len(key)) && !in.recorded[key] {
		in.recorded[key], in.reading.Calls = true, append(in.reading.Calls, call)
	}
}

func (in *interpreter) skip(span source.Span, reason string) {
	if key := fmt.Sprint(span, reason); !in.recorded[key] {
		in.recorded[key], in.reading.Skipped = true, append(in.reading.Skipped, host.Skip{Span: span, Reason: reason})
	}
}

// noteUnparsed lists the rest of a script after a syntax error as skipped, if that part may run Hive.
func (in *interpreter) noteUnparsed(s *script) {
	rest := s.text.Slice(s.stop, s.text.Len())
	lower := strings.ToLower(rest.String())
	hasSQL := clues().Find(lower)&hasVerb != 0 && (host.MentionsHive(s.masked) || clues().Find(lower)&hasHiveClause != 0)
	if s.name == in.file.Name && (hasSQL || strings.Contains(lower, "hive -") || strings.Contains(lower, "beeline -")) {
		in.skip(in.placeOf(rest), "hadvise cannot parse the shell script from this line on; look for the fault with bash -n")
		in.reading.Foreign = append(in.reading.Foreign, host.Call{Text: rest})
	}
}

func (in *interpreter) noteValue(name string, at source.Location) {
	if at.File == in.file.File && len(in.assignedAt[name]) < maxVariants {
		in.assignedAt[name] = append(in.assignedAt[name], at.Span)
	}
}

// noteSecret keeps a password from being printed, both where it is used and where its variable is assigned.
func (in *interpreter) noteSecret(text host.Text) {
	at := text.Place()
	if at.File != in.file.File || text.Len() == 0 {
		return
	}
	secrets := append([]source.Span{at.Span}, in.assignedAt[strings.Trim(at.File.Slice(at.Span), `${}"`)]...)
	for _, span := range secrets {
		if !slices.Contains(in.reading.Secrets, span) {
			in.reading.Secrets = append(in.reading.Secrets, span)
		}
	}
}

// finish follows the commands that no run reached, decides on the strays, and returns all that was found.
func (in *interpreter) finish() host.Reading {
	last := in.scope
	for i := 0; i < len(in.unreached); i++ {
		next := in.unreached[i]
		if in.reached[next.list[0]] {
			continue
		}
		in.frame, in.leaving, in.inUnreached = next.frame, staying, true
		if in.scope == nil {
			in.scope = &scope{outer: last}
			in.scope.set(argumentsVariable, nil)
		}
		in.inOwnScope(func() status { return in.list(next.list) })
	}
	in.frame = frame{script: &script{name: in.file.Name}}
	if in.work > maxWork {
		in.skip(source.Span{}, "the shell script passes hadvise's limit on loops, calls and nesting, so only a part was read; split it to have the rest checked")
		return in.reading
	}
	in.noteWrittenFiles(last)
	in.resolveStrays()
	return in.reading
}
