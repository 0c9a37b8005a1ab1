package survey

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/session"
)

// Guess is a likely profile. It is Any when nothing speaks for one.
type Guess struct {
	Profile session.Profile
	// Reason is a sentence.
	Reason string
}

// releaseNames matches how releases are named in paths, dependencies and cluster definitions: /usr/hdp/3.1.5,
// 2.1.1-cdh6.3.2, emr-6.15.0, <hive.version>3.1.2.
var releaseNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\b|_)(cdh|cdp|hdp|emr|dataproc|hive)(?:[-_/ ]?|[._-]version["'>= :]{1,4})(\d\.\d+)`)
})

var products = []string{"cdh", "cdp", "hdp", "emr", "dataproc", "hive"}

// mention counts the files that point to one profile.
type mention struct {
	profile session.Profile
	files   int64
	// text is the product and release as the first of those files names them.
	text, firstFile string
}

// guessProfile goes by the releases that the files name. If they name none, it goes by the statements that fail.
func guessProfile(files []file) Guess {
	if mentions := countMentions(files); len(mentions) > 0 {
		return mostMentioned(mentions)
	}
	return leastFailing(files)
}

// mostMentioned prefers a vendor's release, since files may also name the Apache release that the vendor ships.
func mostMentioned(mentions []mention) Guess {
	best := slices.MaxFunc(mentions, func(a, b mention) int {
		return cmp.Or(compareBools(a.profile.IsVendor(), b.profile.IsVendor()), cmp.Compare(a.files, b.files), cmp.Compare(a.profile, b.profile))
	})
	reason := best.firstFile + " names " + best.text
	if best.files > 1 {
		reason += ", and " + estimate.Count(best.files, "file") + " in all point to this profile"
	}
	return Guess{best.profile, reason + "."}
}

// leastFailing takes a release on which the fewest statements fail. Of several, it prefers Apache's,
// and then the nearest to the release that the profile any plans for.
func leastFailing(files []file) Guess {
	fitting := fittingProfiles(files)
	if misfits := slices.DeleteFunc(session.Any.Candidates(), func(c session.Profile) bool { return slices.Contains(fitting, c) }); session.OnlyOldest(misfits) {
		return Guess{session.Any, "No file names a Hive release, and the scripts do not point to one."}
	}
	planned := int(session.Any.Version())
	distance := func(c session.Profile) int { return max(int(c.Version())-planned, planned-int(c.Version())) }
	best := slices.MinFunc(fitting, func(a, b session.Profile) int {
		return cmp.Or(compareBools(a.IsVendor(), b.IsVendor()), cmp.Compare(distance(a), distance(b)))
	})
	return Guess{best, "No file names a Hive release. The fewest statements fail on " + session.Describe(fitting) + "."}
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// countMentions returns one mention for each profile that any file points to.
func countMentions(files []file) (all []mention) {
	for _, f := range files {
		for _, m := range f.mentions {
			if i := slices.IndexFunc(all, func(known mention) bool { return known.profile == m.profile }); i >= 0 {
				all[i].files++
			} else {
				all = append(all, m)
			}
		}
	}
	return all
}

func mentionsIn(name, text string) (found []mention) {
	for line := range strings.Lines(strings.ToLower(text)) {
		if !slices.ContainsFunc(products, func(product string) bool { return strings.Contains(line, product) }) {
			continue // Most lines need no regular expression.
		}
		for _, match := range releaseNames().FindAllStringSubmatch(line, -1) {
			profile, ok := session.NearestProfile(match[1] + "-" + match[2])
			if ok && match[2][0] != '0' && !slices.ContainsFunc(found, func(m mention) bool { return m.profile == profile }) {
				found = append(found, mention{profile, 1, match[1] + " " + match[2], name})
			}
		}
	}
	return found
}

// fittingProfiles returns the releases on which the fewest statements fail.
func fittingProfiles(files []file) []session.Profile {
	failures := map[session.Profile]int{}
	for _, f := range files {
		if f.result == nil {
			continue
		}
		for _, finding := range f.result.Findings {
			// A default that the cluster may have changed says nothing of the release.
			if finding.Category == analysis.Fails && finding.Assumes == analysis.Release {
				for _, release := range finding.Releases {
					failures[release]++
				}
			}
		}
	}
	candidates := session.Any.Candidates()
	fewest := failures[slices.MinFunc(candidates, func(a, b session.Profile) int { return cmp.Compare(failures[a], failures[b]) })]
	return slices.DeleteFunc(candidates, func(c session.Profile) bool { return failures[c] > fewest })
}
