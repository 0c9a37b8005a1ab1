package shell

import (
	"maps"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

// fate is what the script does with a stray.
type fate uint8

const (
	// handedOn is given to a command that hadvise does not know.
	handedOn fate = iota
	printed
	assigned
)

// stray is text that looks like SQL, wherever it turns up. It matters only if no client is seen to get it.
type stray struct {
	host.Call
	fate fate
}

func (in *interpreter) noteStray(text host.Text, fate fate) {
	if in.spend(text.Len()) && text.HasWordsIn(in.file.File) && startsAsSQL(text) {
		// One line without a semicolon may be only the start of a statement.
		isFragment := !strings.ContainsAny(strings.TrimSpace(text.Masked()), ";\n")
		in.strays = append(in.strays, stray{host.Call{At: in.site, Text: text, Guessed: in.guessed || isFragment}, fate})
	}
}

// noteForeign records the text that a command hands to another engine.
func (in *interpreter) noteForeign(words []host.Text) {
	for _, word := range append(words, in.stdin) {
		in.reading.Foreign = append(in.reading.Foreign, host.Call{Text: word})
		if written := in.scope.get(fileVariable(word)); written != nil {
			for _, text := range written.texts {
				in.reading.Foreign = append(in.reading.Foreign, host.Call{Text: text})
			}
		}
	}
}

// noteUnknown looks for SQL in the arguments and the input of a command that hadvise does not know.
func (in *interpreter) noteUnknown(kind program, words []host.Text) {
	name := strings.ToLower(words[0].String())
	if slices.Contains([]string{"insert", "create", "alter", "drop"}, name) && len(words) > 2 && in.script.name == in.file.Name {
		if !slices.ContainsFunc(in.reading.Skipped, func(s host.Skip) bool { return s.Reason == reasonOutsideCalls }) {
			in.skip(in.site, reasonOutsideCalls)
		}
		return
	}
	isLog := slices.ContainsFunc([]string{"log", "info", "warn", "error", "debug", "mail", "usage", "die"}, func(s string) bool { return strings.Contains(name, s) })
	for _, word := range append(words[1:len(words):len(words)], in.stdin) {
		switch {
		case isLog && kind != hiveWrapper:
		case kind == hiveWrapper && !isLog && dialect.LooksLikeSQL(word.String()):
			in.recordSession(host.Call{At: in.site, Guessed: in.guessed}, word)
		default:
			in.noteStray(word, handedOn)
		}
	}
}

const reasonOutsideCalls = "SQL stands among the shell's commands, where Hive never gets it; pass it to hive -e or beeline -e"

// noteWrittenFiles notes the SQL in the files that the script writes, since some later command may run them.
func (in *interpreter) noteWrittenFiles(last *scope) {
	for _, name := range slices.Sorted(maps.Keys(last.own)) {
		if written := last.own[name]; written != nil && strings.HasPrefix(name, filePrefix) && !strings.HasPrefix(name, capturePrefix) {
			for _, text := range written.texts {
				in.site, in.guessed = in.placeOf(text), written.guessed
				in.noteStray(text, handedOn)
			}
		}
	}
}

// resolveStrays decides on the HiveQL that no client was seen to get. Text that goes to an unknown command is
// checked, and so is printed text if the script runs none itself. Neither holds if the script names an engine such
// as Spark. What remains is listed as skipped.
func (in *interpreter) resolveStrays() {
	if len(in.strays) == 0 {
		return
	}
	lower := strings.ToLower(in.file.Text)
	if !slices.ContainsFunc(hadoopEngines, func(engine string) bool { return strings.Contains(lower, engine) }) {
		for _, s := range in.unusedStrays(handedOn) {
			if dialect.LooksLikeHiveQL(s.Text.String()) {
				s.Text = s.Text.ReadOnly() // The command may cut the text into lines, or quote it again.
				in.addCall(s.Call)
			}
		}
		if len(in.reading.Calls) == 0 {
			in.addPrinted(in.unusedStrays(printed))
		}
	}
	for _, s := range in.unusedStrays(handedOn, printed, assigned) {
		if dialect.LooksLikeHiveQL(s.Text.String()) {
			in.skip(s.Text.FirstByteIn(in.file.File), "this text looks like HiveQL, but hadvise saw no call that hands it to Hive; put it in a script to have it checked")
		}
	}
}

// hadoopEngines accept much of Hive's syntax, so that syntax proves nothing in a script that names one.
var hadoopEngines = []string{"spark", "impala", "presto", "trino", "odps"}

// unusedStrays returns the distinct strays with one of the fates that neither Hive nor another engine gets.
func (in *interpreter) unusedStrays(fates ...fate) (unused []stray) {
	usage, seen := host.NewUsage(in.file.File, slices.Concat(in.reading.Calls, in.reading.Foreign)), map[string]bool{}
	for _, s := range in.strays {
		if slices.Contains(fates, s.fate) && usage.Of(s.Text.FirstByteIn(in.file.File)) == 0 && !seen[s.Text.String()] {
			unused, seen[s.Text.String()] = append(unused, s), true
		}
	}
	return unused
}

// addPrinted makes one session of the statements that a script prints, since its caller runs them together.
func (in *interpreter) addPrinted(strays []stray) {
	var call host.Call
	var parts []host.Text
	for _, s := range strays {
		if text := s.Text.String(); dialect.LooksLikeSQL(text) {
			if in.site = s.At; len(parts) == 0 {
				call.At = s.At
			} else {
				parts = append(parts, in.made(";\n"))
			}
			parts, call.Guessed = append(parts, s.Text), call.Guessed || s.Guessed
		}
	}
	if call.Text = host.Join(parts...); dialect.LooksLikeHiveQL(call.Text.String()) {
		in.addCall(call)
	}
}
