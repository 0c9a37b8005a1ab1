package session

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"hadvise/advisor/hive"
)

// vendorFiles has a file for each vendor's profile, named after it, with what the build changes in
// its Apache release. A comment gives the source of the lines below it. Their cells, between tabs, are:
//
//	extends PROFILE                    the changes of another vendor's profile, which comes earlier
//	forks RELEASE                      the Apache release that the build started from, if that is older than its profile's
//	borrows PROFILE                    a later Apache release, whose keys the build has and whose behaviour it may have
//	defines KEY TYPE DEFAULT ALLOWED   a key of HiveConf that the release lacks, or defines otherwise
//	owns PREFIX                        the start of more such keys
//	lacks KEY
//	installs KEY VALUE                 what the vendor's installer puts in the site files
//	accepts NAME, rejects NAME         a Construct
//
// A last cell "unconfirmed" marks a line that no error may rest on.
//
//go:embed vendors/*.tsv
var vendorFiles embed.FS

// Construct names something that only some builds accept: a sqlsets.Feature, one of those below, or a
// constant of the one package that asks about it.
type Construct string

// The constructs that are no matter of grammar.
const (
	NonEquiJoin     Construct = "a join condition that is no equality"
	MapReduceEngine Construct = "the MapReduce engine"
	// OldClient is rejected where the hive command starts Beeline, though Apache's does not.
	OldClient              Construct = "the old Hive CLI"
	TransactionalByDefault Construct = "a plain CREATE TABLE as transactional"
	SizedContainers        Construct = "a Tez container size from the installer"
	EMRFS                  Construct = "s3:// through EMRFS"
	MergeOnS3              Construct = "a merge after every map-only write to S3"
	restrictedPrefix       Construct = "a prefix in the restricted list"
)

// vendor is one parsed file. An Apache release has the zero value.
type vendor struct {
	// keys holds nil for a key that the build lacks.
	keys       map[string]*Definition
	prefixes   []string
	installed  map[string]claim[string]
	constructs map[Construct]claim[bool]
	borrows    Profile
	forks      hive.Version
}

// claim is what a vendor's file says of something.
type claim[T any] struct {
	value       T
	unconfirmed bool
}

var vendors = sync.OnceValue(func() *[profileCount]vendor {
	var all [profileCount]vendor
	for p := CDH5; p < profileCount; p++ {
		text, _ := vendorFiles.ReadFile("vendors/" + p.String() + ".tsv")
		all[p] = parseVendor(string(text), &all)
	}
	return &all
})

func parseVendor(text string, earlier *[profileCount]vendor) vendor {
	v := vendor{keys: map[string]*Definition{}, installed: map[string]claim[string]{}, constructs: map[Construct]claim[bool]{}}
	for line := range strings.Lines(text) {
		var cell [5]string
		line, unconfirmed := strings.CutSuffix(strings.TrimRight(line, "\r\n"), "\tunconfirmed")
		copy(cell[:], strings.Split(line, "\t"))
		switch change, name := cell[0], cell[1]; change {
		case "extends":
			base, _ := LookupProfile(name)
			v.extend(earlier[base], unconfirmed)
		case "forks":
			v.forks = hive.ParseVersion(name)
		case "borrows":
			v.borrows, _ = LookupProfile(name)
		case "defines":
			v.keys[name] = &Definition{Name: name, Owner: OwnerHive, Type: Type(cell[2]), Default: cell[3], allowed: cell[4]}
		case "owns":
			v.prefixes = append(v.prefixes, name)
		case "lacks":
			v.keys[name] = nil
		case "installs":
			v.installed[name] = claim[string]{cell[2], unconfirmed}
		case "accepts", "rejects":
			v.constructs[Construct(name)] = claim[bool]{change == "accepts", unconfirmed}
		}
	}
	return v
}

func (v *vendor) extend(base vendor, unconfirmed bool) {
	maps.Copy(v.keys, base.keys)
	v.prefixes = append(v.prefixes, base.prefixes...)
	inherit(v.installed, base.installed, unconfirmed)
	inherit(v.constructs, base.constructs, unconfirmed)
}

func inherit[K comparable, T any](own, base map[K]claim[T], unconfirmed bool) {
	for name, c := range base {
		own[name] = claim[T]{c.value, c.unconfirmed || unconfirmed}
	}
}

// Allows reports whether a build accepts a construct, given whether its Apache release does.
func (p Profile) Allows(construct Construct, inApache bool) bool {
	if accepted, differs := vendors()[p].constructs[construct]; differs {
		return accepted.value
	}
	return inApache
}

// Confirms reports whether what Allows says of a construct was read in the vendor's source or docs.
func (p Profile) Confirms(construct Construct) bool {
	return !vendors()[p].constructs[construct].unconfirmed
}

// Borrows returns the later Apache release of which a build has an unknown part, if there is one.
func (p Profile) Borrows() (later Profile, ok bool) {
	later = vendors()[p].borrows
	return later, later != Any
}

// ForkedFrom returns the Apache release that a build started from. Only for some vendors' builds is that older than Version.
func (p Profile) ForkedFrom() hive.Version { return cmp.Or(vendors()[p].forks, p.Version()) }

// withVendors applies each vendor's change to a key's definitions, which are nil if Apache has none.
func (v *variants) withVendors(name string) *variants {
	for p := CDH5; p < profileCount; p++ {
		d, differs := vendors()[p].definition(name, v.in(p), v)
		if !differs {
			continue
		}
		if v == nil {
			v = &variants{Any: d}
		}
		v[p] = d
	}
	return v
}

// definition returns the build's own definition of a key, where that differs from its release's.
func (v *vendor) definition(name string, inRelease *Definition, all *variants) (d *Definition, differs bool) {
	d, differs = v.keys[name]
	if !differs {
		d = inRelease
	}
	switch {
	case d != nil:
	case v.borrows != Any && all.in(v.borrows) != nil:
		d, differs = new(*all[v.borrows]), true
		d.borrowed = true
	case slices.ContainsFunc(v.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		d, differs = &Definition{Name: name, Owner: OwnerHive, Type: TypeString}, true
	}
	return d, differs
}
