package shell

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/source"
)

var schedulerVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(\w+\.[\w.]+| [^{}\n]*)\}`) })

// forParser hides what the parser refuses but real runs accept: a byte-order mark, encodings other than UTF-8,
// line ends that are a lone CR, and a scheduler's ${run.date}. No byte moves.
func forParser(text string) []byte {
	input := []byte(text)
	if strings.HasPrefix(text, source.BOM) {
		copy(input, "   ")
	}
	if !strings.Contains(text, "\n") {
		input = bytes.ReplaceAll(input, []byte("\r"), []byte("\n"))
	}
	if !utf8.Valid(input) {
		for i, c := range input {
			if c >= utf8.RuneSelf {
				input[i] = '.'
			}
		}
	}
	if strings.Contains(text, "${") {
		for _, match := range schedulerVariable().FindAllSubmatchIndex(input, -1) {
			fillWithUnderscores(input[match[2]:match[3]])
		}
	}
	return input
}

func fillWithUnderscores(text []byte) {
	for i := range text {
		text[i] = '_'
	}
}

// repair mends a syntax error that does not stop a real shell from reading on. That is a here-document which is
// open at the end of the file, or nonsense inside ${ } or backquotes, which a shell parses only when it gets
// there.
func repair(input []byte, err error) ([]byte, bool) {
	var at int
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		if word, open := strings.CutPrefix(fault.Text, "unclosed here-document "); open {
			return append(input, "\n"+strings.Trim(word, "`'\"")+"\n"...), true
		}
		at = int(fault.Pos.Offset())
	} else if fault, ok := errors.AsType[syntax.LangError](err); ok {
		at = int(fault.Pos.Offset())
	}
	text := string(input)
	at = min(at, len(text))
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	at -= start
	for _, marks := range [...][2]string{{"${", "}"}, {"`", "`"}} {
		open := strings.LastIndex(line[:min(at+len(marks[0])-1, len(line))], marks[0])
		if open < 0 || marks[0] == "`" && strings.Count(line[:open], "`")%2 == 1 {
			continue
		}
		open += len(marks[0])
		if length := strings.Index(line[open:], marks[1]); length > 0 && open+length >= at && strings.Trim(line[open:open+length], "_") != "" {
			fillWithUnderscores(input[start+open:][:length])
			return input, true
		}
	}
	return input, false
}
