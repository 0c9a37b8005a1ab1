// Package clue looks for many short texts in one pass, in any letter case. It lets a costly
// search skip the scripts that cannot match.
package clue

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"
)

// Set is a list of groups of clues. It is safe for concurrent use.
type Set struct {
	clues []clue
	// thirds has, for the first two characters of each clue, a bit for the third.
	thirds [32 * 32]uint32
}

type clue struct {
	text   string
	group  int
	window uint32
}

// windowOf joins the low five bits of three characters, which are the same in either letter case.
func windowOf(a, b, c byte) uint32 { return uint32(a&31)<<10 | uint32(b&31)<<5 | uint32(c&31) }

// NewSet returns the set of at most 64 groups. Each clue has two or more ASCII characters.
func NewSet(groups ...[]string) *Set {
	s := &Set{}
	for group, texts := range groups {
		for _, text := range texts {
			for third := range byte(32) {
				if len(text) == 2 || text[2]&31 == third {
					window := windowOf(text[0], text[1], third)
					s.clues = append(s.clues, clue{text, group, window})
					s.thirds[window/32] |= 1 << third
				}
			}
		}
	}
	slices.SortFunc(s.clues, func(a, b clue) int { return cmp.Compare(a.window, b.window) })
	return s
}

// Find returns a bit for each group that has a clue in text.
func (s *Set) Find(text string) (groups uint64) {
	if len(text) < 2 {
		return 0
	}
	for at := s.next(text, 0); at+2 < len(text); at = s.next(text, at+1) {
		groups |= s.starting(text[at:], windowOf(text[at], text[at+1], text[at+2]))
	}
	last := text[len(text)-2:]
	return groups | s.starting(last, windowOf(last[0], last[1], 0))
}

// Starts yields each offset at which a clue of three or more characters stands in text.
func (s *Set) Starts(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := s.next(text, 0); at+2 < len(text); at = s.next(text, at+1) {
			if s.starting(text[at:], windowOf(text[at], text[at+1], text[at+2])) != 0 && !yield(at) {
				return
			}
		}
	}
}

// next returns the first offset at which a clue may start, or one with fewer than three characters left.
func (s *Set) next(text string, at int) int {
	if at+2 >= len(text) {
		return at
	}
	pair := windowOf(0, text[at], text[at+1])
	for i, c := range []byte(text[at+2:]) {
		third := uint32(c & 31)
		if s.thirds[pair%(32*32)]&(1<<third) != 0 {
			return at + i
		}
		pair = pair<<5 | third
	}
	return len(text)
}

func (s *Set) starting(text string, window uint32) (groups uint64) {
	first := sort.Search(len(s.clues), func(i int) bool { return s.clues[i].window >= window })
	for _, c := range s.clues[first:] {
		if c.window != window {
			break
		}
		if len(text) >= len(c.text) && strings.EqualFold(text[:len(c.text)], c.text) {
			groups |= 1 << c.group
		}
	}
	return groups
}
