package shell

import (
	"strings"

	"hadvise/sqlsets/host"
)

// quoting is one way in which a shell, or one of its commands, reads backslashes.
type quoting struct {
	// escaped returns what a backslash and the character c stand for. It reports false if they stand for themselves.
	escaped func(c byte) (string, bool)
	// joinsLines is set where a backslash takes away the line end after it.
	joinsLines bool
	// escape is applied to what a fix writes in this quoting.
	escape host.Escape
}

// backslashed returns the quoting in which a backslash escapes the given characters.
func backslashed(special string) quoting {
	return quoting{
		escaped:    func(c byte) (string, bool) { return string(c), strings.IndexByte(special, c) >= 0 },
		joinsLines: true,
		escape: func(text string) (string, bool) {
			var spelt strings.Builder
			for _, c := range []byte(text) {
				if strings.IndexByte(special, c) >= 0 {
					spelt.WriteByte('\\')
				}
				spelt.WriteByte(c)
			}
			return spelt.String(), true
		},
	}
}

// withControlCharacters returns the quoting of echo -e, printf and $'...', in which \n is a line end.
func withControlCharacters(special string) quoting {
	q := backslashed(special)
	guarded := q.escaped
	q.joinsLines, q.escaped = false, func(c byte) (string, bool) {
		if at := strings.IndexByte("ntr", c); at >= 0 {
			return "\n\t\r"[at : at+1], true
		}
		return guarded(c)
	}
	return q
}

var (
	doubleQuotes     = backslashed("\\$`\"")
	hereDocumentText = backslashed("\\$`")
	dollarQuotes     = withControlCharacters(`\'"`)
	echoed           = withControlCharacters(`\`)
	verbatim         = quoting{escape: host.Verbatim}
	singleQuotes     = quoting{escape: func(text string) (string, bool) { return strings.ReplaceAll(text, `'`, `'\''`), true }}
	unquoted         = quoting{
		escaped:    func(c byte) (string, bool) { return string([]byte{c}), true },
		joinsLines: true,
		escape: func(text string) (string, bool) {
			return text, !strings.ContainsAny(text, " \t\r\n\\$`\"'|&;()<>*?[]{}#~!")
		},
	}
)

// decode returns the text from start to end with its backslashes read. masked is text.Masked(), which callers
// compute once.
func (q quoting) decode(text host.Text, masked string, start, end int) host.Text {
	var parts []host.Text
	copied := start
	for at := start; q.escaped != nil && at+1 < end; at++ {
		if masked[at] != '\\' {
			continue
		}
		meant, ok := q.escaped(masked[at+1])
		length := 2
		if crlf := strings.HasPrefix(masked[at+1:end], "\r\n"); q.joinsLines && (crlf || masked[at+1] == '\n') {
			if meant, ok = "", true; crlf {
				length++
			}
		}
		if ok && text.Slice(at, at+length).Known() {
			parts = append(parts, text.Slice(copied, at).Quoted(q.escape), text.Slice(at, at+length).Decode(meant, q.escape))
			copied, at = at+length, at+length-1
		}
	}
	return host.Join(append(parts, text.Slice(copied, max(copied, end)).Quoted(q.escape))...)
}

func (q quoting) decodeAll(text host.Text) host.Text {
	return q.decode(text, text.Masked(), 0, text.Len())
}

const blanks = " \t\r\n"
