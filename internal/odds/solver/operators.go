package solver

import (
	"math"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

type value = chance.Value

// operator is what an operation does.
type operator struct {
	apply func(x, y value) (value, error)

	// shortcut is optional. It gives the result for independent operands without
	// going through every pair, or nil if it cannot.
	shortcut func(b *chance.Budget, x, y chance.Dist) chance.Dist
}

func plain(number float64, err error) (value, error) { return value{Number: number}, err }

// always returns an operator that cannot fail.
func always(f func(x, y value) value) operator {
	return operator{apply: func(x, y value) (value, error) { return f(x, y), nil }}
}

func ofNumber(f func(float64) float64) operator {
	return operator{apply: func(x, _ value) (value, error) { return plain(f(x.Number), nil) }}
}

func failing(cause error) operator {
	return operator{apply: func(_, _ value) (value, error) { return value{}, cause }}
}

func identity(x float64) float64 { return x }
func negated(x float64) float64  { return -x }

func operating(sign arithmetic.Operator) operator {
	op := operator{apply: func(x, y value) (value, error) { return plain(arithmetic.Operate(sign, x.Number, y.Number)) }}
	switch sign {
	case arithmetic.Add:
		op.shortcut = convolve
	case arithmetic.Subtract:
		op.shortcut = func(b *chance.Budget, x, y chance.Dist) chance.Dist { return convolve(b, x, y.Mapped(negated)) }
	}
	return op
}

func convolve(b *chance.Budget, x, y chance.Dist) chance.Dist {
	span := func(d chance.Dist) float64 { return d.Bounds().High - d.Bounds().Low }
	scale, found := chance.ScaleFor(x, y)
	if !found || (span(x)+span(y))*float64(scale) >= float64(len(x)*len(y)) {
		return nil
	}
	var sum chance.Vector
	b.AddConvolved(&sum, new(b.Dense(x, scale)), new(b.Dense(y, scale)))
	return b.Sparse(sum, scale)
}

// calling applies a function to one or two arguments. One that takes more can be
// applied to them two at a time.
func calling(function *arithmetic.Function, arguments int) operator {
	numbers := make([]float64, 2)
	op := operator{apply: func(x, y value) (value, error) {
		numbers[0], numbers[1] = x.Number, y.Number
		return plain(function.Apply(numbers[:min(arguments, 2)]))
	}}
	switch function.Name {
	case "max":
		op.shortcut = extreme(chance.Above)
	case "min":
		op.shortcut = extreme(chance.Below)
	}
	return op
}

// extreme gives whichever number is on that side of the other.
func extreme(wins chance.Side) func(b *chance.Budget, x, y chance.Dist) chance.Dist {
	return func(b *chance.Budget, x, y chance.Dist) chance.Dist {
		outcomes := b.NewOutcomes(len(x) + len(y))
		add := func(d, other chance.Dist, winsTies float64) {
			targets := other.AsTargets(identity)
			for _, outcome := range d {
				if sides := targets.Sides(outcome.Number); sides[wins]+winsTies*sides[chance.Tie] > 0 {
					outcomes = append(outcomes, chance.Of(outcome.Number, max(outcome.P*(sides[wins]+winsTies*sides[chance.Tie]), chance.Tiny)))
				}
			}
		}
		add(x, y, 1)
		add(y, x, 0)
		return chance.Collect(outcomes)
	}
}

// rounding is how the two sides of a comparison are seen.
type rounding struct{ tested, target func(float64) float64 }

// comparing gives a result for the left operand and its side of the right one.
func comparing(round rounding, result func(x value, side chance.Side) value) operator {
	op := always(func(x, y value) value {
		return result(x, chance.SideOf(round.tested(x.Number), round.target(y.Number)))
	})
	op.shortcut = func(b *chance.Budget, x, y chance.Dist) chance.Dist {
		targets, outcomes := y.AsTargets(round.target), b.NewOutcomes(len(x)+len(y))
		for _, outcome := range x {
			for side, p := range targets.Sides(round.tested(outcome.Number)) {
				if p > 0 {
					outcomes = append(outcomes, chance.Outcome{Value: result(outcome.Value, chance.Side(side)), P: max(outcome.P*p, chance.Tiny)})
				}
			}
		}
		return chance.Collect(outcomes)
	}
	return op
}

// Passes reports whether a total on a side of its target meets the comparison.
func Passes(comparison syntax.Comparison, side chance.Side) bool {
	return syntax.Compare{Comparison: comparison, Value: float64(chance.Tie)}.Matches(float64(side))
}

// testing gives 1 if the comparison holds, and otherwise 0.
func testing(comparison syntax.Comparison, round rounding) operator {
	var results [len(chance.Sides{})]value
	for side := range results {
		if Passes(comparison, chance.Side(side)) {
			results[side].Number = 1
		}
	}
	op := comparing(round, func(_ value, side chance.Side) value { return results[side] })
	rounded := op.apply
	op.apply = func(x, y value) (value, error) {
		if x.Number == math.Trunc(x.Number) && y.Number == math.Trunc(y.Number) { // nearly always, and then nothing is rounded
			return results[chance.SideOf(x.Number, y.Number)], nil
		}
		return rounded(x, y)
	}
	return op
}

// matching gives the place of the first test that a number meets, or else their count.
func matching(b *chance.Budget, tests []func(float64) bool) operator {
	return ofNumber(func(number float64) float64 {
		number, place := arithmetic.Denoise(number), 0
		for place < len(tests) && !tests[place](number) {
			place++
		}
		b.Spend(operationCost * place)
		return float64(place)
	})
}
