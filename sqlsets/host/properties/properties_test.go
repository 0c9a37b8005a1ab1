package properties_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/sqlsets/host/hosttest"
	"hadvise/sqlsets/host/properties"
)

func parse(text string) properties.Set {
	values, _ := properties.Parse(hosttest.File("a", map[string]string{"a": text}))
	return values
}

func checkResolved(t *testing.T, set properties.Set, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for name := range set {
		value, _ := properties.NewResolver(set).Get(name)
		got[name] = value.String()
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The forms are those in the documentation of java.util.Properties.load.
const forms = "\uFEFFa=0\r\n# b=1 \\\n  ! c=\xd6\xd0\na = 1 \r\nb:2\rc 3\nd\ne\\:\\ f==x\ng=one, \\\r\n    two\nh=\\u0041\\t\\z\\\\\ni=\\"

func TestParse(t *testing.T) {
	checkResolved(t, parse(forms), map[string]string{"a": "1", "b": "2", "c": "3", "d": "", "e: f": "=x", "g": "one, two", "h": "A\tz\\", "i": ""})
}

func TestReferences(t *testing.T) {
	checkResolved(t, parse("db=dw\nt=${db}.t_${n}\nself=a${self}\nday=${f('}')}\ntwo=${f(1)}-${f(2)}\nopen=${db"), map[string]string{
		"db": "dw", "t": "dw.t_${n}", "self": "a${self}", "day": "${day}", "two": "${two_1}-${two_2}", "open": "${db",
	})
}

func TestSamplesBecomeHoles(t *testing.T) {
	for value, isSample := range map[string]bool{
		"": true, "2015": true, "2015-05": true, "20150501": true, "'2015-05-01'": true, "2015-05-01T00:00Z": true, "YYYY-MM-DD": true,
		"<your database>": true, "@db@": true, "CHANGE_ME": true,
		"2048": false, "0.1.2": false, "dw.sales_2015": false, "256000000": false, "true": false,
	} {
		if got := parse("a=" + value).WithoutSamples()["a"]; got.Known() == isSample {
			t.Errorf("%q is read as %q", value, got)
		}
	}
}

func TestExpansionIsBounded(t *testing.T) {
	text := "v0=ab\n"
	for i := range 15 {
		text += fmt.Sprintf("v%d=${v%[2]d}${v%[2]d}${v%[2]d}${v%[2]d}\n", i+1, i)
	}
	if value, _ := properties.NewResolver(parse(text)).Get("v15"); !value.TooLong() {
		t.Errorf("2 GiB of text came to %d bytes", value.Len())
	}
}

func FuzzParse(f *testing.F) {
	f.Add(forms)
	f.Add("a=${b}${f('x')}\nb=${a}")
	f.Fuzz(func(t *testing.T, text string) {
		set := parse(text)
		for name := range set {
			if value, _ := properties.NewResolver(set).Get(name); value.Place().Span.End > len(text) {
				t.Errorf("%q is placed at %v", name, value.Place().Span)
			}
		}
	})
}
