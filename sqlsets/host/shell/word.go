package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// splitter gathers the fields that words expand to.
type splitter struct {
	fields []host.Text
	open   []host.Text
}

func (s *splitter) add(text host.Text) { s.open = append(s.open, text) }

func (s *splitter) end() {
	if len(s.open) > 0 {
		s.fields, s.open = append(s.fields, host.Join(s.open...)), nil
	}
}

// split adds the value of an expansion outside quotes, in which blanks end a field.
func (s *splitter) split(text host.Text) {
	masked := text.Masked()
	for at := 0; at < len(masked); {
		length := strings.IndexAny(masked[at:], blanks)
		if length < 0 {
			length = len(masked) - at
		}
		if length > 0 {
			s.add(text.Slice(at, at+length))
		} else {
			s.end()
		}
		at += max(length, 1)
	}
}

// fields expands the words of a command.
func (in *interpreter) fields(words []*syntax.Word) []host.Text {
	var s splitter
	for _, word := range words {
		for _, part := range word.Parts {
			switch part := part.(type) {
			case *syntax.Lit, *syntax.SglQuoted:
				s.add(in.part(part))
			case *syntax.DblQuoted:
				in.quoted(&s, in.inside(part), part.Parts, doubleQuotes)
			default:
				for i, text := range in.expand(part, false) {
					if i > 0 {
						s.end()
					}
					s.split(text)
				}
			}
		}
		s.end()
	}
	return s.fields
}

// word expands a word that is not split, such as the value of an assignment.
func (in *interpreter) word(word *syntax.Word) host.Text {
	if word == nil {
		return host.Text{}
	}
	parts := make([]host.Text, len(word.Parts))
	for i, part := range word.Parts {
		parts[i] = in.part(part)
	}
	return host.Join(parts...)
}

func (in *interpreter) part(part syntax.WordPart) host.Text {
	s := in.script
	switch part := part.(type) {
	case *syntax.Lit:
		span := s.spanOf(part)
		written := strings.TrimRight(s.masked[span.Start:span.End], "\r")
		if !strings.HasSuffix(part.Value, `\`) {
			written = strings.TrimSuffix(written, `\`) // the start of an escaped line end
		}
		return unquoted.decode(s.text, s.masked, span.Start, span.Start+len(written))
	case *syntax.SglQuoted:
		q, start := singleQuotes, s.offset(part.Left)+1
		if part.Dollar {
			q, start = dollarQuotes, start+1
		}
		return q.decode(s.text, s.masked, start, s.offset(part.Right))
	case *syntax.DblQuoted:
		var fields splitter
		in.quoted(&fields, in.inside(part), part.Parts, doubleQuotes)
		fields.end()
		return in.joinWithSpaces(fields.fields)
	}
	return in.joinWithSpaces(in.expand(part, false))
}

func (in *interpreter) inside(quoted *syntax.DblQuoted) source.Span {
	span := source.Span{Start: in.script.offset(quoted.Left) + 1, End: in.script.offset(quoted.Right)}
	if quoted.Dollar {
		span.Start++
	}
	return span
}

// joinWithSpaces joins fields as echo does.
func (in *interpreter) joinWithSpaces(fields []host.Text) host.Text {
	var parts []host.Text
	for i, field := range fields {
		if i > 0 {
			parts = append(parts, in.made(" "))
		}
		parts = append(parts, field)
	}
	return host.Join(parts...)
}

// quoted expands the inside of double quotes or of a here-document. It takes the text between the expansions from
// the script, since the parser's literals have lost their escaped line ends.
func (in *interpreter) quoted(s *splitter, inside source.Span, parts []syntax.WordPart, q quoting) {
	at := inside.Start
	for _, part := range parts {
		if _, isText := part.(*syntax.Lit); isText {
			continue
		}
		span := in.script.spanOf(part)
		texts := in.expand(part, true)
		if len(texts) == 0 && span == inside {
			return // "$@" with no arguments is no field
		}
		s.add(q.decode(in.script.text, in.script.masked, at, span.Start))
		for i, text := range texts {
			if i > 0 {
				s.end()
			}
			s.add(text)
		}
		at = span.End
	}
	s.add(q.decode(in.script.text, in.script.masked, at, inside.End))
}

// expand returns the value of an expansion, or the elements of an array.
func (in *interpreter) expand(part syntax.WordPart, inQuotes bool) (texts []host.Text) {
	switch part := part.(type) {
	case *syntax.ParamExp:
		texts = in.parameter(part)
	case *syntax.CmdSubst:
		texts = []host.Text{in.substitute(part, inQuotes).Trim("", "\n")}
	case *syntax.ProcSubst:
		name := in.made("/dev/fd/" + strconv.Itoa(in.script.offset(part.Pos())))
		in.scope.set(fileVariable(name), scalar(in.capture(func() status { return in.list(part.Stmts) })))
		texts = []host.Text{name}
	default:
		in.followArithmetic(part)
		texts = []host.Text{in.hole(in.script.written(part))}
	}
	at := in.script.at(part)
	if at.File != in.file.File {
		return texts
	}
	pasted := make([]host.Text, len(texts))
	for i, text := range texts {
		pasted[i] = text.UsedAt(at)
	}
	return pasted
}

// substitute returns what the commands in $( ) or backquotes print.
func (in *interpreter) substitute(part *syntax.CmdSubst, inQuotes bool) host.Text {
	run := func() status { return in.list(part.Stmts) }
	if span := in.script.spanOf(part); part.Backquotes && strings.Contains(in.script.written(part), `\`) {
		// Backquotes are a layer of quoting of their own, with the escapes of a here-document or of the quotes around them.
		q := hereDocumentText
		if inQuotes {
			q = doubleQuotes
		}
		inner := parse(q.decode(in.script.text, in.script.masked, span.Start+1, span.End-1), in.script.name)
		if inner.stop >= 0 || len(inner.tree.Stmts) == 0 {
			return in.hole(in.script.written(part))
		}
		run = func() status { return in.runScript(inner) }
	}
	if len(part.Stmts) == 1 && part.Stmts[0].Cmd == nil { // $(< file)
		run = func() status {
			in.redirect(part.Stmts[0])
			in.print(in.stdin)
			return unknown
		}
	}
	text := in.capture(run)
	if !text.Known() && !isPhrase(text) && !in.namesScript(text) && strings.Contains(text.String(), "${output}") {
		return in.hole(in.script.written(part))
	}
	return text
}

// followArithmetic runs the commands inside an arithmetic expression, and makes the variables that it assigns
// unknown.
func (in *interpreter) followArithmetic(node syntax.Node) {
	forget := func(target syntax.ArithmExpr) {
		if word, ok := target.(*syntax.Word); ok {
			in.scope.set(word.Lit(), nil)
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.UnaryArithm:
			forget(node.X)
		case *syntax.BinaryArithm:
			if op := node.Op.String(); strings.HasSuffix(op, "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, op) {
				forget(node.X)
			}
		case *syntax.CmdSubst:
			in.substitute(node, false)
			return false
		case *syntax.DblQuoted: // let "n=n+1"
			name, _, _ := strings.Cut(strings.Trim(in.script.written(node), `" `), "=")
			in.scope.set(strings.Trim(name, "+- "), nil)
		}
		return in.spend(1)
	})
}
