package parser

import "dicetui/internal/syntax"

// atComparison leaves out "!=", which is an explosion where a modifier could start.
func (s *scanner) atComparison() bool {
	switch s.peek() {
	case '=', '<', '>', '≠', '≤', '≥':
		return true
	}
	return false
}

func (s *scanner) atComparisonOrNot() bool { return s.atComparison() || s.at("!=") }

// comparison = "=" | "!=" | "<>" | "<" | ">" | "<=" | ">="
//
// It returns 0 if none stands here, and otherwise skips the spaces after it.
func (p *parser) comparison() syntax.Comparison {
	if !p.atComparisonOrNot() {
		return 0
	}
	for _, candidate := range syntax.ComparisonForms {
		if p.accept(candidate.Spelling) {
			p.skipSpaces()
			p.refuseSwappedComparison(candidate.Comparison)
			return candidate.Comparison
		}
	}
	return 0
}
