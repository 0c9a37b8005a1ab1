package rules

import (
	"slices"
	"strings"
)

// javaRegex is the outline of one of Java's regular expressions. Go's parser does not serve, since it
// refuses much that Java takes, such as lookaheads and back references.
type javaRegex struct {
	// groups counts the groups that capture.
	groups int
	// branches are what the outermost | characters separate.
	branches []string
	// fault says, as a clause, why Java refuses it.
	fault string
}

func readJavaRegex(pattern string) (r javaRegex) {
	if strings.Contains(pattern, `\Q`) || strings.Contains(pattern, "(?x") { // these change what every character means
		return javaRegex{groups: strings.Count(pattern, "("), branches: []string{pattern}}
	}
	depth, branchStart, repeatable := 0, 0, false
	for i := 0; i < len(pattern) && r.fault == ""; i++ {
		sign, rest := pattern[i], pattern[i+1:]
		switch sign {
		case '\\', '[':
			length := atomLength(pattern[i:])
			if i += length - 1; length == 0 {
				r.fault = unfinishedAtom(sign)
			}
		case '(':
			if depth++; !strings.HasPrefix(rest, "?") || namesGroup(rest) {
				r.groups++
			}
			i += len(rest) - len(strings.TrimPrefix(rest, "?"))
		case ')':
			depth--
		case '|':
			if depth == 0 {
				r.branches, branchStart = append(r.branches, pattern[branchStart:i]), i+1
			}
		default:
			r.fault = repetitionFault(sign, rest, repeatable)
		}
		if repeatable = sign != '(' && sign != '|'; depth < 0 {
			break
		}
	}
	if depth != 0 && r.fault == "" {
		r.fault = "its parentheses do not pair up"
	}
	r.branches = append(r.branches, pattern[branchStart:])
	return r
}

func unfinishedAtom(first byte) string {
	if first == '[' {
		return "a [ is never closed"
	}
	return "it ends in a backslash"
}

func namesGroup(rest string) bool {
	return strings.HasPrefix(rest, "?<") && !strings.HasPrefix(rest, "?<=") && !strings.HasPrefix(rest, "?<!")
}

func repetitionFault(sign byte, rest string, repeatable bool) string {
	switch {
	case (sign == '*' || sign == '+' || sign == '?') && !repeatable:
		return "nothing stands before the " + string(sign) + " for it to repeat"
	case sign == '{' && (rest == "" || !isDigits(rest[:1])):
		return "a { has no count after it"
	}
	return ""
}

// atomLength returns the length of the escape or the character class that a text starts with, or 0 if it has no end.
func atomLength(text string) int {
	depth, first := 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			if i++; i >= len(text) {
				return 0
			} else if strings.HasPrefix(text[i+1:], "{") && strings.ContainsRune("pPx", rune(text[i])) {
				i += max(strings.IndexByte(text[i:], '}'), 0)
			}
		case '[':
			depth++
			first = len(text) - len(strings.TrimPrefix(text[i+1:], "^"))
		case ']':
			if i != first { // a ] that comes first in a class is a plain character
				depth--
			}
		}
		if depth == 0 {
			return i + 1
		}
	}
	return 0
}

// hasEmptyBranch reports a | with nothing on one side, which makes the whole match at every position.
func (r javaRegex) hasEmptyBranch() bool {
	return len(r.branches) > 1 && slices.Contains(r.branches, "")
}
