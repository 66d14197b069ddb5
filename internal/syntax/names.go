package syntax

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
	May         *Best  // the reroll that its definition allows, or nil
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
	FromFunction // crit or sides, which package resolve has put in other terms
)

// IsDefined reports whether the name is of a saved roll or a library's definition. Any
// other is only shown by its Meaning.
func (e *Name) IsDefined() bool { return e.Origin == FromSavedRoll || e.Origin == FromLibrary }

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
