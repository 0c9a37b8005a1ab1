package sqlsets

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/internal/parse"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// Reader yields a file's statements in order. It serves one goroutine.
type Reader struct {
	// SkipQueries leaves without a Node or an Err the statements that cannot define a table or change the session.
	SkipQueries bool

	text     string
	wrapping wrapping
	lexer    *token.Lexer
	parser   parse.Parser
	template *template
	// parsed is nil unless the file shares its statements.
	parsed *parsed

	// What cut has found for the next statement.
	tokens   []token.Token
	comments []Comment
	tags     []source.Span
	route    route

	// last is where Next last began.
	last bookmark

	// rereadBudget is how many more bytes may be read again after errors.
	rereadBudget int
	// branchBudget is the same for the other branches of templates.
	branchBudget int
	// asMeant reads the file with no second byte of a character taken for ASCII. It is nil for UTF-8.
	asMeant *Reader
	// expanded counts the bytes that variables have expanded to.
	expanded int
}

// tokenBuffers spares each file the growing of a buffer, a sixth of all that reading allocates.
var tokenBuffers = sync.Pool{New: func() any { return new([]token.Token) }}

func (r *Reader) release() {
	if r.tokens != nil {
		tokenBuffers.Put(new(r.tokens))
		r.tokens = nil
	}
}

// NewReader returns a reader at the start of file, for which Refusal should be empty.
func NewReader(file *source.File) *Reader {
	script, wrapping := scriptSpan(file.Text)
	r := newReader(file.Text[:script.End], script.Start, wrapping)
	r.tokens = *tokenBuffers.Get().(*[]token.Token)
	if meant, differs := hideSecondBytes(r.text); differs {
		r.asMeant = newReader(meant, script.Start, wrapping)
	}
	r.parsed = parsedOf(file, r)
	return r
}

func newReader(text string, start int, wrapping wrapping) *Reader {
	r := &Reader{text: text, wrapping: wrapping, lexer: wrapping.lexer(text), rereadBudget: 4*len(text) + 1<<20}
	r.lexer.Pos, r.branchBudget = start, r.rereadBudget
	r.template = outline(text, *r.lexer)
	return r
}

// Next reads the next statement with the variables now in force. Empty statements are skipped.
// Treat the result as read-only, since other readers of a shared file may get it too.
func (r *Reader) Next(vars Variables) (*Statement, bool) {
	start := r.mark()
	r.last = start
	if s, found := r.parsed.find(start, vars); found {
		r.rewind(s.end)
		return s.Statement, true
	}
	s := r.readOne(nil, vars)
	if s == nil {
		r.release()
		return nil, false
	}
	if len(r.route.taken)+len(r.route.passed) > 0 {
		s = r.readBranches(start, s, vars)
	}
	if r.asMeant != nil {
		s = r.blameEncoding(start, s, vars)
	}
	r.parsed.add(start, parsedStatement{s, r.mark()})
	return s, true
}

// Again returns a function that reads the last statement from Next once more, for a caller that would
// rather not keep its tree. Call it only after Next has returned false, with the variables of that time.
func (r *Reader) Again() func(Variables) *Statement {
	start := r.last
	return func(vars Variables) *Statement {
		r.rewind(start)
		s, _ := r.Next(vars)
		return s
	}
}

// readOne reads the next statement as some answers to a template's conditions render it, or returns nil at the end.
func (r *Reader) readOne(answers map[string]bool, vars Variables) *Statement {
	r.route = route{answers: answers}
	s, ok := r.cut()
	if !ok {
		return nil
	}
	resume := r.read(s, vars)
	if resume > 0 && r.rereadBudget > 0 {
		r.rereadBudget -= r.lexer.Pos - resume
		r.shorten(s, resume)
	} else if resume > 0 {
		s.Err.Message += "; after so many errors of this kind, the text up to the next semicolon is not read"
	}
	if s.Err != nil && r.route.approximate {
		s.Err.Definite = false // the template may render otherwise
	}
	s.Gap = cmp.Or(r.route.unread, r.macroCall(s))
	r.takeComments(s)
	s.Words = Words{
		text: r.text[s.Span.Start:s.Span.End], start: s.Span.Start, tokenCount: r.tokenAt(s.Span.End),
		wrapping: r.wrapping, isCommand: s.isCommand, failed: s.Err != nil,
	}
	return s
}

// TrailingComments returns the comments after the last statement, once Next has returned false.
func (r *Reader) TrailingComments() []Comment { return r.comments }

// mayDefine reports a token of a statement that may define a table or change the session. It also allows
// for a statement that has swallowed the next, for want of a semicolon or a quote.
func mayDefine(t token.Token) bool {
	switch t.Word {
	case "create", "alter", "use", "set", "reset":
		return true
	}
	return t.Word == "" && strings.Contains(t.Text, ";")
}

// read gives a statement its tree or its error. After an error that has swallowed the statements
// that follow, it returns the offset at which to go on.
func (r *Reader) read(s *Statement, vars Variables) (resume int) {
	if s.Err != nil {
		return 0
	}
	values := r.resolve(s, vars)
	if s.Err != nil {
		return 0
	}
	if s.isCommand {
		return r.readCommand(s, values)
	}
	tokens := r.tokens
	if r.SkipQueries && len(values) == 0 && !slices.ContainsFunc(tokens, mayDefine) {
		return 0
	}
	if len(values) > 0 {
		if tokens = r.substitute(s, values); s.Err != nil {
			return 0
		}
	}
	if len(tokens) == 0 {
		s.Node = &ast.Admin{Base: ast.Base{At: s.Span}, Kind: "empty"}
		return 0
	}
	end := token.Token{Span: source.Span{Start: s.Span.End, End: s.Span.End}}
	tokens = append(tokens, end)
	node, features, err := r.parser.Parse(tokens)
	if err != nil {
		s.Intent = parse.Intent(tokens)
		return r.explain(s, err)
	}
	s.Node = node
	for _, feature := range features {
		s.Features = append(s.Features, Feature(feature))
	}
	return 0
}
