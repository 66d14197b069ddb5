package engine

import (
	"cmp"
	"fmt"
	"math"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// The rules here are shared with the odds, so that the two cannot disagree.

// MaxExtraRolls is how often one die may explode or be replaced.
const MaxExtraRolls = 1000

// Attempts returns how often a reroll or unique modifier may replace one die.
func Attempts(modifier *syntax.Modifier) int {
	if modifier.Once {
		return 1
	}
	return MaxExtraRolls
}

// Clamp applies min and then max to a first roll.
func Clamp(modifiers syntax.Modifiers, face float64) (float64, Flags) {
	var flags Flags
	if least := modifiers.Find(syntax.Min); least != nil && face < least.N {
		face, flags = least.N, Raised
	}
	if most := modifiers.Find(syntax.Max); most != nil && face > most.N {
		face, flags = most.N, flags|Lowered
	}
	return face, flags
}

// ExtraValue returns what a face counts for when an explosion rolled it.
func ExtraValue(explode *syntax.Modifier, face float64) float64 {
	if explode.Penetrate {
		return face - 1
	}
	return face
}

// KeptRanks returns the ranks from low up to high, not included, that are left
// of size items after every keep and drop. Rank 0 is the lowest.
func KeptRanks(modifiers syntax.Modifiers, size int) (low, high int) {
	high = size
	for i := range modifiers {
		n := int(min(modifiers[i].N, float64(size)))
		switch modifiers[i].Kind {
		case syntax.KeepHighest:
			low = max(low, size-n)
		case syntax.KeepLowest:
			high = min(high, n)
		case syntax.DropLowest:
			low = max(low, n)
		case syntax.DropHighest:
			high = min(high, size-n)
		}
	}
	return low, max(low, high)
}

// Score returns what a die or a sub-roll adds to its total unless it is
// dropped: its value, or under a target 1, 0 or -1.
func Score(modifiers syntax.Modifiers, value float64) (float64, Flags) {
	target := modifiers.Find(syntax.Target)
	if target == nil {
		return value, 0
	}
	value = arithmetic.Denoise(value)
	if target.Point.Matches(value) {
		return 1, Success
	}
	if failure := modifiers.Find(syntax.Failure); failure != nil && failure.Point.Matches(value) {
		return -1, Failure
	}
	return 0, 0
}

// ComputedCount returns the number of dice that a computed value stands for.
func ComputedCount(value float64) (int, error) {
	count := arithmetic.Floor(value)
	if count < 0 || count > syntax.MaxCount {
		return 0, fmt.Errorf("a computed count is 0 to %d dice, not %s", syntax.MaxCount, text.Number(count))
	}
	return int(count), nil
}

// ComputedShape returns the die that a computed number of sides stands for.
func ComputedShape(modifiers syntax.Modifiers, value float64) (syntax.Shape, error) {
	shape, err := syntax.ShapeOf(arithmetic.Floor(value))
	if err != nil {
		return shape, err
	}
	return shape, modifiers.Suit(shape)
}

// RoundTarget rounds the right side of "vs" as a total, unless it is a number
// that was written out.
func RoundTarget(target syntax.Expr, value float64) float64 {
	if _, isLiteral := syntax.Literal(target); isLiteral {
		return value
	}
	return arithmetic.RoundTotal(value)
}

// ArgumentOf returns what a query's function is given, when its operand has a value.
func ArgumentOf(expr *syntax.Query, operand float64) (argument query.Argument, err error) {
	takes := expr.Function.Takes
	switch operand = arithmetic.Denoise(operand); {
	case expr.Operand == nil && takes == query.OptionalRank:
		argument.Rank = 1
	case expr.Operand == nil || takes == query.OtherDice:
		argument.Word = expr.Word
	case expr.Comparison != 0:
		argument.Test = syntax.Compare{Comparison: expr.Comparison, Value: operand}
	case takes == query.OptionalSides:
		argument.Sides = int64(operand)
	default:
		argument.Rank, err = expr.Function.RankOf(operand)
	}
	return argument, err
}

// The limits of loops.
const (
	MaxRounds = 10_000
	MaxValues = 1000 // of a "for" over a range
)

// ValuesBetween returns the values of a "for" whose range has those ends.
func ValuesBetween(from, to float64) (values []float64, err error) {
	from, to = arithmetic.Denoise(from), arithmetic.Denoise(to)
	for _, end := range [...]float64{from, to} {
		if end != math.Floor(end) {
			return nil, fmt.Errorf("the ends of a range are whole numbers, not %s", text.Number(end))
		}
	}
	if to-from >= MaxValues {
		return nil, fmt.Errorf("a range is limited to %s values, and %s..%s has more", text.Grouped(MaxValues), text.Number(from), text.Number(to))
	}
	for step := 0.0; step <= to-from; step++ {
		values = append(values, from+step)
	}
	return values, nil
}

// HandSize returns how many cards a computed value draws from a deck of that size.
func HandSize(value float64, deck int64) (int, error) {
	if count := arithmetic.Floor(value); count > float64(deck) {
		return 0, fmt.Errorf("cannot draw %s from a deck of %s", text.Number(count), text.Grouped(deck))
	}
	return ComputedCount(value)
}

// Order compares two values as a sort modifier does.
func Order(sort *syntax.Modifier, a, b float64) int {
	if sort.Descending {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}
