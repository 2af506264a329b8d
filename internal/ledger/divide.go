package ledger

import "math/bits"

// apportion replaces weights, which are not all zero, by whole shares of total that add up to it.
func apportion(total int64, weights []int64) {
	whole := sum(weights)
	var weighed, given int64
	for i, weight := range weights {
		weighed += weight
		high, low := bits.Mul64(uint64(total), uint64(weighed))
		due, _ := bits.Div64(high, low, uint64(whole))
		weights[i], given = int64(due)-given, int64(due)
	}
}

func sum(numbers []int64) (total int64) {
	for _, number := range numbers {
		total += number
	}
	return total
}

// The rounds in which growth is handed out. Each fills one part of every claim.
var (
	upToExpected = []func(claim) int64{
		func(c claim) int64 { return c.least },
		func(c claim) int64 { return c.expected - c.least },
	}
	beyondExpected = []func(claim) int64{
		func(c claim) int64 { return c.unsized },
		func(c claim) int64 { return c.dense },
	}
)

// divide adds shares of growth to the items, and returns what their claims leave over.
func divide(growth int64, items []*item, claims []claim, rounds []func(claim) int64) (left int64) {
	shares := make([]int64, len(items))
	for _, round := range rounds {
		for i, c := range claims {
			shares[i] = round(c)
		}
		if sum(shares) > growth {
			apportion(growth, shares)
		}
		for i, share := range shares {
			items[i].tokens += share
			growth -= share
		}
	}
	return growth
}
