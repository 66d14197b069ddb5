package syntax

// Change is a line that works an earlier one out again: reroll, keep or amend.
type Change struct {
	Span
	Picks []Pick
	Keeps bool // the picks stay, and the other dice are rolled

	// Of an amend:
	Arguments  []NamedArgument
	Advantages []Advantage // which have no Sum
}

// IsAmend reports whether the change picks no dice.
func (c Change) IsAmend() bool { return c.Arguments != nil || c.Advantages != nil }

// Pick names some dice of the earlier line, in one of six ways.
type Pick struct {
	Span
	Letters *Range // the places of the first and the last, from 0
	Kind    Shape
	Test    func(value float64) bool
	Pool    string // a name that a let has bound
	Ranked  int    // so many of the highest or, if it is negative, of the lowest
	IsAll   bool

	Face *float64 // to turn them to, or nil to roll them
}

// Letter returns the name of a die from its place in a line: a to z, aa, ab, and so on.
func Letter(place int) string {
	if place < 26 {
		return string(rune('a' + place))
	}
	return Letter(place/26-1) + Letter(place%26)
}
