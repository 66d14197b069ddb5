// Package syntax is the tree of a line of dice notation: its nodes, how to walk
// them, and how they print.
package syntax

import (
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
)

// Span is a range of bytes in the parsed text.
type Span struct{ Start, End int }

// Where returns the span itself, so that a node which embeds one reports it.
func (s Span) Where() Span { return s }

// In returns the part of line that the span covers.
func (s Span) In(line string) string { return line[s.Start:s.End] }

// Expr is a node that has a total, and maybe a verdict, once it is rolled.
//
// A resolved tree shares nodes: an argument or a saved roll is one subtree,
// however often it is used. Each use is still a roll of its own.
type Expr interface {
	Where() Span
	// String returns the node as notation.
	String() string
}

// Number is a constant.
type Number struct {
	Span
	Value float64
	Plus  bool // it was written with that sign, as a bonus is
}

// Dice is a pool of dice of one shape, such as 4d6dl1 or 3d{0,1,1}.
type Dice struct {
	Span
	Count     int   // unless CountFrom is set
	Shape     Shape // unless SidesFrom is set
	CountFrom Expr
	SidesFrom Expr
	Modifiers Modifiers
	Cancelled bool // it has had both adv and dis
	Use       Use
}

// ResultDice is a pool of dice whose faces are results, such as d{heads, tails}.
type ResultDice struct {
	Span
	Count     int // unless CountFrom is set
	CountFrom Expr
	Faces     []Expr
	Use       Use
}

// Group is a list of sub-rolls in braces.
type Group struct {
	Span
	SubRolls  []Expr
	Modifiers Modifiers
	IsList    bool // it was written with "x" or ".."
}

// RanksDice reports whether keep and drop work on dice, and not on totals.
func (g *Group) RanksDice() bool { return len(g.SubRolls) == 1 && !g.IsList }

// Parens is a formula in parentheses.
type Parens struct {
	Span
	Inner   Expr
	Average *Number // the 12 of a stat block's "12 (2d6+5)", or nil
}

// Negation is a leading minus.
type Negation struct {
	Span
	Operand Expr
}

// Binary is an arithmetic operation.
type Binary struct {
	Span
	Operator    arithmetic.Operator
	Left, Right Expr
	// The descriptions of the terms of a sum, as in 1d8 [slash] + 1d6 [fire].
	LeftDescription, RightDescription string
}

// Chain flattens a long sum such as 1+2-3: it returns the first operand, and
// the operations in the order that they apply.
func (b *Binary) Chain() (first Expr, operations []*Binary) {
	for more := true; more; b, more = first.(*Binary) {
		first = b.Left
		operations = append(operations, b)
	}
	slices.Reverse(operations)
	return first, operations
}

// Call is a function of numbers, and its arguments.
type Call struct {
	Span
	Function  *arithmetic.Function
	Arguments []Expr
}

// Critical is the Function of crit(damage), which package resolve puts in other terms.
var Critical = &arithmetic.Function{Name: "crit", Least: 1, Most: 1}

// Query is one of the functions that look at the dice of a sum. It gives a number,
// or if it Chooses, some of those dice as one term.
type Query struct {
	Span
	Function   *query.Function
	Of         Expr
	Comparison Comparison // of count or keep
	Operand    Expr       // what is compared with, or what follows the comma; or nil
	Word       string     // in place of Operand, in count(x = word); folded
}

// Chooses reports whether expr is a query that gives dice.
func Chooses(expr Expr) bool {
	looks, isQuery := expr.(*Query)
	return isQuery && looks.Function.Choose != nil
}

// Relation compares two sums.
type Relation struct {
	Span
	Left       Expr
	Comparison Comparison
	Right      Expr
}

// Check is "A vs B" without "then". Its total and verdict are A's. It stands
// only at the end of a whole roll: see CheckOf.
type Check struct{ Relation }

// If is "if ... then ... else ...", or "A vs B then ... else ...".
type If struct {
	Span
	Condition  [][]Relation // it holds if all the relations of any one list do
	Versus     bool         // it was written with vs, and has one relation
	Then, Else Expr         // Else may be nil
}

// Cases chooses a result by the total of its subject.
type Cases struct {
	Span
	Subject Expr
	Cases   []Case
}

// Case is a test and its result. The test is a comparison if Against is set,
// and otherwise a range, whose ends may be infinite.
type Case struct {
	Range
	Comparison Comparison
	Against    Expr
	Result     Expr
	Zeros      Span // of a "00" that the test starts with, which package resolve reads
}

// Range is the numbers from Low to High, both included.
type Range struct{ Low, High float64 }

// Contains reports whether value is in the range.
func (r Range) Contains(value float64) bool { return r.Low <= value && value <= r.High }

// Labelled is a result with a verdict.
type Labelled struct {
	Span
	Formula Expr // nil for a label alone
	Label   Label
}

// Label is the text of a verdict.
type Label struct {
	Written string // without its quotes, and with its braces unfilled
	Parts   []LabelPart
}

// LabelPart is some text, and then what is rolled and filled in after it.
type LabelPart struct {
	Text    string
	Fill    Expr   // or nil
	Written string // the fill, with its braces
	Column  int    // in a row of several, from 1; 0 for what parts them
}

// Advantage is a sum in which "adv" or "dis" stands. No resolved tree has one.
type Advantage struct {
	Span
	Sum  Expr
	Keep Kind // KeepHighest or KeepLowest
	Word Span
}

// The nodes below are not parsed. Package resolve and the library make them.

// Invalid is a term that fails if it is reached, such as 4d6kh(0).
type Invalid struct {
	Span
	Term  Expr // only for show
	Cause error
}

// Draw deals from a deck. Once resolved, Unwrap(Deck) is a Table, or one of Dice
// or ResultDice with no modifiers. The count is rolled first.
type Draw struct {
	Span
	Count, Deck Expr
	Sort        *Modifier // puts the cards in the order of the deck, or nil

	// These are of a deal.
	Out    []int64 // the sides or rows that are gone, from 0 and ascending
	Unseen int     // rows that earlier hands have taken too, where only the odds are wanted
}

// Sides is the number of sides of a die that is not rolled. No resolved tree has one.
type Sides struct {
	Span
	Of Expr
}

// Literal returns the value of a number that is written out, with any sign.
func Literal(expr Expr) (value float64, isLiteral bool) {
	negation, isNegative := expr.(*Negation)
	if isNegative {
		expr = negation.Operand
	}
	number, isLiteral := expr.(*Number)
	switch {
	case !isLiteral:
		return 0, false
	case isNegative:
		return 0 - number.Value, true
	}
	return number.Value, true
}

// Constant returns a number as the parser would have read it.
func Constant(span Span, value float64) Expr {
	if value < 0 {
		return &Negation{span, &Number{Span: span, Value: -value}}
	}
	return &Number{Span: span, Value: math.Abs(value)} // never -0
}
