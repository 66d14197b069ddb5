package pool

import (
	"slices"

	"dicetui/internal/odds/chance"
	"dicetui/internal/query"
)

// Choice is a function that chooses dice, with its argument.
type Choice struct {
	*query.Function
	query.Argument
}

// ChooseAmong returns the answers about the chosen dice, from those to AllDice
// about the dice and the others. It goes through every pair of hands.
func (o *Observer) ChooseAmong(dice, others *chance.Values, choice Choice, in Inquiry) *chance.Values {
	o.Foresee(dice.Size() * others.Size() * chance.OutcomeCost)
	answers, row := &chance.Values{Width: in.Width()}, make([]chance.Value, in.Width())
	var chosen []chance.Value
	for other, q := range others.All() {
		against := slices.Clone(o.numbersIn(other[1].Hand))
		for own, p := range dice.All() {
			hand := o.diceIn(own[1].Hand)
			o.Spend(chance.OutcomeCost + chance.CallCost*len(hand))
			marks := choice.Choose(o.numbersOf(hand), against, choice.Argument)
			chosen = chosen[:0]
			for i, die := range hand {
				if marks[i] {
					chosen = append(chosen, die)
				}
				if i > 0 && marks[i] != marks[i-1] && die.Number == hand[i-1].Number && in.Asks(readsLabels) && !sameLabels(hand, die) {
					o.GiveUp() // a hand does not know which of them came first
				}
			}
			o.answersFor(in, row, chosen, nil)
			answers.Add(o.Budget, row, p*q)
		}
	}
	return answers
}

func sameLabels(hand []chance.Value, die chance.Value) bool {
	return !slices.ContainsFunc(hand, func(other chance.Value) bool { return other.Number == die.Number && other != die })
}

// SuitsTandem reports whether InTandem will do.
func (c Choice) SuitsTandem(in Inquiry) bool { return c.ByValue && !in.Asks(readsLabels) }

// counting returns how many are chosen of the dice that show a value.
func (c Choice) counting(b *chance.Budget) func(value float64, count [2]int) int {
	known := map[[3]float64]int{}
	return func(value float64, count [2]int) int {
		key := [3]float64{value, float64(count[0]), float64(count[1])}
		chosen, isKnown := known[key]
		b.Spend(chance.RowCost)
		if one := key[:1]; !isKnown {
			b.Spend(chance.CallCost * (count[0] + count[1]))
			for _, isChosen := range c.Choose(slices.Repeat(one, count[0]), slices.Repeat(one, count[1]), c.Argument) {
				if isChosen {
					chosen++
				}
			}
			known[key] = chosen
		}
		return chosen
	}
}
