package reduce

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"hadvise/advisor/estimate"
	"hadvise/sqlsets/fixture"
)

func TestRecordedEstimates(t *testing.T) {
	for line := range strings.Lines(fixture.Read(t, fixture.Path("vectors/reducers.jsonl"))) {
		var v struct {
			Bytes         int64 `json:"input_bytes"`
			PerReducer    int64 `json:"bytes_per_reducer"`
			Max, Reducers int64
		}
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		if got := (Limits{v.PerReducer, v.Max}).Count(v.Bytes); got != v.Reducers {
			t.Errorf("got %d for %s", got, line)
		}
	}
}

func TestCapped(t *testing.T) {
	limits := Limits{100, 10}
	if limits.Capped(1000) || !limits.Capped(1001) {
		t.Error("the cap of 10 should bind from 1001 bytes on")
	}
	if got := (Limits{100, 1}).Estimate(estimate.Estimate{}); got != estimate.Exactly(1) {
		t.Errorf("a cap of 1 gives %+v for an unknown size", got)
	}
}

func TestForBuckets(t *testing.T) {
	for _, c := range [][3]int64{{32, 1009, 32}, {32, 10, 8}, {2048, 1009, 512}, {1013, 1009, 1}, {30, 7, 6}, {100, 3, 2}, {8, 0, 1}} {
		if got := ForBuckets(c[0], c[1]); got != c[2] {
			t.Errorf("%d buckets within %d: got %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

var auto = Auto{Limits{100, 1009}, 0.25, 2, 1}

func TestAutoParallelism(t *testing.T) {
	unknown := estimate.Estimate{}
	for _, c := range []struct {
		n              int64
		shuffled, want estimate.Estimate
	}{
		{1, unknown, estimate.Exactly(2)},
		{3, estimate.Exactly(0), estimate.Exactly(6)},
		{8, unknown, estimate.Between(2, 8, 16)},
		{8, estimate.Exactly(500), estimate.Exactly(6)}, // 16/5 = 3 partitions a task
		{8, estimate.Exactly(900), estimate.Exactly(16)},
		{1009, unknown, estimate.Between(253, 1009, 1009)},
	} {
		if got := auto.Tasks(estimate.Exactly(c.n), c.shuffled); got != c.want {
			t.Errorf("%d reducers for %+v: got %+v, want %+v", c.n, c.shuffled, got, c.want)
		}
	}
}

func TestAutoRangeHoldsEveryCountInside(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		low, bytes := 1+random.Int64N(40), random.Int64N(9000)
		n := estimate.Between(low, low, low+random.Int64N(40))
		inner := auto.Tasks(estimate.Exactly(n.Min+random.Int64N(n.Max-n.Min+1)), estimate.Exactly(bytes))
		if outer := auto.Tasks(n, estimate.Between(0, 0, math.MaxInt64)); !outer.Contains(inner.Expected) {
			t.Fatalf("%+v gives %+v, without %d for %d bytes", n, outer, inner.Expected, bytes)
		}
	}
}
