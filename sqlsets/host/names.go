package host

import (
	"path"
	"slices"
	"strings"
)

var scriptExtensions = []string{".hql", ".q", ".sql", ".hive", ".hiveql", ".ddl"}

// IsScriptName reports whether a path has an extension that people give to Hive scripts.
func IsScriptName(name string) bool {
	return slices.Contains(scriptExtensions, strings.ToLower(path.Ext(name)))
}

// IsNameByte reports whether an identifier may hold a byte. Every byte outside ASCII counts as a letter.
func IsNameByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// MentionsHive reports whether text names Hive or Beeline in any letter case. The word "archive" does not count.
func MentionsHive(text string) bool {
	return containsExceptAfter(text, "hive", "arc") || containsExceptAfter(text, "beeline", "")
}

// MentionsHQL reports whether text has "hql" in any letter case. The word "graphql" does not count.
func MentionsHQL(text string) bool { return containsExceptAfter(text, "hql", "grap") }

// containsExceptAfter reports whether text has a word, in any letter case, that does not follow prefix. The word
// is given in lower case. text may be a large file, so it is not copied.
func containsExceptAfter(text, word, prefix string) bool {
	for _, first := range [...]byte{word[0], word[0] - 'a' + 'A'} {
		for at := 0; ; at++ {
			gap := strings.IndexByte(text[at:], first)
			if at += gap; gap < 0 || at+len(word) > len(text) {
				break
			}
			if strings.EqualFold(text[at:at+len(word)], word) && (prefix == "" || !strings.EqualFold(text[max(at-len(prefix), 0):at], prefix)) {
				return true
			}
		}
	}
	return false
}
