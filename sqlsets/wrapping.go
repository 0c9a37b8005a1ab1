package sqlsets

import (
	"iter"
	"strings"

	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// wrapping says how a file is prepared for a shell that pastes it after hive -e.
type wrapping uint8

const (
	unwrapped wrapping = iota
	doubleQuoted
	singleQuoted
	// backquotesEscaped is a file with no quotes around it, and a backslash before every backquote.
	backquotesEscaped
)

func (w wrapping) lexer(text string) *token.Lexer { return token.NewLexer(text, w == doubleQuoted) }

// scriptSpan returns where the HiveQL is: after a byte-order mark, and inside any quotes around the whole file.
func scriptSpan(text string) (source.Span, wrapping) {
	body := strings.TrimPrefix(text, source.BOM)
	quotes := [...]string{doubleQuoted: `"`, singleQuoted: `'`}
	for _, kind := range [...]wrapping{doubleQuoted, singleQuoted} {
		quote := quotes[kind]
		inner, opens := strings.CutPrefix(strings.TrimLeft(body, " \t\r\n"), quote)
		if quoted, closes := strings.CutSuffix(strings.TrimRight(inner, " \t\r\n;"), quote); opens && closes {
			start := len(text) - len(inner)
			return source.Span{Start: start, End: start + len(quoted)}, kind
		}
	}
	script := source.Span{Start: len(text) - len(body), End: len(text)}
	if first := strings.IndexByte(body, '`'); first > 0 && body[first-1] == '\\' && strings.Count(body, "\\`") == strings.Count(body, "`") {
		return script, backquotesEscaped
	}
	return script, unwrapped
}

// Tokens yields a file's tokens as written, without comments and without parsing anything.
func Tokens(file *source.File) iter.Seq[token.Token] {
	return func(yield func(token.Token) bool) {
		script, wrapping := scriptSpan(file.Text)
		lexer := wrapping.lexer(file.Text[:script.End])
		lexer.Pos = script.Start
		for t := lexer.Next(); t.Kind != token.EOF; t = lexer.Next() {
			if lexer.References = lexer.References[:0]; t.Kind != token.Comment && !yield(t) {
				return
			}
		}
	}
}
