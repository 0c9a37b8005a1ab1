// Package typo finds what a mistyped word was meant to be. A slip is one letter added, left out
// or changed, so a swap of two letters is two slips. Letter case never counts.
package typo

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longestWord bounds a comparison, which is quadratic. The metastore allows names of 767 letters.
const longestWord = 767

// Nearest returns the choices that are the fewest slips from word, and at most limit, in their order.
func Nearest(word string, choices iter.Seq[string], limit int) []string {
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	if length > longestWord {
		return nil
	}
	var nearest []string
	for choice := range choices {
		lower := strings.ToLower(choice)
		if gap := utf8.RuneCountInString(lower) - length; max(gap, -gap) > limit || LetterGap(word, lower) > 2*limit {
			continue
		}
		switch slips := levenshtein.ComputeDistance(word, lower); {
		case slips < limit:
			nearest, limit = []string{choice}, slips
		case slips == limit:
			nearest = append(nearest, choice)
		}
	}
	return nearest
}

// LetterGap counts the letters that only one of two lower-case words has. A slip changes it by
// two at most, so it rules out most choices cheaply.
func LetterGap(a, b string) int {
	var surplus [32]int
	for _, letter := range a {
		surplus[letter%32]++
	}
	for _, letter := range b {
		surplus[letter%32]--
	}
	gap := 0
	for _, n := range surplus {
		gap += max(n, -n)
	}
	return gap
}

// AllowedSlips is the usual limit for Nearest: two slips, or fewer in a word so short that anything would be near it.
func AllowedSlips(word string) int { return min(2, len(word)/2) }
