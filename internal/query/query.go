// Package query is the table of the functions that look at dice. A row is all
// that there is to one: the parser, the engine, the odds and the English read it.
package query

import (
	"fmt"
	"math"

	"dicetui/internal/arithmetic"
	"dicetui/internal/text"
)

// Function is a function that looks at dice. It has a Score, an Answer or a Choose.
type Function struct {
	Name      string
	Takes     Takes
	FirstTerm bool // it sees only the first term that has dice
	Reading   func(dice string, argument Wording) string

	Score  func(die Die, argument Argument) float64        // what each die adds
	Answer func(dice []float64, argument Argument) float64 // of all the values, ascending
	// Choose marks the dice to give, as a term of their own. Both lists are ascending and
	// free of noise, and of equal dice the earlier comes first.
	Choose func(dice, others []float64, argument Argument) []bool

	// The rest is optional, and for the odds. With only an Answer they go through
	// every hand that the dice can show, which is exact for small pools.

	// Fold gives the Answer from one die after another, in either order.
	Fold func(sofar float64, die Ranked, argument Argument) float64
	// FromBelow is set if the Fold reads Below, which is not known of chosen dice.
	FromBelow bool
	// Trim leaves out dice that cannot change the Answer, whatever dice join them.
	Trim func(dice []float64, argument Argument) []float64
	// Place is set if the answer is one of the dice, or 0 if there is none. It says which,
	// from 1 for the highest of size dice.
	Place func(size int, argument Argument) int
	// Counts is set if the answer is how many dice meet the Test, or without one how many there are.
	Counts bool
	// ByValue is set if Choose decides on the dice of each value alone.
	ByValue bool
	// Range bounds the answer, from bounds on the number of dice, their values and the rank.
	Range func(dice, value, rank arithmetic.Interval) arithmetic.Interval
}

// Takes is what may follow the dice in a function's parentheses.
type Takes uint8

// What a function takes.
const (
	Nothing        Takes = iota
	OptionalTest         // a comparison, or "=" and a word
	OptionalRank         // a comma and a whole number, which is otherwise 1
	OptionalLength       // likewise, but otherwise 0
	RequiredRank
	OptionalSides // a comma and the sides of the only dice that it sees
	RequiredTest  // a comparison with a number
	OtherDice     // a comma and another sum
)

// TakesTest reports whether a comparison may stand in the function's parentheses.
func (f *Function) TakesTest() bool { return f.Takes == OptionalTest || f.Takes == RequiredTest }

// Die is a die as a function sees it.
type Die struct {
	Value float64
	Label string // if its face shows words
}

// Ranked is a die with its place among the others.
type Ranked struct {
	Value        float64
	Above, Below int // how many dice rank higher, and lower
	Alike        int // how many so far show its value, itself included
}

// Argument is what followed the dice.
type Argument struct {
	Rank  int
	Sides int64  // or 0
	Test  Test   // or nil
	Word  string // folded
}

// Test is a comparison with a number.
type Test interface{ Matches(value float64) bool }

// Wording is an argument in English. It is empty if there is none.
type Wording struct {
	Text    string
	Ordinal string // such as "2nd", for a rank that is written out
	IsWord  bool
}

// Named returns the function with a name in lower case, or nil.
func Named(name string) *Function {
	for _, function := range Functions {
		if function.Name == name {
			return function
		}
	}
	return nil
}

// RankOf returns a number as the rank or length that the function takes.
func (f *Function) RankOf(number float64) (int, error) {
	if number < 1 || number != math.Floor(number) {
		return 0, fmt.Errorf("%s takes a whole number from 1 up, not %s", f.Name, text.Number(number))
	}
	return int(min(number, math.MaxInt32)), nil
}
