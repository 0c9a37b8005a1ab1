package session

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// typoDistance allows a swap of two letters, or two slips. A stem of one letter more may be added
// or left out, as in map.reduce.tasks; three changed letters make another word, as mr3 for tez.
const typoDistance = 2

// NearMiss returns the key of Hive, MapReduce or Tez that an unknown name was probably meant to
// be. It looks in every release, and prefers a key that p has.
func (p Profile) NearMiss(name string) (string, bool) {
	// No key is one word, and most variables are.
	if !strings.ContainsAny(name, "._") || len(name) < len("tez.queue") {
		return "", false
	}
	lower := strings.ToLower(name)
	best, bestCost := "", 2*(typoDistance+2)
	for line := range strings.Lines(table) {
		candidate := line[:strings.IndexByte(line, '\t')]
		gap := max(len(candidate)-len(name), len(name)-len(candidate))
		if gap > typoDistance+1 || candidate == name || !isTuningKey(candidate) {
			continue
		}
		limit := max(typoDistance, gap)
		if letterGap(lower, candidate) > 2*limit {
			continue
		}
		distance := levenshtein.ComputeDistance(lower, strings.ToLower(candidate))
		if distance > limit {
			continue
		}
		cost := 2 * distance
		if definitionsOf(candidate).in(p) == nil {
			cost++
		}
		if cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	if best == "" {
		return misprefixed(name)
	}
	return best, true
}

// misprefixed finds the key that differs from name by a leading "hive.".
func misprefixed(name string) (string, bool) {
	other, had := strings.CutPrefix(name, "hive.")
	if !had {
		other = "hive." + name
	}
	// From Hive 3, the metastore reads its keys under both names.
	if strings.HasPrefix(name, "metastore.") || strings.Count(name, ".") < 2 || !isTuningKey(other) || definitionsOf(other) == nil {
		return "", false
	}
	return other, true
}

func isTuningKey(name string) bool {
	return strings.HasPrefix(name, "hive.") || strings.HasPrefix(name, "mapred") || strings.HasPrefix(name, "tez.")
}

// letterGap counts the letters that only one of two words has, whatever their case. An edit
// changes it by two at most, so it rules out most candidates cheaply.
func letterGap(a, b string) int {
	var surplus [32]int
	for i := range len(a) {
		surplus[a[i]%32]++
	}
	for i := range len(b) {
		surplus[b[i]%32]--
	}
	gap := 0
	for _, n := range surplus {
		gap += max(n, -n)
	}
	return gap
}
