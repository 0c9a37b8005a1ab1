package lsp

import (
	"hadvise/sqlsets/token"
)

// tokens are those of one statement. Their methods accept an index that is out of range.
type tokens []token.Token

// tokenRange is the tokens from one index up to another.
type tokenRange struct{ from, to int }

func (t tokens) word(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].Word
}

func (t tokens) isName(i int) bool {
	return i >= 0 && i < len(t) && (t[i].Kind == token.Word || t[i].Kind == token.Quoted || t[i].Kind == token.Hole)
}

// parts returns the parts of the dotted name that starts at an index.
func (t tokens) parts(first int) (parts []string) {
	for i := first; t.isName(i); i += 2 {
		if parts = append(parts, t[i].Name()); t.word(i+1) != "." {
			break
		}
	}
	return parts
}

// after returns the index after a token. For an opening parenthesis, that is the index after the closing one.
func (t tokens) after(i int) int {
	for depth := 0; i < len(t); {
		switch t[i].Word {
		case "(":
			depth++
		case ")":
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return i
}
