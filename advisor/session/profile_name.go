package session

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/typo"
)

// LookupProfile returns the profile with the given name, in any letter case.
func LookupProfile(name string) (Profile, error) {
	var names []string
	for _, p := range Profiles() {
		if strings.EqualFold(p.String(), strings.TrimSpace(name)) {
			return p, nil
		}
		names = append(names, p.String())
	}
	if nearest, ok := NearestProfile(name); ok {
		return Any, fmt.Errorf("unknown profile %q; the nearest is %s, and the profiles are: %s", name, nearest, strings.Join(names, ", "))
	}
	return Any, fmt.Errorf("unknown profile %q; use the one that is closest to your Hive: %s", name, strings.Join(names, ", "))
}

// standIns are the profiles that suit builds which have none of their own, by the Hive that they ship.
var standIns = map[string]Profile{
	"cdh-7": CDP7, "hdp-2": Hive12, "hdinsight-3": Hive12, "hdinsight-4": HDP3, "hdinsight-5": HDP3,
	"emr-4": Hive12, "dataproc-1": Hive23, "dataproc-3": Hive42,
}

// NearestProfile finds the product that a name stands for, and then its closest release. Without a
// number it takes the newest.
func NearestProfile(name string) (Profile, bool) {
	builds := knownBuilds()
	var products []string
	for _, b := range builds {
		products = append(products, b.product)
	}
	product, release := splitBuild(name)
	meant := typo.Nearest(product, slices.Values(products), typo.AllowedSlips(product))
	if meant == nil {
		return Any, false
	}
	if meant[0] != "hive" {
		release = math.Floor(release) // a vendor's profile covers a whole major release
	}
	majorGap := func(b build) float64 { return math.Abs(math.Floor(b.release) - math.Floor(release)) }
	gap := func(b build) float64 { return math.Abs(b.release - release) }
	builds = slices.DeleteFunc(builds, func(b build) bool { return b.product != meant[0] })
	return slices.MinFunc(builds, func(a, b build) int {
		return cmp.Or(cmp.Compare(majorGap(a), majorGap(b)), cmp.Compare(gap(a), gap(b)))
	}).profile, true
}

// build is a release of a product, with the profile that suits it.
type build struct {
	product string
	release float64
	profile Profile
}

// knownBuilds returns the profiles and the stand-ins, by product and release.
func knownBuilds() (builds []build) {
	add := func(name string, p Profile) {
		product, release := splitBuild(name)
		builds = append(builds, build{product, release, p})
	}
	for _, p := range Any.Candidates() {
		add(p.String(), p)
	}
	for name, p := range standIns {
		add(name, p)
	}
	slices.SortFunc(builds, func(a, b build) int {
		return cmp.Or(cmp.Compare(a.product, b.product), cmp.Compare(a.release, b.release))
	})
	return builds
}

// splitBuild cuts a name such as "EMR 6.15.0" into "emr" and 6.15.
func splitBuild(name string) (product string, release float64) {
	const newest = 99
	digit := strings.IndexAny(name, "0123456789")
	if digit < 0 {
		digit = len(name)
	}
	major, rest, _ := strings.Cut(name[digit:], ".")
	minor, _, _ := strings.Cut(rest, ".")
	release, err := strconv.ParseFloat(major+"."+strings.TrimRight(minor, "xX"), 64)
	if err != nil {
		release = newest
	}
	return strings.ToLower(strings.Trim(name[:digit], " -_")), release
}
