package workspace

import (
	"slices"
	"strings"
	"sync"

	"hadvise/sqlsets/clue"
	"hadvise/sqlsets/source"
)

// How far the words of a definition's head may lie apart, comments and templates included.
const (
	verbReach = 6
	nameReach = 12
)

// definedNames returns, sorted, the words that may name a table, view or function which text
// creates or alters. It only chooses the files to parse, so it may list too many, and it is far quicker than
// the lexer, which would take too long over thousands of files.
func definedNames(text string) (names []string) {
	text = strings.TrimPrefix(text, source.BOM)
	for at := range verbClues().Starts(text) {
		if verb, _ := nextWord(text[at:]); (verb == "create" || verb == "alter") && (at == 0 || !inWord(text[at-1])) {
			names = append(names, headNames(text[at:])...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// mayNameByVariable reports whether text may create a table whose whole name is a variable.
func mayNameByVariable(text string) bool {
	return strings.Contains(text, "${") && createClue().Find(text) != 0
}

var createClue = sync.OnceValue(func() *clue.Set { return clue.NewSet([]string{"create "}) })

var verbClues = sync.OnceValue(func() *clue.Set { return clue.NewSet([]string{"create", "alter"}) })

// headNames returns the words from TABLE, VIEW, FUNCTION or MACRO up to where the name must have ended.
func headNames(text string) (names []string) {
	var word string
	for range verbReach {
		if word, text = nextWord(text); isDefinable(word) {
			break
		}
	}
	if !isDefinable(word) {
		return nil
	}
	for range nameReach {
		switch word, text = nextWord(text); word {
		case "", "as", "like", "add", "drop", "set", "partition":
			return names
		case "if", "not", "exists":
		default:
			names = append(names, word)
		}
	}
	return names
}

func isDefinable(word string) bool {
	return word == "table" || word == "view" || word == "function" || word == "macro"
}

// nextWord skips comments and templates, and returns "" at the end of a definition's head.
func nextWord(text string) (word, rest string) {
	for text != "" && text[0] != '(' && text[0] != ';' {
		switch {
		case inWord(text[0]):
			end := 1
			for end < len(text) && inWord(text[end]) {
				end++
			}
			return strings.ToLower(text[:end]), text[end:]
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text, "*/")
		case text[0] == '{':
			_, text, _ = strings.Cut(text, "}")
		default:
			text = text[1:]
		}
	}
	return "", ""
}

func inWord(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z'
}
