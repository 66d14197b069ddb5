package parser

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

// comparisonSpellings lists each spelling before any that it starts with.
var comparisonSpellings = []struct {
	spelling   string
	comparison Comparison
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

// atComparison leaves out "!=", which is an explosion where a modifier could start.
func (p *parser) atComparison() bool {
	switch p.peek() {
	case '=', '<', '>', '≠', '≤', '≥':
		return true
	}
	return false
}

// compare = ( "=" | "!=" | "<>" | "<" | ">" | "<=" | ">=" ) signed
//
// It returns the zero Compare if none stands here.
func (p *parser) compare() Compare {
	if !p.atComparison() && p.peek() != '!' {
		return Compare{}
	}
	for _, candidate := range comparisonSpellings {
		if p.accept(candidate.spelling) {
			p.skipSpaces()
			p.refuseSwappedComparison(candidate.comparison)
			return Compare{candidate.comparison, p.signed("a number to compare with")}
		}
	}
	return Compare{}
}

// point = compare | number
func (p *parser) point() Compare {
	if isDigit(p.peek()) {
		return Compare{Equal, p.number()}
	}
	return p.compare()
}
