package stats_test

import (
	"fmt"
	"math"
	"runtime/debug"
	"strings"
	"testing"

	"hadvise/advisor/advisortest"
	"hadvise/advisor/estimate"
	"hadvise/advisor/stats"
)

// A million orders of 10,000 users, who live in 50 cities. A fifth of the orders have no user.
const (
	tables = `-- hadvise: size orders=40M,rows=1000000
-- hadvise: size users=400k,rows=10000
-- hadvise: size days=365M,rows=3650000,partitions=365
CREATE TABLE orders (id bigint, user_id int, status string, amount double) STORED AS TEXTFILE;
CREATE TABLE users (id int, city string, vip boolean) STORED AS TEXTFILE;
CREATE TABLE days (a int) PARTITIONED BY (dt string) STORED AS TEXTFILE;
`
	columns = `-- hadvise: stats orders.id distinct=1000000,nulls=0
-- hadvise: stats orders.user_id distinct=10000,nulls=200000
-- hadvise: stats orders.status distinct=4,nulls=0,avg_length=7
-- hadvise: stats users.id distinct=10000,nulls=0
-- hadvise: stats users.city distinct=50,nulls=0
`
)

// result returns the rows of a script's last query.
func result(t *testing.T, script string) *stats.Relation {
	t.Helper()
	statements := advisortest.Planned(advisortest.Analyze(t, nil, script, ""))
	last := statements[len(statements)-1]
	if last.Query == nil {
		t.Fatalf("%s ends in no query", script)
	}
	return last.Plan.Estimates().At(last.Query.Sinks[0])
}

type rowsCase struct {
	query string
	rows  float64
	basis estimate.Basis
}

func checkRows(t *testing.T, setup string, cases []rowsCase) {
	t.Helper()
	for _, c := range cases {
		got := result(t, setup+c.query).Rows()
		if !got.Known || math.Abs(got.Mid-c.rows) > c.rows/50 || got.Basis != c.basis || got.Low > got.Mid || got.High < got.Mid {
			t.Errorf("%s: got %.0f rows (%.0f to %.0f, %v), want %.0f (%v)", c.query, got.Mid, got.Low, got.High, got.Basis, c.rows, c.basis)
		}
	}
}

func TestRowsFromStatistics(t *testing.T) {
	const by = estimate.Statistics
	checkRows(t, tables+columns, []rowsCase{
		{"SELECT id FROM orders WHERE status = 'PAID'", 1e6 / 4, by},
		{"SELECT id FROM orders WHERE status IN ('PAID', 'SENT')", 1e6 / 2, by},
		{"SELECT id FROM orders WHERE user_id IS NULL", 2e5, by},
		{"SELECT id FROM (SELECT * FROM orders WHERE status = 'PAID') x WHERE user_id IS NOT NULL", 8e5 / 4, by},
		{"SELECT user_id FROM orders GROUP BY user_id", 10_001, by},
		{"SELECT o.id FROM orders o JOIN users u ON o.user_id = u.id", 8e5, by},
		{"SELECT o.id FROM orders o, users u WHERE o.user_id = u.id AND u.city = 'Oslo'", 8e5 / 50, by},
		{"SELECT o.id FROM orders o LEFT JOIN users u ON o.user_id = u.id AND u.city = 'Oslo'", 1e6, by},
		{"SELECT o.id FROM orders o LEFT JOIN users u ON o.user_id = u.id WHERE u.id IS NULL", 2e5, by},
		{"SELECT id FROM orders WHERE user_id IN (SELECT id FROM users WHERE city = 'Oslo')", 8e5 / 50, by},
		{"SELECT a.id FROM orders a JOIN orders b ON a.user_id = b.user_id", 8e5 * 8e5 / 1e4, by},
		{"SELECT u.id, u.city FROM orders o JOIN users u ON o.user_id = u.id GROUP BY u.id, u.city", 10_000, by},
		{"SELECT id FROM users UNION ALL SELECT id FROM orders", 1_010_000, by},
		{"SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY city ORDER BY id) n FROM users) x WHERE n <= 3", 150, by},
		// A cross product that later keys tie together is the join in any other order.
		{"SELECT o.id FROM users a, users b, orders o WHERE o.user_id = a.id AND o.id = b.id", 8e5 * 1e4 / 1e6, by},
		{"CREATE TABLE t AS SELECT user_id, status FROM orders WHERE user_id IS NOT NULL; SELECT status FROM t GROUP BY status", 4, by},
	})
}

func TestRowsThatTheQueryProves(t *testing.T) {
	checkRows(t, tables, []rowsCase{
		{"SELECT count(*) FROM orders", 1, estimate.Exact},
		{"SELECT id FROM orders LIMIT 7", 7, estimate.Statistics},
		{"SELECT 'x', count(*) FROM orders GROUP BY 'x'", 1, estimate.Statistics},
		{"SELECT vip FROM users GROUP BY vip", 2, estimate.Statistics},
		{"SELECT dt FROM days WHERE dt BETWEEN '2025-01-01' AND '2025-01-31' GROUP BY dt", 31, estimate.Statistics},
		{"SELECT a FROM days WHERE dt = '${day}'", 10_000, estimate.Statistics},
		{"SELECT x FROM users LATERAL VIEW explode(array(1, 2, 3)) v AS x", 30_000, estimate.Statistics},
		{"SELECT o.id FROM orders o CROSS JOIN users u", 1e10, estimate.Statistics},
		// Group keys are unique, so the join adds no row.
		{"SELECT o.id FROM orders o LEFT JOIN (SELECT status, count(*) n FROM orders GROUP BY status) s ON o.status = s.status", 1e6, estimate.Statistics},
	})
}

func TestRowsFromDefaults(t *testing.T) {
	const by = estimate.Assumed
	checkRows(t, tables, []rowsCase{
		{"SELECT id FROM orders WHERE amount > 5", 1e6 / 3, by},
		{"SELECT id FROM orders TABLESAMPLE (5 ROWS)", 5, by},
		{"SELECT o.id FROM orders o JOIN users u ON o.user_id = u.id", 1e6, by},
		{"SELECT o.id FROM users u JOIN orders o ON o.user_id = u.id WHERE u.city > 'M'", 1e6 / 3, by},
		// The join shows that user_id has no more values than there are users.
		{"SELECT u.id FROM (SELECT user_id FROM orders GROUP BY user_id) o JOIN users u ON o.user_id = u.id", 10_000, by},
	})
}

func TestAnUnknownSizeStaysUnknown(t *testing.T) {
	for _, query := range []string{"SELECT a FROM nowhere WHERE a = 1", "SELECT u.id FROM users u JOIN nowhere n ON u.id = n.a"} {
		if rows := result(t, tables+query).Rows(); rows.Known {
			t.Errorf("%s: got %v rows", query, rows.Mid)
		}
	}
}

func TestBytesCountOnlyTheColumnsRead(t *testing.T) {
	if got := result(t, tables+columns+"SELECT status FROM orders").Bytes(stats.Text); got.Mid != 8e6 {
		t.Errorf("a million values of 7 bytes and a line end take %v bytes", got.Mid)
	}
	if got := result(t, tables+"SELECT * FROM orders").Bytes(stats.Text); math.Abs(got.Mid-40<<20) > 1<<10 {
		t.Errorf("a copy of 40 MiB takes %v bytes", got.Mid)
	}
}

func TestATableMayHaveSeveralKeys(t *testing.T) {
	const alsoUnique = "-- hadvise: stats users.city distinct=10000\n-- hadvise: stats orders.user_id top_share=0.5\n"
	checkRows(t, tables+columns+alsoUnique, []rowsCase{
		{"SELECT u.city FROM orders o LEFT JOIN users u ON o.user_id = u.id", 1e6, estimate.Statistics},
	})
}

func TestACodeIsAboutAsLongAsTheValueAskedFor(t *testing.T) {
	const wide = "-- hadvise: size t=1G,rows=1000000\nCREATE TABLE t (id bigint, status string, body string) STORED AS ORC;\n"
	if got := result(t, wide+"SELECT status FROM t WHERE status = 'PAID'").Width(stats.Text); got.Mid != 1.5*4+1 {
		t.Errorf("a row takes %v bytes", got.Mid)
	}
}

// Described in one go, the chain would need a stack of over 32 MiB, and a longer one more than Go allows.
func TestALongChainOfExpressionsNeedsLittleStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20))
	const views = 30
	script := tables + columns + "CREATE VIEW v0 AS SELECT user_id AS n FROM orders;\n"
	for i := range views {
		script += fmt.Sprintf("CREATE VIEW v%d AS SELECT n%s AS n FROM v%d;\n", i+1, strings.Repeat("+1", 1500), i)
	}
	checkRows(t, script, []rowsCase{{fmt.Sprintf("SELECT n FROM v%d GROUP BY n", views), 10_001, estimate.Statistics}})
}

func TestIndependentErrorsAddUpAsVariances(t *testing.T) {
	got := stats.Assume(1/math.Exp(3), 1, math.Exp(3)).Times(stats.Assume(1/math.Exp(4), 1, math.Exp(4)))
	if math.Abs(math.Log(got.High)-5) > 1e-9 || math.Abs(math.Log(got.Low)+5) > 1e-9 {
		t.Errorf("got %v to %v, want e^-5 to e^5", got.Low, got.High)
	}
}
