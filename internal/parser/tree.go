// Package parser turns a line of dice notation into a syntax tree.
//
// It is a recursive-descent parser that reads characters rather than tokens,
// because what a character means depends on where it stands: the second "d" of
// 4d6d1 drops a die, and the "%" of d% is no remainder. Each rule of the
// grammar stands above the function that parses it.
package parser

import "slices"

// Span is a range of bytes in the parsed line.
type Span struct{ Start, End int }

// Where returns the span itself, so that a node which embeds one reports it.
func (s Span) Where() Span { return s }

// In returns the part of line that the span covers.
func (s Span) In(line string) string { return line[s.Start:s.End] }

// Line is one line of notation. Its span covers the rolls.
type Line struct {
	Span
	SaveAs string // the name in "@name = ...", or empty
	Rolls  []Roll
}

// Roll is one of the rolls on a line. Its span leaves out the repeat.
type Roll struct {
	Span
	Times        int
	Expr         Expr
	Check        Compare // what follows "vs"
	Descriptions []string
	Names        []*Name // the saved rolls that Expr mentions
}

// Expr is a node that has a value once it is rolled. It prints as notation.
type Expr interface {
	Where() Span
	String() string
	isExpr()
}

// Number is a constant. It is never negative: see Negation.
type Number struct {
	Span
	Value float64
}

// Dice is a pool of dice of one shape, such as 4d6dl1.
type Dice struct {
	Span
	Count     int   // unless CountFrom is set
	Shape     Shape // unless SidesFrom is set
	CountFrom Expr
	SidesFrom Expr
	Modifiers Modifiers
}

// Group is a list of sub-rolls in braces.
type Group struct {
	Span
	SubRolls  []Expr
	Modifiers Modifiers
}

// Parens is an expression in parentheses.
type Parens struct {
	Span
	Inner Expr
}

// Negation is a leading minus.
type Negation struct {
	Span
	Operand Expr
}

// Binary is an arithmetic operation.
type Binary struct {
	Span
	Operator    Operator
	Left, Right Expr
}

// Chain flattens a long sum such as 1+2-3: it returns the first operand, and
// the operations in the order that they apply.
func (b *Binary) Chain() (first Expr, operations []*Binary) {
	for more := true; more; b, more = first.(*Binary) {
		first, operations = b.Left, append(operations, b)
	}
	slices.Reverse(operations)
	return first, operations
}

// Call is a function and its arguments.
type Call struct {
	Span
	Function  Function
	Arguments []Expr
}

// Name refers to a saved roll. Once Meaning is set, it prints as that.
type Name struct {
	Span
	Text    string
	Meaning Expr
}

func (*Number) isExpr()   {}
func (*Dice) isExpr()     {}
func (*Group) isExpr()    {}
func (*Parens) isExpr()   {}
func (*Negation) isExpr() {}
func (*Binary) isExpr()   {}
func (*Call) isExpr()     {}
func (*Name) isExpr()     {}

// Operator is the character of an arithmetic operator.
type Operator byte

// The operators.
const (
	Add       Operator = '+'
	Subtract  Operator = '-'
	Multiply  Operator = '*'
	Divide    Operator = '/'
	Remainder Operator = '%'
	Power     Operator = '^'
)

// Function is the name of a function, in lower case.
type Function string

// Operands returns the expressions whose values make up that of expr, left to
// right. The computed count and sides of dice are not among them.
func Operands(expr Expr) []Expr {
	switch expr := expr.(type) {
	case *Group:
		return expr.SubRolls
	case *Parens:
		return []Expr{expr.Inner}
	case *Negation:
		return []Expr{expr.Operand}
	case *Binary:
		return []Expr{expr.Left, expr.Right}
	case *Call:
		return expr.Arguments
	}
	return nil
}

// HasDice reports whether the value of expr depends on any die.
func HasDice(expr Expr) bool {
	_, isDice := expr.(*Dice)
	return isDice || slices.ContainsFunc(Operands(expr), HasDice)
}
