package python

import (
	"strings"

	"hadvise/sqlsets/host"
)

// requote prepares text for a shell's single quotes.
func (in *interpreter) requote(t text) text {
	// The shell's reader spells a quote for the shell, which here would be quoted a second time.
	r := newRewriter(t, refusing("'"))
	for at, c := range []byte(t.searchable()) {
		if c == '\'' {
			r.put(at, at+1, t.Slice(at, at+1).Decode(`'"'"'`, nil))
		}
	}
	return in.finish(r)
}

// shellWords is shlex.split, which takes quotes away as a shell does and expands nothing.
func (in *interpreter) shellWords(t text) *list {
	words, s, whole := &list{}, t.searchable(), t.Quoted(refusing(`"`, "'", `\`))
	var pieces []host.Text
	var quote byte
	for at, from := 0, 0; at <= len(s) && in.spend(1); at++ {
		switch {
		case at == len(s) || quote == 0 && strings.IndexByte(blanks, s[at]) >= 0:
			if from < at || pieces != nil {
				words.items = append(words.items, t.with(host.Join(append(pieces, whole.Slice(from, at))...)))
			}
			pieces, from = nil, at+1
		case s[at] == quote || quote == 0 && (s[at] == '"' || s[at] == '\''):
			pieces, from, quote = append(pieces, whole.Slice(from, at)), at+1, quote^s[at]
		case s[at] == '\\' && at+1 < len(s) && (quote == 0 || quote == '"' && (s[at+1] == '"' || s[at+1] == '\\')):
			pieces, from = append(pieces, whole.Slice(from, at)), at+1
			at++
		}
	}
	return words
}
