// Package reduce holds Hive's and Tez's arithmetic for reducer counts.
package reduce

import (
	"math"

	"hadvise/advisor/estimate"
)

// Limits are hive.exec.reducers.bytes.per.reducer and hive.exec.reducers.max.
type Limits struct{ BytesPerReducer, Max int64 }

// Count models Utilities.estimateReducers, with its floating-point division and 32-bit result.
// Like Hive, it returns a Max below 1 as it is.
func (l Limits) Count(bytes int64) int64 {
	need := math.Ceil(float64(max(bytes, l.BytesPerReducer)) / float64(l.BytesPerReducer))
	if math.IsNaN(need) {
		need = 0
	}
	return min(int64(min(max(need, 1), math.MaxInt32)), l.Max)
}

// Estimate is Count for a size that may be a range. A cap of 1 fixes the count at any size.
func (l Limits) Estimate(bytes estimate.Estimate) estimate.Estimate {
	if l.Max == 1 {
		return estimate.Exactly(1)
	}
	return bytes.Map(l.Count)
}

// Capped reports whether Max lowers the count for bytes.
func (l Limits) Capped(bytes int64) bool {
	return Limits{l.BytesPerReducer, math.MaxInt32}.Count(bytes) > l.Max
}

// ForBuckets returns the reducers of an insert into a bucketed table: the largest divisor of buckets
// within limit, which is mapreduce.job.reduces when that is positive and else hive.exec.reducers.max.
func ForBuckets(buckets, limit int64) int64 {
	best := int64(1)
	for d := int64(1); d <= limit && d <= buckets/d; d++ {
		if buckets%d != 0 {
			continue
		}
		if buckets/d <= limit {
			return buckets / d
		}
		best = d
	}
	return best
}

// Auto models hive.tez.auto.reducer.parallelism, which applies to estimated counts only.
type Auto struct {
	Limits
	// MinFactor and MaxFactor are hive.tez.min.partition.factor and hive.tez.max.partition.factor.
	MinFactor, MaxFactor float64
	// Threshold is what the estimate times MinFactor must reach for the vertex to shrink at run
	// time: 0 on Hive 1.2, and from 2.3 on 1, which Hive 4 makes a setting.
	Threshold float64
}

// Bounds returns the tasks with which a vertex estimated at n starts, and the fewest that it may shrink to.
func (a Auto) Bounds(n int64) (least, start int64) {
	scaled := func(factor float64) int64 {
		return min(int64(min(max(float32(n)*float32(factor), 1), math.MaxInt32)), max(a.Max, 1))
	}
	least, start = scaled(a.MinFactor), scaled(a.MaxFactor)
	if least < start && float32(n)*float32(a.MinFactor) >= float32(a.Threshold) {
		return least, start
	}
	return max(n, start), max(n, start)
}

// Tasks returns the tasks that run when the vertex was estimated at n and really receives shuffled
// bytes. When those are unknown, the range spans all that Tez may choose and n is expected.
func (a Auto) Tasks(n, shuffled estimate.Estimate) estimate.Estimate {
	if !n.Known {
		return n
	}
	if !shuffled.Known {
		shuffled = estimate.Between(0, estimate.Mul(n.Expected, max(a.BytesPerReducer, 1)), math.MaxInt64)
	}
	least := a.shrink(n.Min, shuffled.Min)
	// The first estimate that may shrink can end below a smaller one that may not.
	if a.MinFactor > 0 {
		if first := math.Ceil(a.Threshold / a.MinFactor); first > float64(n.Min) && first <= float64(n.Max) {
			least = min(least, a.shrink(int64(first), shuffled.Min))
		}
	}
	expected := a.shrink(n.Expected, shuffled.Expected)
	greatest := a.shrink(n.Max, shuffled.Max)
	if !n.Exact() {
		_, greatest = a.Bounds(n.Max)
	}
	return estimate.Between(min(least, expected), expected, max(greatest, expected))
}

// shrink models ShuffleVertexManager.computeRouting, which gives each task a whole number of partitions.
func (a Auto) shrink(n, shuffled int64) int64 {
	least, start := a.Bounds(n)
	wanted := max(least, estimate.CeilDiv(shuffled, a.BytesPerReducer), 1)
	return estimate.CeilDiv(start, start/wanted)
}
