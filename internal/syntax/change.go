package syntax

// Change is a line that works an earlier one out again: reroll, keep or amend.
type Change struct {
	Span
	Picks []Pick
	Keeps bool  // the picks stay, and the other dice are rolled
	Best  *Best // in place of picks

	// Of an amend:
	Arguments  []NamedArgument
	Advantages []Advantage // which have no Sum
}

// Then is a reroll that follows the rolls on their line.
type Then struct {
	Change
	RollsEnd int // where the text before it ends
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

// fatePlace is the one whose letters are df.
const fatePlace = 4*26 + 5

// MayBeFate reports whether a pick is written df, which is a kind of die unless a line has so many.
func (p Pick) MayBeFate() bool {
	return p.Letters != nil && *p.Letters == Range{Low: fatePlace, High: fatePlace}
}

// Letter returns the name of a die from its place in a line: a to z, aa, ab, and so on.
func Letter(place int) string {
	if place < 26 {
		return string(rune('a' + place))
	}
	return Letter(place/26-1) + Letter(place%26)
}
