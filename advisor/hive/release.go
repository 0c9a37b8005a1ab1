// Package hive holds what differs between the releases of Hive and needs no script to state: the releases
// themselves, the types with their conversions, and the built-in functions.
package hive

import "strings"

// Version is a release line of Apache Hive. Later ones compare greater, and zero is none.
type Version uint8

// The releases in which something that we model came or went.
const (
	V11 Version = 11
	V12 Version = 12
	V20 Version = 20
	V21 Version = 21
	V22 Version = 22
	V23 Version = 23
	V30 Version = 30
	V31 Version = 31
	// V32 was never released by Apache. What was made for it came with 4.0.
	V32 Version = 32
	V40 Version = 40
	V41 Version = 41
	V42 Version = 42
)

// String returns the release's number, such as "3.1".
func (v Version) String() string { return string([]byte{'0' + byte(v/10), '.', '0' + byte(v%10)}) }

// ParseVersion reads a release's number, such as "3.1". It returns zero for any other text.
func ParseVersion(text string) Version {
	for v := V11; v <= V42; v++ {
		if v.String() == text {
			return v
		}
	}
	return 0
}

// recordedReleases are those that functions.tsv and signatures.tsv describe.
var recordedReleases = [...]Version{V12, V23, V31, V40, V41, V42}

// releaseSet has a bit for each of recordedReleases.
type releaseSet uint8

const allReleases releaseSet = 1<<len(recordedReleases) - 1

// parseReleases reads a list such as "1.2,2.3".
func parseReleases(text string) (set releaseSet) {
	for i, v := range recordedReleases {
		if strings.Contains(text, v.String()) {
			set |= 1 << i
		}
	}
	return set
}

func (set releaseSet) has(v Version) bool { return set&releaseSetOf(v) != 0 }

// releaseSetOf returns the set of one release. For a release that was not recorded, that is the nearest earlier one.
func releaseSetOf(v Version) releaseSet {
	i := len(recordedReleases) - 1
	for i > 0 && recordedReleases[i] > v {
		i--
	}
	return 1 << i
}
