package syntax

// Change is a line that works an earlier one out again: reroll, or amend.
type Change struct {
	Span
	Picks     []Pick
	Arguments []NamedArgument // only an amend has any
}

// Pick names some dice of the earlier line. One of Letters, Kind and Test is set.
type Pick struct {
	Span
	Letters *Range // the places of the first and the last, from 0
	Kind    Shape
	Test    func(value float64) bool
	Face    *float64 // to turn them to, or nil to roll them
}

// Letter returns the name of a die from its place in a line: a to z, aa, ab, and so on.
func Letter(place int) string {
	if place < 26 {
		return string(rune('a' + place))
	}
	return Letter(place/26-1) + Letter(place%26)
}
