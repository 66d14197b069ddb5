package syntax

import (
	"dicetui/internal/arithmetic"
)

// Repeat rolls its bindings round after round, until the condition holds. Its
// total and verdict are those of the result, which sees the last round.
type Repeat struct {
	Span
	Carried  []Carry // in the order of the bindings; package resolve finds them
	Bindings []*Binding
	Rounds   *Binding     // @rounds, once resolved
	Until    [][]Relation // like the condition of an If
	Result   Expr
}

// RoundsName is what a loop calls the number of its round.
const RoundsName = "rounds"

// Carry is a name whose unrounded total goes from one round into the next.
type Carry struct {
	Start *Binding // the name as a round starts with it; its Value is for the first
	Next  *Binding // the one of Bindings that gives it to the next round
}

// For is a call of sum, max or min with a "for" in it. It applies the function to
// the totals of all its items, and is 0 if there are none.
type For struct {
	Span
	Function  *arithmetic.Function // nil for sum
	Arguments []Each
}

// Each is an argument of a For. It gives an item for each value of its name, from
// low to high, or else just one.
type Each struct {
	Binding  *Binding // nil for an ordinary argument, which has only a Body
	Over, To Expr     // the ends of a range; without To, the sum whose dice give the values
	Body     Expr
}

// FunctionName returns "sum", "max" or "min".
func (e *For) FunctionName() string {
	if e.Function == nil {
		return "sum"
	}
	return e.Function.Name
}
