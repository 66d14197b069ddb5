package query

import (
	"cmp"
	"fmt"
	"slices"

	"dicetui/internal/arithmetic"
)

func where(dice []float64, wanted func(place int) bool) []bool {
	chosen := make([]bool, len(dice))
	for place := range dice {
		chosen[place] = wanted(place)
	}
	return chosen
}

func cancel(dice, others []float64, _ Argument) []bool {
	return where(dice, func(place int) bool {
		equal, found := slices.BinarySearch(others, dice[place])
		if found {
			others = others[equal+1:]
		}
		return !found
	})
}

func keep(dice, _ []float64, a Argument) []bool {
	return where(dice, func(place int) bool { return a.Test.Matches(dice[place]) })
}

func matched(dice, _ []float64, _ Argument) []bool {
	return where(dice, func(place int) bool {
		return repeats(dice, place, 1) || place+1 < len(dice) && repeats(dice, place+1, 1)
	})
}

// run is values that are 1 apart.
type run struct {
	length int
	sum    float64
	lower  int // the place of the die below its highest
}

// straight takes the longest run or, given a rank, the run of at least that length
// with the highest sum.
func straight(dice, _ []float64, a Argument) []bool {
	runs := make([]run, len(dice)) // that end at each place
	goesOn := make([]bool, len(dice))
	for place, die := range dice {
		if repeats(dice, place, 1) {
			continue
		}
		runs[place] = run{length: 1, sum: die}
		if lower, found := slices.BinarySearch(dice[:place], arithmetic.Denoise(die-1)); found {
			runs[place] = run{runs[lower].length + 1, arithmetic.Denoise(runs[lower].sum + die), lower}
			goesOn[lower] = true
		}
	}
	order := func(x, y run) int { return cmp.Compare(x.sum, y.sum) }
	if a.Rank == 0 {
		order = func(x, y run) int { return x.length - y.length }
	}
	var best run
	top := 0
	for place, run := range runs {
		if !goesOn[place] && run.length >= max(a.Rank, 1) && (best.length == 0 || order(run, best) >= 0) {
			best, top = run, place
		}
	}
	chosen := make([]bool, len(dice))
	for range best.length {
		chosen[top], top = true, runs[top].lower
	}
	return chosen
}

func readStraight(dice string, length Wording) string {
	if length.Text == "" {
		return "the longest straight in " + dice
	}
	return fmt.Sprintf("the highest straight of %s or more in %s", length.Text, dice)
}
