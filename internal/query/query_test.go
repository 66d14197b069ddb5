package query

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/arithmetic"
)

func answer(function *Function, dice []float64, argument Argument) (total float64) {
	if function.Score == nil {
		return function.Answer(slices.Sorted(slices.Values(dice)), argument)
	}
	for _, die := range dice {
		total += function.Score(Die{Value: die}, argument)
	}
	return total
}

func TestEachFunction(t *testing.T) {
	t.Parallel()
	dice := []float64{5, 2, 5, 1, 2, 5}
	want := map[string]float64{"count": 6, "highest": 5, "lowest": 2, "natural": 20, "sets": 2, "sum": 20}
	for _, function := range Functions {
		if function.Choose == nil {
			require.Contains(t, want, function.Name)
			assert.InDelta(t, want[function.Name], answer(function, dice, Argument{Rank: 2}), 0, function.Name)
		}
	}
}

func TestAWordIsCountedWhole(t *testing.T) {
	t.Parallel()
	assert.InDelta(t, 2, Named("count").Score(Die{Label: "Boon, boons and 'boon'"}, Argument{Word: "boon"}), 0)
}

// TestTheOptionalPartsAgreeWithTheAnswer covers any new row as it stands.
func TestTheOptionalPartsAgreeWithTheAnswer(t *testing.T) {
	t.Parallel()
	hand := rapid.SliceOfN(rapid.Map(rapid.IntRange(-1, 4), func(n int) float64 { return float64(n) }), 0, 7)
	rapid.Check(t, func(t *rapid.T) {
		dice, others := slices.Sorted(slices.Values(hand.Draw(t, "dice"))), slices.Sorted(slices.Values(hand.Draw(t, "others")))
		argument := Argument{Rank: rapid.IntRange(1, 4).Draw(t, "rank")}
		for _, function := range Functions {
			if function.ByValue {
				assert.Equal(t, function.Choose(dice, others, Argument{Test: under(2)}), valueByValue(function, dice, others), function.Name)
			}
			if function.Choose != nil {
				continue
			}
			want := answer(function, dice, argument)
			if function.Fold != nil {
				assert.InDelta(t, want, fold(function, dice, argument, false), 0, function.Name)
				assert.InDelta(t, want, fold(function, dice, argument, true), 0, function.Name)
			}
			if function.Fold != nil && !function.FromBelow {
				blind := *function
				blind.Fold = func(sofar float64, die Ranked, a Argument) float64 {
					die.Below = 0
					return function.Fold(sofar, die, a)
				}
				assert.InDelta(t, want, fold(&blind, dice, argument, true), 0, "%s needs FromBelow", function.Name)
			}
			if function.Place != nil {
				assert.InDelta(t, want, valueAt(dice, len(dice)-function.Place(len(dice), argument)), 0, function.Name)
			}
			if function.Counts {
				low, _ := slices.BinarySearch(dice, 2)
				assert.InDelta(t, want, len(dice), 0, function.Name)
				assert.InDelta(t, low, answer(function, dice, Argument{Test: under(2)}), 0, function.Name)
			}
			if function.Trim != nil {
				trimmed := function.Trim(slices.Clone(dice), argument)
				assert.InDelta(t, answer(function, slices.Concat(dice, others), argument), answer(function, slices.Concat(trimmed, others), argument), 0, function.Name)
			}
			if function.Range != nil {
				bounds := function.Range(arithmetic.Spanning(float64(len(dice))), arithmetic.Spanning(-1, 4), arithmetic.Spanning(float64(argument.Rank)))
				assert.True(t, bounds.Contains(want), function.Name)
			}
		}
	})
}

func valueByValue(function *Function, dice, others []float64) []bool {
	chosen := []bool{}
	for _, value := range slices.Compact(slices.Clone(dice)) {
		only := func(all []float64) []float64 {
			return slices.DeleteFunc(slices.Clone(all), func(die float64) bool { return die != value })
		}
		chosen = append(chosen, function.Choose(only(dice), only(others), Argument{Test: under(2)})...)
	}
	return chosen
}

func fold(function *Function, dice []float64, argument Argument, descending bool) (sofar float64) {
	alike := map[float64]int{}
	for place := range dice {
		if descending {
			place = len(dice) - 1 - place
		}
		alike[dice[place]]++
		sofar = function.Fold(sofar, Ranked{dice[place], len(dice) - 1 - place, place, alike[dice[place]]}, argument)
	}
	return sofar
}

func TestEachChooser(t *testing.T) {
	t.Parallel()
	dice, others := []float64{1, 2, 2, 3, 5, 5, 5, 7, 8}, []float64{2, 4, 5, 5}
	tested := map[string]bool{}
	for _, c := range []struct {
		name     string
		argument Argument
		places   []int
	}{
		{"cancel", Argument{}, []int{0, 2, 3, 6, 7, 8}},
		{"keep", Argument{Test: under(3)}, []int{0, 1, 2}},
		{"matched", Argument{}, []int{1, 2, 4, 5, 6}},
		{"straight", Argument{}, []int{0, 1, 3}},
		{"straight", Argument{Rank: 2}, []int{7, 8}},
		{"straight", Argument{Rank: 4}, nil},
	} {
		var places []int
		for place, isChosen := range Named(c.name).Choose(dice, others, c.argument) {
			if isChosen {
				places = append(places, place)
			}
		}
		assert.Equal(t, c.places, places, c.name)
		tested[c.name] = true
	}
	for _, function := range Functions {
		assert.Equal(t, function.Choose != nil, tested[function.Name], function.Name)
	}
}

type under float64

func (u under) Matches(value float64) bool { return value < float64(u) }
