package shell

import (
	"maps"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
)

// fate is what became of a text that was not seen to reach Hive.
type fate uint8

const (
	// handedOn is given to a command that we do not know.
	handedOn fate = iota
	printed
	assigned
)

type stray struct {
	host.Call
	fate fate
}

func (in *interpreter) noteStray(text host.Text, fate fate) {
	if in.spend(text.Len()) && text.HasPhraseOf(in.file.File) && startsAsSQL(text) {
		// One line without a semicolon may be only the start of a statement.
		isFragment := !strings.ContainsAny(strings.TrimSpace(text.Masked()), ";\n")
		in.strays = append(in.strays, stray{host.Call{At: in.site, Text: text, Guessed: in.guessed || isFragment}, fate})
	}
}

// noteForeign accounts for the text that a command hands to another engine.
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

// noteUnknown looks for SQL in what a command of which we know only the name is given.
func (in *interpreter) noteUnknown(kind program, words []host.Text) {
	name := strings.ToLower(words[0].String())
	if slices.Contains([]string{"insert", "create", "alter", "drop"}, name) && len(words) > 2 && in.script.name == in.file.Name {
		if !slices.ContainsFunc(in.reading.Skipped, func(s host.Skip) bool { return s.Reason == outsideCalls }) {
			in.skip(in.site, outsideCalls)
		}
		return
	}
	isLog := slices.ContainsFunc([]string{"log", "info", "warn", "error", "debug", "mail", "usage", "die"}, func(s string) bool { return strings.Contains(name, s) })
	for _, word := range append(words[1:len(words):len(words)], in.stdin) {
		switch {
		case isLog && kind != hiveWrapper:
		case kind == hiveWrapper && !isLog && dialect.LooksLikeSQL(word.String()):
			in.record(host.Call{At: in.site, Guessed: in.guessed}, word)
		default:
			in.noteStray(word, handedOn)
		}
	}
}

const outsideCalls = "SQL stands among the shell's commands, where Hive never gets it; pass it to hive -e or beeline -e"

// noteWrittenFiles takes a file of SQL that the script writes to be meant for some later command.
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

// settleStrays checks the HiveQL that a script hands to a command that we do not know, and what it prints
// if it runs none itself. If another engine may be meant, that is listed as skipped, as all the rest is.
func (in *interpreter) settleStrays() {
	if len(in.strays) == 0 {
		return
	}
	lower := strings.ToLower(in.file.Text)
	if !slices.ContainsFunc(hadoopEngines, func(engine string) bool { return strings.Contains(lower, engine) }) {
		for _, s := range in.unusedStrays(handedOn) {
			if dialect.LooksLikeHiveQL(s.Text.String()) {
				s.Text = s.Text.ReadOnly() // The command may cut the text into lines, or quote it again.
				in.add(s.Call)
			}
		}
		if len(in.reading.Calls) == 0 {
			in.addPrinted(in.unusedStrays(printed))
		}
	}
	for _, s := range in.unusedStrays(handedOn, printed, assigned) {
		if dialect.LooksLikeHiveQL(s.Text.String()) {
			in.skip(s.Text.FirstPhraseOf(in.file.File), "this text looks like HiveQL, but hadvise saw no call that hands it to Hive; put it in a script to have it checked")
		}
	}
}

// hadoopEngines take much of Hive's own syntax.
var hadoopEngines = []string{"spark", "impala", "presto", "trino", "odps"}

// unusedStrays returns, once each, those that are no part of what Hive or another engine gets.
func (in *interpreter) unusedStrays(fates ...fate) (unused []stray) {
	usage, seen := host.NewUsage(in.file.File, slices.Concat(in.reading.Calls, in.reading.Foreign)), map[string]bool{}
	for _, s := range in.strays {
		if slices.Contains(fates, s.fate) && usage.Of(s.Text.FirstPhraseOf(in.file.File)) == 0 && !seen[s.Text.String()] {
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
		in.add(call)
	}
}
