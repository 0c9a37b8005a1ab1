package secret

import (
	"slices"
	"strings"
	"unicode"

	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// statementScan finds what only its place in a statement gives away. It reads tokens and not a
// tree, because the lines that get quoted are often those that do not parse.
type statementScan struct {
	*scan
	lexer *token.Lexer
	// previous and earlier are the last two tokens of the statement.
	previous, earlier *token.Token
	open              []bracket
	// firstQuote is where the first string of the line in hand starts, and lineEnd is where that line ends.
	firstQuote, lineEnd int
}

// bracket says what an open parenthesis holds. An inner one inherits properties and key.
type bracket struct{ properties, list, cipher, key bool }

func (s *scan) statements() {
	body := strings.TrimLeft(strings.TrimPrefix(s.text, source.BOM), " \t\r\n")
	start, end := len(s.text)-len(body), len(s.text)
	if opensQuote(body) { // a script in quotes, for hive -e
		start++
		end = start + len(strings.TrimSuffix(strings.TrimRight(body[1:], " \t\r\n;"), body[:1]))
	}
	r := statementScan{scan: s, lexer: token.NewLexer(s.text[:end], strings.HasPrefix(body, `"`)), open: []bracket{{}}}
	r.previous, r.earlier = new(token.Token), new(token.Token)
	r.lexer.Pos = start
	for t := new(token.Token); r.lexer.Pos < end; {
		r.lexer.Read(t)
		r.lexer.References = r.lexer.References[:0]
		switch first := r.previous.Kind == token.EOF; {
		case t.Kind == token.Comment || t.Kind == token.Tag:
			r.doubtful = append(r.doubtful, r.madeUpWords(t.Span)...)
		case first && t.Word == "set":
			r.set()
		case first && (t.Text == "!" || t.Word == "dfs" || t.Word == "add"):
			r.prose(r.takeCommand(r.lexer.Pos))
		case t.Kind == token.Semicolon:
			r.endStatement()
		case t.Kind == token.Unclosed && t.Text != "/*", t.Kind == token.String && runsOverStatement(t.Text):
			r.strayQuote(*t)
		default:
			known := len(r.likely)
			r.sql(t)
			r.likelyInSQL = append(r.likelyInSQL, r.likely[known:]...)
			r.earlier, r.previous, t = r.previous, t, r.earlier
		}
	}
}

func (r *statementScan) endStatement() {
	*r.previous, *r.earlier, r.open = token.Token{}, token.Token{}, r.open[:1]
}

func runsOverStatement(literal string) bool {
	return strings.Contains(literal, ";\n") || strings.Contains(literal, ";\r")
}

// takeCommand passes over the rest of a client command, as far as it stands on one line.
func (r *statementScan) takeCommand(start int) source.Span {
	r.lexer.Pos = start + setValueLength(r.text[start:])
	return source.Span{Start: start, End: r.lexer.Pos}
}

// separators are = and what people type in its place.
const separators = "= \t＝：\u00a0\u3000"

// cutKey returns a set command's key and value. A colon ends only the name of a secret, since others follow a namespace.
func cutKey(command string) (name, value string) {
	const longestKey = 200
	length := strings.IndexAny(command, separators)
	if length < 0 {
		length = len(command)
	}
	for at := range min(length, longestKey) {
		if command[at] == ':' && IsName(command[:at]) && !strings.Contains(command[:at], "$") {
			return command[:at], strings.TrimLeft(command[at+1:], separators)
		}
	}
	return command[:length], strings.TrimLeft(command[length:], separators)
}

// set doubts the value of a variable or of another product's key. It also allows for a mistyped =.
func (r *statementScan) set() {
	command := r.takeCommand(len(r.text) - len(strings.TrimLeftFunc(r.text[r.lexer.Pos:], unicode.IsSpace)))
	name, value := cutKey(r.text[command.Start:command.End])
	if value == "" {
		return
	}
	span := source.Span{Start: command.End - len(value), End: command.End}
	isTuning := slices.ContainsFunc([]string{"hive.", "mapred", "tez."}, func(prefix string) bool {
		return strings.HasPrefix(strings.TrimPrefix(token.Lower(name), "hiveconf:"), prefix)
	})
	if strings.Contains(name, "$") {
		name = reference().ReplaceAllString(name, "")
	}
	switch {
	case IsName(name):
		r.mark(span.Start, span.End)
	case isTuning:
		r.prose(span)
	default:
		r.value(span)
	}
}

// value doubts a value of any length, unless it is harmless.
func (r *statementScan) value(span source.Span) {
	switch text := strings.Trim(r.text[span.Start:span.End], `'" `); {
	case looksMadeUp(text):
		r.likely = r.appendLines(r.likely, span)
	case !isHarmless(text):
		r.doubtful = r.appendLines(r.doubtful, span)
		r.prose(span)
	}
}

// prose marks what looks like a password in a command or a long value.
func (r *statementScan) prose(span source.Span) {
	r.likely = append(r.likely, r.madeUpWords(span)...)
}

func (r *statementScan) madeUpWords(span source.Span) (found []source.Span) {
	text := r.text[span.Start:span.End]
	if !mixesDigitsIn(text) {
		return nil
	}
	for at, word := range words(text) {
		if looksMadeUp(word) && word[0] != '-' && !strings.ContainsAny(word, "./") {
			found = append(found, source.Span{Start: span.Start + at.Start, End: span.Start + at.End})
		}
	}
	return found
}

// strayQuote doubts a line from its first quote on, since any string on it may be the one left open.
func (r *statementScan) strayQuote(t token.Token) {
	r.noteQuote(t)
	rest := source.Span{Start: r.firstQuote + 1, End: r.lineEnd}
	r.doubtful = r.appendLines(r.doubtful, rest)
	r.prose(rest)
	r.lexer.Pos = r.lineEnd
	r.endStatement()
}

func (r *statementScan) noteQuote(t token.Token) {
	if t.Span.Start < r.lineEnd {
		return
	}
	r.firstQuote, r.lineEnd = t.Span.Start, len(r.text)
	if length := strings.IndexAny(r.text[t.Span.Start:], "\r\n"); length >= 0 {
		r.lineEnd = t.Span.Start + length
	}
}

func (r *statementScan) sql(t *token.Token) {
	inner := &r.open[len(r.open)-1]
	switch {
	case t.Kind == token.String:
		r.noteQuote(*t)
		r.literal(*t, *inner)
	case t.Kind == token.Hole && inner.key:
		r.mark(t.Span.Start, t.Span.End)
	case t.Word == "(":
		name := r.previous.Word
		r.open = append(r.open, bracket{
			properties: inner.properties || holdsProperties(name), key: inner.key, list: name == "in", cipher: takesKey(name),
		})
	case t.Word == ")" && len(r.open) > 1:
		r.open = r.open[:len(r.open)-1]
	case t.Word == ",":
		inner.key = inner.key || inner.cipher
	case t.Kind == token.Word && (inner.properties && r.previous.Word == "=" || r.previous.Kind == token.String && r.previous.Span.End == t.Span.Start):
		r.value(t.Span) // it has lost its quotes, or a stray one has turned them inside out
	}
}

func holdsProperties(word string) bool {
	return slices.Contains([]string{"tblproperties", "serdeproperties", "dbproperties", "dcproperties", "idxproperties", "options", "with"}, word)
}

// takesKey reports a function whose arguments after the first are a key, as in aes_decrypt.
func takesKey(function string) bool {
	return strings.Contains(function, "crypt") || strings.Contains(function, "cipher") || strings.Contains(function, "hmac")
}

// algorithm matches the names that such a function takes beside its key: aes256, AES/CBC/PKCS5Padding.
var algorithm = compileOnce(`(?i)^(?:(?:aes|3?des|rsa|sm4|(?:hmac)?(?:sha|md)|ecb|cbc|ctr|gcm|pkcs[57]|no|utf)(?:padding|-?\d{1,3})?[-/_]?)+$`)

func contentOf(literal token.Token) source.Span {
	quote := 1
	if literal.Text[0] == '\\' {
		quote = len(`\"`)
	}
	return source.Span{Start: literal.Span.Start + quote, End: max(literal.Span.Start+quote, literal.Span.End-quote)}
}

// namesSecret reports a string that is the name of a secret.
func (r *statementScan) namesSecret(t *token.Token) bool {
	if t.Kind != token.String {
		return false
	}
	content := contentOf(*t)
	name := r.text[content.Start:content.End]
	return isKey(name) && IsName(name)
}

func isKey(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isKeyByte(r) })
}

func (r *statementScan) literal(t token.Token, in bracket) {
	content := contentOf(t)
	text := r.text[content.Start:content.End]
	afterName := r.namesSecret(r.previous) || r.previous.Word == "password" || r.previous.Word == "credentials"
	isName := in.properties && (r.previous.Word == "(" || r.previous.Word == ",") && isKey(text) && !looksMadeUp(text)
	isArgument := !in.list && (r.previous.Word == "(" || r.previous.Word == ",")
	switch {
	case in.key && algorithm().MatchString(text):
	case in.key, afterName, in.properties && r.previous.Kind != token.String && r.previous.Word != "," && r.namesSecret(r.earlier):
		r.mark(content.Start, content.End)
	case !in.list && r.previous.Word == "," && r.namesSecret(r.earlier) && !strings.Contains(text, "."):
		r.likely = r.appendLines(r.likely, content) // map('password', '...')
	case isName:
	case in.properties, r.previous.Word == "=" && r.earlier.Kind == token.String, isArgument && looksMadeUp(text):
		r.value(content)
	case (len(text) >= longLiteral || mixesDigitsIn(text)) && !isHarmless(text):
		r.doubtful = r.appendLines(r.doubtful, content)
	}
}
