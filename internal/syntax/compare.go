package syntax

import "strings"

// Comparison is the operator of a compare point.
type Comparison uint8

// The comparisons. The zero value means that none was written.
const (
	Equal Comparison = iota + 1
	NotEqual
	Less
	Greater
	AtMost
	AtLeast
)

// ComparisonForms lists each spelling before any that it starts with.
var ComparisonForms = []struct {
	Spelling   string
	Comparison Comparison
}{
	{"=", Equal},
	{"<>", NotEqual}, {"!=", NotEqual}, {"≠", NotEqual},
	{"<=", AtMost}, {"≤", AtMost},
	{">=", AtLeast}, {"≥", AtLeast},
	{"<", Less},
	{">", Greater},
}

// Compare is a compare point, such as >=8.
type Compare struct {
	Comparison Comparison
	Value      float64
}

// IsSet reports whether a compare point was written.
func (c Compare) IsSet() bool { return c.Comparison != 0 }

// Matches reports whether value meets the compare point.
func (c Compare) Matches(value float64) bool {
	switch c.Comparison {
	case Equal:
		return value == c.Value
	case NotEqual:
		return value != c.Value
	case Less:
		return value < c.Value
	case Greater:
		return value > c.Value
	case AtMost:
		return value <= c.Value
	case AtLeast:
		return value >= c.Value
	}
	return false
}

// FavoursLow reports whether lower values are the ones that match.
func (c Compare) FavoursLow() bool { return c.Comparison == Less || c.Comparison == AtMost }

// Opposite returns the comparison that holds whenever c does not.
func (c Comparison) Opposite() Comparison {
	return [...]Comparison{Equal: NotEqual, NotEqual: Equal, Less: AtLeast, Greater: AtMost, AtMost: Greater, AtLeast: Less}[c]
}

func (c Comparison) String() string {
	for _, candidate := range ComparisonForms {
		if candidate.Comparison == c {
			return candidate.Spelling
		}
	}
	return ""
}

func (c Compare) String() string {
	if !c.IsSet() {
		return ""
	}
	return c.Comparison.String() + Digits(c.Value)
}

// AsCheck returns the compare point as a test of the total, such as "vs 15".
func (c Compare) AsCheck() string { return c.Comparison.AsCheck() + Digits(c.Value) }

// AsCheck returns what stands before a target: "vs ", or such as "vs <=".
func (c Comparison) AsCheck() string { return "vs " + strings.TrimPrefix(c.String(), ">=") }
