package compiler

import (
	"crypto/sha1"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hadvise/advisor"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

var listMisses = flag.String("misses", "", "list the negative tests that are missed, of the topics that match this pattern")

// leastCaught is the share of the negative tests that must be caught.
const leastCaught = 0.9

// A reason pairs one of Hive's messages with the finding of ours that says the same.
type reason struct {
	topic      string
	hive, ours *regexp.Regexp
}

func readReasons(t *testing.T) (reasons []reason) {
	paths, _ := filepath.Glob(fixture.Path("compiler/negative/reasons-*.tsv"))
	for _, path := range paths {
		topic := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), "reasons-"), ".tsv")
		for _, row := range pairs(t, path) {
			reasons = append(reasons, reason{topic, regexp.MustCompile(row[0]), regexp.MustCompile(row[1])})
		}
	}
	return reasons
}

// negativeTest is a script at which Hive stops with a message.
type negativeTest struct {
	name, message string
	// failingLine is a line of the statement that fails, or 0 when that is the last.
	failingLine int
	// reasons are those that fit the message.
	reasons []reason
}

func readNegativeTests(t *testing.T, folder string) (tests []negativeTest) {
	reasons, failingLines := readReasons(t), map[string]int{}
	for _, row := range pairs(t, fixture.Path("compiler/negative/failing-lines.tsv")) {
		failingLines[row[0]], _ = strconv.Atoi(row[1])
	}
	for _, row := range pairs(t, filepath.Join(folder, "errors.tsv")) {
		fitting := slices.DeleteFunc(slices.Clone(reasons), func(r reason) bool { return !r.hive.MatchString(row[1]) })
		tests = append(tests, negativeTest{row[0], row[1], failingLines[row[0]], fitting})
	}
	return tests
}

// setAside reports one of the third that was kept unread while the checks were written.
func (n negativeTest) setAside() bool { return sha1.Sum([]byte(n.name))[0]%3 == 0 }

func (n negativeTest) topic() string {
	if len(n.reasons) == 0 {
		return "unlisted"
	}
	return n.reasons[0].topic
}

// miss says why the test does not count as caught, or is empty.
func (n negativeTest) miss(result *advisor.Result) string {
	if len(result.Statements) == 0 {
		return "not analysed: " + result.Skipped + result.Failure.Reason
	}
	failing := result.Statements[len(result.Statements)-1]
	for _, s := range result.Statements {
		if s.Line() <= n.failingLine {
			failing = s
		}
	}
	why := "no error"
	for _, f := range errorsOf(result) {
		switch on := result.StatementOf(f); {
		case on == nil || on.Span.Start < failing.Span.Start && f.Statement != failing:
			return fmt.Sprintf("an earlier error, on line %d: %s", result.File.LineOf(f.Span.Start), describe(f))
		case on != failing && f.Statement != failing:
		case slices.ContainsFunc(n.reasons, func(r reason) bool { return r.ours.MatchString(describe(f)) }):
			return ""
		default:
			why = "another reason: " + describe(f)
		}
	}
	return why
}

func TestHivesNegativeTestsAreCaught(t *testing.T) {
	folder, adviser := fixture.Shared(t, "corpus/hive-negative"), newAdvisor(t, harnessFlags)
	listed := regexp.MustCompile(*listMisses)
	caught, total := map[bool]int{}, map[bool]int{}
	for _, test := range readNegativeTests(t, folder) {
		total[test.setAside()]++
		file := source.NewFile(test.name, fixture.Read(t, filepath.Join(folder, test.name)))
		if why := test.miss(adviser.Analyze(file, test.name)); why == "" {
			caught[test.setAside()]++
		} else if *listMisses != "" && listed.MatchString(test.topic()) {
			fmt.Printf("%s [%s]\n  Hive: %.300s\n  ours: %s\n", test.name, test.topic(), test.message, why)
		}
	}
	t.Logf("caught %d of %d, and %d of the %d set aside", caught[false], total[false], caught[true], total[true])
	if share := float64(caught[false]+caught[true]) / float64(total[false]+total[true]); share < leastCaught {
		t.Errorf("%.1f%% are caught, want at least %.0f%%; -misses . lists the others", 100*share, 100*leastCaught)
	}
}
