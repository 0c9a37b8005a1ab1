package mutants

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/fixture"
	"hadvise/sqlsets/source"
)

// statement is one parsed statement of a file.
type statement struct {
	file *source.File
	*sqlsets.Statement
}

func (s statement) text() string { return s.file.Slice(s.Span) }

func statementsOf(t *testing.T, text string) (all []statement) {
	file := source.NewFile("", text)
	reader := sqlsets.NewReader(file)
	for {
		s, ok := reader.Next(func(string) (string, bool) { return "", false })
		if !ok {
			return all
		}
		if s.Err != nil {
			t.Fatalf("%s: %v", file.Slice(s.Span), s.Err)
		}
		all = append(all, statement{file, s})
	}
}

// subject is a statement that mutants are made of.
type subject struct {
	statement
	// setup creates the tables that its own script has made by then.
	setup []string
}

// suite is a set of subjects, the tables that they read, and how many mutants to make of them.
type suite struct {
	subjects []subject
	tables   []statement
	mutants  int
}

// suites are read one at a time, since only the public one may be absent.
var suites = map[string]func(*testing.T) suite{"etl": etlSuite, "tpcds": tpcdsSuite}

func tablesIn(t *testing.T, name, pattern string) (tables []statement) {
	for _, ddl := range regexp.MustCompile(pattern).FindAllString(fixture.Read(t, fixture.Path(name)), -1) {
		tables = append(tables, statementsOf(t, ddl)...)
	}
	return tables
}

func tpcdsSuite(t *testing.T) suite {
	s := suite{mutants: 1000, tables: tablesIn(t, "oracle/tpcds.hql", `CREATE EXTERNAL TABLE [^;]+`)}
	paths, _ := filepath.Glob(filepath.Join(fixture.Shared(t, "corpus/tpcds"), "*.q"))
	for _, path := range paths {
		for _, each := range statementsOf(t, fixture.Read(t, path)) {
			if _, ok := each.Node.(*ast.Explain); ok {
				s.subjects = append(s.subjects, subject{statement: each})
			}
		}
	}
	return s
}

func etlSuite(t *testing.T) suite {
	s := suite{mutants: 4000, tables: tablesIn(t, "oracle/tables.hql", `CREATE TABLE (shop|click|tel)_[^;]+`)}
	for script := range strings.SplitSeq(fixture.Read(t, fixture.Path("oracle/cases/etl.hql")), "\n-- case") {
		var created []string
		for _, each := range statementsOf(t, "--"+script) {
			create, creates := each.Node.(*ast.CreateTable)
			if _, inserts := each.Node.(*ast.Insert); inserts || creates && create.As != nil {
				// Under EXPLAIN a mutant creates no table, so the next one can follow it in the session.
				s.subjects = append(s.subjects, subject{statementsOf(t, "EXPLAIN "+each.text())[0], slices.Clone(created)})
			}
			if creates {
				created = append(created, each.text())
			}
		}
	}
	return s
}
