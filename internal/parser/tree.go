// Package parser turns a line of dice notation into a syntax tree.
//
// It is a recursive-descent parser that reads characters rather than tokens,
// because what a character means depends on where it stands: the second "d" of
// 4d6d1 drops a die, and the "%" of d% is no remainder. Each rule of the
// grammar stands above the function that parses it.
package parser

import (
	"slices"
	"sort"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
)

// Span is a range of bytes in the parsed text.
type Span struct{ Start, End int }

// Where returns the span itself, so that a node which embeds one reports it.
func (s Span) Where() Span { return s }

// In returns the part of line that the span covers.
func (s Span) In(line string) string { return line[s.Start:s.End] }

// Line is one line of notation. Its span covers the rolls.
type Line struct {
	Span
	Text       string // what the spans refer to
	SaveAs     string // the name in "@name = ...", or empty
	Parameters []Parameter
	Amendments []NamedArgument // given after the fact: see Amended
	AmendedAt  []int           // where the text of each amend starts
	Rolls      []Roll
	Resets     []Reset // a line with one may have no rolls
}

// Parameter is one of the names in "@name(@a, @b = 2) = ...".
type Parameter struct {
	Span
	Name    string
	Default Expr // or nil
}

// Roll is one of the rolls on a line. Its span leaves out the repeat.
type Roll struct {
	Span
	Times          int
	Counter        *Assignment // or nil
	Deal           *Deal       // or nil
	Expr           Expr
	Bounds         *Bounds // or nil
	Descriptions   []string
	Words          []string // those that nothing marks as descriptions, so that more may have been meant
	Warnings       []string // about what is valid, but probably not what was meant
	Repeats        int      // if it starts another time through several rolls, how many those are
	AfterSemicolon bool     // it is not the first of its line or definition
	Unresolved     bool     // Expr has nodes that package resolve must complete or check
}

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

// Query is one of the functions that look at the dice of a sum.
type Query struct {
	Span
	Function   *query.Function
	Of         Expr
	Comparison Comparison // of count, if it has one
	Operand    Expr       // what count compares with, or the number after a comma; or nil
	Word       string     // in place of Operand, in count(x = word); folded
}

// TakesTest reports whether a comparison may stand in the query's parentheses.
func (q *Query) TakesTest() bool { return q.Function.Takes == query.OptionalTest }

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

// Let rolls its bindings once each, and then its body.
type Let struct {
	Span
	Bindings []*Binding
	Body     Expr
}

// Binding is a name that a Let or a loop gives to one roll.
type Binding struct {
	Span
	Written string // the name as it was written
	Name    string // the same, or one that hides no other once names are put in place
	Value   Expr   // nil for @rounds and the name of a "for"
	Role    Role
}

// Role is what makes a binding.
type Role uint8

// The roles. Those of loops count as depending on a die.
const (
	OfLet      Role = iota
	OfRound         // one of the bindings of a Repeat
	LoopNumber      // a carried name, @rounds or the name of a "for": it has no dice or verdict
)

// Name is "@name" or "@name(arguments)". In a resolved tree, it is a saved roll,
// a library's definition or a parameter, and stands for its Meaning. Spans
// inside that are in another text.
type Name struct {
	Span
	Text        string
	Arguments   []Expr          // once resolved, they are in place in Meaning, and only for show here
	Named       []NamedArgument // likewise; then with those that it was handed
	Takes       []string        // once resolved, the named arguments that it could still be given
	Meaning     Expr
	Origin      Origin
	Description string // the saved roll's own
	Advantage   string // any "adv" or "dis" that has changed Meaning, for show
}

// NamedArgument is such as "bonus: d4".
type NamedArgument struct {
	Span
	Name  string
	Value Expr
}

// Origin is where the meaning of a name came from.
type Origin uint8

// The origins.
const (
	FromSavedRoll Origin = iota
	FromLibrary
	FromArgument
)

// Advantage is a sum in which "adv" or "dis" stands. No resolved tree has one.
type Advantage struct {
	Span
	Sum  Expr
	Keep Kind // KeepHighest or KeepLowest
	Word Span
}

// The nodes below are not parsed. Package resolve and the library make them.

// Bound is a use of a name that a Let or a loop has bound.
type Bound struct {
	Span
	Binding *Binding
}

// Total is @last or a counter: a number that earlier rolls have left, without their dice.
type Total struct {
	Span
	Name   string
	Value  *float64 // nil if there is none until a roll of this line gives it one
	Varies bool     // the rolls of this line may give it another
}

// LastName is the name of the total of the roll before.
const LastName = "last"

// Counters returns the counter with a name, or nil if there is none. It is safe for
// concurrent use.
type Counters func(name string) Expr

// Invalid is a term that fails if it is reached, such as 4d6kh(0).
type Invalid struct {
	Span
	Term  Expr // only for show
	Cause error
}

// Table is a random table. It is like Cases whose results are labels alone, but
// its rows need no resolving, and Walk leaves them out.
type Table struct {
	Span
	Name     string
	Roll     Expr
	Rows     []Row    // ascending, without overlaps, and never empty
	GapBelow bool     // its own die can roll less than the first row,
	GapAbove bool     // or more than the last
	Warnings []string // for whoever rolls on it
	Headers  []string // of its columns, if it has several
	Counters Counters // as its rows see them; may be nil
	Beside   []Expr   // if each column is rolled for, the tables of those after the first
}

// Row is a row of a Table.
type Row struct {
	Range
	Label    Label              // only as written
	Parts    func() []LabelPart // made when the row first comes up; safe for concurrent use
	FollowUp func() []string    // the rolls that it asks for next; like Parts, but may be nil
}

// ColumnGap parts the texts of a row.
const ColumnGap = " · "

// PartsOf returns all that a row gives, with the columns that are rolled beside it.
func (t *Table) PartsOf(row *Row) []LabelPart {
	parts := slices.Clip(row.Parts())
	for i, column := range t.Beside {
		parts = append(parts, LabelPart{Text: ColumnGap}, LabelPart{Fill: column, Column: i + 2})
	}
	return parts
}

// RolledWith returns the table with another roll in place of its die. The columns beside the
// first take that too, and see the same counters.
func (t Table) RolledWith(roll Expr) *Table {
	t.Roll, t.Beside = roll, slices.Clone(t.Beside)
	for i, column := range t.Beside {
		beside := column.(*Table).RolledWith(roll)
		beside.Counters, t.Beside[i] = t.Counters, beside
	}
	return &t
}

// RowFor returns the row that a total gives, or nil in a gap. Past either end,
// it is the end row, unless a gap is at that end.
func (t *Table) RowFor(total float64) *Row {
	place, _ := slices.BinarySearchFunc(t.Rows, total, func(row Row, total float64) int {
		if row.High < total {
			return -1
		}
		return 1
	})
	row := &t.Rows[min(place, len(t.Rows)-1)]
	if total < row.Low && (place > 0 || t.GapBelow) || total > row.High && t.GapAbove {
		return nil
	}
	return row
}

// PlaceOf returns where one of the rows stands, from 0.
func (t *Table) PlaceOf(row *Row) int {
	return sort.Search(len(t.Rows), func(i int) bool { return t.Rows[i].High >= row.High })
}

// Reference is a name in the row of a table. It is looked up only if its row
// comes up. If that fails, or would make a cycle, it stays as it was written.
type Reference struct {
	Span
	Written string
	Find    func(Counters) (Expr, error) // gives a resolved tree; safe for concurrent use
}
