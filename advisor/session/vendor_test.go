package session_test

import (
	"slices"
	"strings"
	"testing"

	"hadvise/advisor/secret"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/fixture"
)

func TestVendorFilesChangeTheirReleases(t *testing.T) {
	for _, p := range slices.DeleteFunc(session.Profiles(), func(p session.Profile) bool { return !p.IsVendor() }) {
		base, _ := session.LookupProfile("hive-" + p.Version().String())
		sourced := false
		for _, cell := range rows(fixture.Read(t, "vendors/"+p.String()+".tsv")) {
			if len(cell) == 1 {
				sourced = cell[0] != "" && (sourced || strings.HasPrefix(cell[0], "# Source: "))
				continue
			}
			d, has := p.Lookup(cell[1])
			other, err := session.LookupProfile(cell[1])
			holds := map[string]bool{
				"defines":  has && (d.Default == "" || d.Type == session.TypeString || d.Valid(d.Default)),
				"extends":  err == nil && other.IsVendor() && other < p,
				"forks":    p.ForkedFrom().String() == cell[1] && p.ForkedFrom() < p.Version(),
				"borrows":  err == nil && other.Version() > p.Version(),
				"owns":     p.Accepts(cell[1]+"any.key") && !base.Accepts(cell[1]+"any.key"),
				"lacks":    !has && base.Accepts(cell[1]),
				"installs": has && len(cell) > 2 && d.Valid(cell[2]) && p.Default(cell[1]).Value == cell[2],
				"accepts":  p.Allows(session.Construct(cell[1]), false),
				"rejects":  !p.Allows(session.Construct(cell[1]), true),
			}
			if !holds[cell[0]] || !sourced {
				t.Errorf("%s: %q does not hold, or has no source", p, cell)
			}
		}
	}
}

func TestVendorsHaveTheKeysOfTheirSource(t *testing.T) {
	for _, c := range []struct {
		profile session.Profile
		name    string
		has     bool
	}{
		{session.CDH6, key.StrictPartitionFilter, true},
		{session.CDH6, key.StrictOrderBy, true},
		{session.CDH6, key.StrictLargeQuery, false},
		{session.CDH6, key.EnforceBucketing, true},
		{session.CDH5, "hive.spark.dynamic.partition.pruning", true},
		{session.CDH5, key.ORCSplitStrategy, false},
		{session.HDP3, "hive.strict.managed.tables", true},
		{session.HDP3, key.SortPartitionsThreshold, false},
		{session.CDP7, key.SortPartitionsThreshold, true},
		{session.CDP7, key.SortPartitions, true},
		{session.CDP7, "hive.auto.convert.anti.join", true},
		{session.EMR5, key.SortPartitionsThreshold, false},
		{session.EMR6, key.SortPartitionsThreshold, true},
		{session.EMR7, "hive.emr.cli.tez.session.open.timeout", true},
		{session.Dataproc2, "hive.emr.cli.tez.session.open.timeout", false},
		{session.Hive41, "hive.io.exception.handlers", true},
		{session.Hive42, "hive.io.exception.handlers", false},
		{session.Hive23, "hive.spark.jobname.length", false},
	} {
		if got := c.profile.Accepts(c.name); got != c.has {
			t.Errorf("%s has %s: got %v", c.profile, c.name, got)
		}
	}
}

func TestOnlyKeysThatTakeTextAreSecret(t *testing.T) {
	for _, cell := range rows(fixture.Read(t, "settings.tsv")) {
		if d, _ := session.Any.Lookup(cell[0]); secret.IsName(d.Name) && d.Type != session.TypeString {
			t.Errorf("%s takes a %s", d.Name, d.Type)
		}
	}
}

func TestCloudBuildsRunOnTez(t *testing.T) {
	for profile, unconfirmed := range map[session.Profile]bool{
		session.CDP7: false, session.EMR5: false, session.EMR6: false, session.EMR7: false, session.Dataproc2: true,
	} {
		if engine, assumed := session.New(profile).Engine(); engine != session.Tez || assumed != unconfirmed {
			t.Errorf("%s: got %s, assumed %v", profile, engine, assumed)
		}
	}
}

func TestAnUnknownProfileIsToldTheNearest(t *testing.T) {
	for name, nearest := range map[string]string{
		"emr-6.15.0": "emr-6", "EMR 5.36": "emr-5", "emr": "emr-7", "emr-8": "emr-7", "cdp": "cdp-7", "cdp-7.1.9": "cdp-7",
		"cdh5": "cdh-5", "cdh-6.3.x": "cdh-6", "hdp-2.6": "hive-1.2", "hdinsight": "hdp-3", "dataproc-3.0": "hive-4.2", "datproc-2": "dataproc-2",
		"hive-3": "hive-3.1", "hive-2.1": "hive-2.3", "hive-3.1.3": "hive-3.1", "hvie-4.0": "hive-4.0", "hive-5": "hive-4.2", "hive-1.1": "hive-1.2",
	} {
		if _, err := session.LookupProfile(name); err == nil || !strings.Contains(err.Error(), "the nearest is "+nearest+",") {
			t.Errorf("%s: got %v, want %s", name, err, nearest)
		}
	}
	if _, err := session.LookupProfile("oracle"); err == nil || strings.Contains(err.Error(), "nearest is") {
		t.Errorf("got %v", err)
	}
}
