package sqlsets

import (
	"strings"

	"hadvise/sqlsets/token"
)

// jinjaBlocks follows a template's logic without its values. Between statements every branch is
// read. Inside one, only the first branch is, so that the statement is one that the template can
// render. A loop's body is read once.
type jinjaBlocks struct {
	// firstOnly has an entry for each open if or for: whether it began inside a statement.
	firstOnly []bool
}

func (b *jinjaBlocks) isOpen() bool { return len(b.firstOnly) > 0 }

// follow acts on a tag that the lexer has just read, and skips the text that it leaves out.
func (b *jinjaBlocks) follow(lexer *token.Lexer, tag token.Token, inStatement bool) {
	name, rest := token.SplitTag(tag.Text)
	last := len(b.firstOnly) - 1
	switch name {
	case "if", "for":
		if name == "if" && failsInOnlyRound(rest) && !skipBranch(lexer, true) {
			return
		}
		b.firstOnly = append(b.firstOnly, inStatement)
	case "elif", "else":
		if last >= 0 && (b.firstOnly[last] || inStatement) {
			skipBranch(lexer, false)
			b.firstOnly = b.firstOnly[:last]
		}
	case "endif", "endfor":
		b.firstOnly = b.firstOnly[:max(last, 0)]
	case "set", "macro", "call":
		if name != "set" || !strings.Contains(rest, "=") {
			skipDefinition(lexer, "end"+name)
		}
	}
}

// skipBranch skips to the end of the open block or, if asked, to its next branch. It reports
// whether the block is still open.
func skipBranch(lexer *token.Lexer, toNextBranch bool) bool {
	depth := 0
	for tag := lexer.NextTag(); tag.Kind != token.EOF; tag = lexer.NextTag() {
		switch name, _ := token.SplitTag(tag.Text); name {
		case "if", "for":
			depth++
		case "elif", "else":
			if depth == 0 && toNextBranch {
				return true
			}
		case "endif", "endfor":
			if depth--; depth < 0 {
				return false
			}
		}
	}
	return false
}

// skipDefinition skips a body that is not rendered where it stands.
func skipDefinition(lexer *token.Lexer, end string) {
	for tag := lexer.NextTag(); tag.Kind != token.EOF; tag = lexer.NextTag() {
		if name, _ := token.SplitTag(tag.Text); name == end {
			return
		}
	}
}

// failsInOnlyRound reports whether a condition is false in a loop that runs once. Such conditions
// guard the commas and UNION ALLs between rounds.
func failsInOnlyRound(condition string) bool {
	switch strings.Map(dropPadding, condition) {
	case "notloop.last", "notloop.first", "loop.index>1", "loop.index!=1", "loop.index0", "loop.index0>0",
		"loop.index0!=0", "loop.index<loop.length", "loop.index!=loop.length", "loop.last==false", "loop.first==false",
		"loop.last==False", "loop.first==False", "loop.revindex>1", "loop.revindex0":
		return true
	}
	return false
}

func dropPadding(r rune) rune {
	if strings.ContainsRune(" \t\r\n()-}", r) {
		return -1
	}
	return r
}

// isInclusion reports whether a tag stands for text from another file.
func isInclusion(tag token.Token) bool {
	name, _ := token.SplitTag(tag.Text)
	return name == "include"
}
