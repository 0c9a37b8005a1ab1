package shell

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// findings is what the interpreter has learnt of the host.
type findings struct {
	reading  host.Reading
	recorded map[string]bool
	// scripts has the Name of the project's file that each of some holes stands for.
	scripts map[string]string
	// strays are texts that look like SQL.
	strays []stray
	// values has the places at which each variable is given one, in case it turns out to hold a password.
	values map[string][]source.Span
	// uncalled is set while following a function that the script never calls.
	uncalled bool
}

func newFindings() findings {
	return findings{recorded: map[string]bool{}, scripts: map[string]string{}, values: map[string][]source.Span{}}
}

func startsAsSQL(text host.Text) bool {
	return text.Len() > len("use x") && dialect.StartsAsSQL(text.String())
}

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

// record notes a session with the given text.
func (in *interpreter) record(call host.Call, text host.Text) {
	rest := text.String()
	for _, hole := range in.scriptsIn(text) {
		job := call
		job.Script, rest = in.scripts[hole], strings.ReplaceAll(rest, hole, "")
		in.add(job)
	}
	switch inOtherFile := in.script.name != in.file.Name; {
	case text.TooLong():
		in.skip(call.At, host.ReasonTooLong)
	case strings.Trim(rest, blanks+";") == "":
	case inOtherFile && !text.HasPhraseOf(in.file.File): // It is that file's own, and is checked there.
	case text.Trim(blanks, blanks+";").IsHole():
		if !in.uncalled {
			in.skip(call.At, host.ReasonUnknownText)
		}
	default:
		call.Text = text
		in.add(call)
	}
}

func (in *interpreter) add(call host.Call) {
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

// noteUnparsed lists the part of a script after a fault, if that may run Hive.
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
	if at.File == in.file.File && len(in.values[name]) < maxVariants {
		in.values[name] = append(in.values[name], at.Span)
	}
}

// noteSecret keeps a password from being printed, where it is used and where a variable is given it.
func (in *interpreter) noteSecret(text host.Text) {
	at := text.Place()
	if at.File != in.file.File || text.Len() == 0 {
		return
	}
	secrets := append([]source.Span{at.Span}, in.values[strings.Trim(at.File.Slice(at.Span), `${}"`)]...)
	for _, span := range secrets {
		if !slices.Contains(in.reading.Secrets, span) {
			in.reading.Secrets = append(in.reading.Secrets, span)
		}
	}
}

// finish follows the commands that nothing reached, and decides on the SQL that no client was seen to get.
func (in *interpreter) finish() host.Reading {
	last := in.scope
	for i := 0; i < len(in.unreached); i++ {
		next := in.unreached[i]
		if in.reached[next.list[0]] {
			continue
		}
		in.frame, in.leaving, in.uncalled = next.frame, staying, true
		if in.scope == nil {
			in.scope = &scope{outer: last}
			in.scope.set(arguments, nil)
		}
		in.apart(func() status { return in.list(next.list) })
	}
	in.frame = frame{script: &script{name: in.file.Name}}
	if in.work > maxWork {
		in.skip(source.Span{}, "the shell script passes hadvise's limit on loops, calls and nesting, so only a part was read; split it to have the rest checked")
		return in.reading
	}
	in.noteWrittenFiles(last)
	in.settleStrays()
	return in.reading
}
