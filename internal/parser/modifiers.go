package parser

import (
	"slices"
	"strings"

	"dicetui/internal/syntax"
)

// maxModifiers bounds the work for each die, since some modifiers may repeat.
const maxModifiers = 32

// modifiers = { modifier }
//
// It returns them in the order that they run. The term that they modify starts
// at owner.
func (p *parser) modifiers(owner int) syntax.Modifiers {
	const usualModifiers = 2
	var written syntax.Modifiers
	for !p.atDelimiter() {
		before := p.pos
		form := p.nextModifier()
		if form == nil {
			break
		}
		if p.pos > before {
			p.refuseAmbiguousSpace(spanOf(owner, before), written, form)
		}
		modifier := p.modifier(form)
		p.refuseClash(written, modifier)
		p.checkForOpposedRoll(spanOf(owner, before), modifier)
		if written == nil {
			written = p.memory.modifiers.Take(usualModifiers)[:0]
		}
		written = append(written, modifier)
	}
	if len(written) > 1 {
		slices.SortStableFunc(written, func(a, b syntax.Modifier) int { return int(a.Kind) - int(b.Kind) })
	}
	return written
}

// nextModifier steps over the spaces before a modifier, if one follows them.
func (p *parser) nextModifier() *syntax.ModifierForm {
	next := p.pastSpaces()
	afterSpace, r := next.pos > p.pos, next.peek()
	var form *syntax.ModifierForm
	switch {
	case p.comparing && (next.atComparison() || afterSpace && next.at("!=")):
	case next.atComparison():
		form = &syntax.ModifierForms[len(syntax.ModifierForms)-1]
	case r != '!' && !isLatin(r):
	case afterSpace && r != '!' && !next.atDice() && (next.spacedModifiers() == nil || next.atWordOfModifiers() || next.atPhrase()):
	case r == 'd' && (next.atKeyword("dis") || next.atDifficulty()):
	case r == 'k' && next.at("km") && !next.at("kmin") && !next.at("kmax"): // another roller's "keep middle"
	default:
		form = next.modifierForm()
	}
	if form == nil || afterSpace && form.Spelling == "d" && !next.atDice() {
		return nil
	}
	p.pos = next.pos
	return form
}

func (s *scanner) modifierForm() *syntax.ModifierForm {
	first := s.peek()
	spelled := syntax.ModifierForms[:len(syntax.ModifierForms)-1] // a target has no spelling
	for i := range spelled {
		if form := &spelled[i]; rune(form.Spelling[0]) == first && s.at(form.Spelling) {
			return form
		}
	}
	return nil
}

// spacedSpellings may stand after a space, where letters are otherwise a description. The
// list is frozen: with an "e" in it, a saved "2d6 red" would come to reroll and drop.
var spacedSpellings = strings.Fields("kh kl k dl dh d ro r uo u min max cs cf sa sd s f")

func (s *scanner) spacedModifiers() syntax.Modifiers {
	return s.spelledModifiers(func(spelling string) bool { return slices.Contains(spacedSpellings, spelling) })
}

// spelledModifiers returns the modifiers that the next letters spell. There are none
// if they only start like one, as "stealth" does, or could not be rolled, as "furs".
func (s *scanner) spelledModifiers(isAllowed func(spelling string) bool) (spelled syntax.Modifiers) {
	ahead := *s
	for isLetter(ahead.peek()) && !ahead.at("vs") {
		form := ahead.modifierForm()
		if form == nil || !isAllowed(form.Spelling) {
			return nil
		}
		ahead.pos += len(form.Spelling)
		next := syntax.Modifier{Span: spanOf(ahead.pos-len(form.Spelling), ahead.pos), Kind: form.Kind, Variant: form.Variant}
		hasNumber := ahead.peek() == '-' || ahead.pastSpaces().atAmount() || ahead.pastSpaces().atComparisonOrNot()
		if (form.Takes == syntax.RequiredNumber || form.Takes == syntax.RequiredPoint) && !hasNumber || clashing(spelled, next) != nil {
			return nil
		}
		spelled = append(spelled, next)
	}
	if ahead.peek() == '\'' {
		return nil
	}
	return spelled
}

// atWordOfModifiers tells "rod" and "rds", which may well be words, from "kh" and "cscf".
func (s *scanner) atWordOfModifiers() bool {
	word, spelled := s.wordAhead(), s.spacedModifiers()
	drop := spelled.Find(syntax.DropLowest)
	return word != "" && len(spelled) > 1 && (strings.ContainsAny(word, "aiouAIOU") || drop != nil && drop.End-drop.Start == len("d"))
}

// atPhrase reports whether a word comes next, and then one that spells no modifiers.
func (s *scanner) atPhrase() bool {
	second := *s
	second.pos += len(s.wordAhead())
	second.skipSpaces()
	return second.atWord() && second.spacedModifiers() == nil
}

// modifier = spelling [ amount | comparison amount ]
func (p *parser) modifier(form *syntax.ModifierForm) syntax.Modifier {
	start := p.pos
	p.pos += len(form.Spelling)
	if form.Spelling == "r" && !p.at("ro") {
		p.accept("r") // other rollers spell it rr
	}
	modifier := syntax.Modifier{Kind: form.Kind, Variant: form.Variant}
	switch form.Takes {
	case syntax.Nothing:
	case syntax.RequiredNumber:
		p.amount(&modifier, "a number after "+form.Spelling)
	case syntax.OptionalCount:
		modifier.N = 1
		if p.atAmount() {
			p.amount(&modifier, "a number")
		}
	case syntax.OptionalPoint:
		p.point(&modifier)
	case syntax.RequiredPoint:
		p.skipSpaces()
		p.point(&modifier)
		if !modifier.Point.IsSet() {
			panic(p.expected("a compare point such as <3"))
		}
	}
	modifier.Span = p.spanFrom(start)
	return modifier
}

// point = [ comparison ] amount
func (p *parser) point(modifier *syntax.Modifier) {
	switch {
	case p.atComparisonOrNot():
		modifier.Point.Comparison = p.comparison()
		p.amount(modifier, "a number to compare with")
		p.pointEnd = p.pos
	case p.atAmount():
		modifier.Point.Comparison = syntax.Equal
		p.amount(modifier, "a number")
	}
}

func (s *scanner) atAmount() bool {
	r := s.peek()
	return isDigit(r) || r == '(' || r == '@'
}

// amount = signed | parens | use
func (p *parser) amount(modifier *syntax.Modifier, what string) {
	start := p.pos
	switch {
	case p.peek() == '(':
		modifier.From = p.parens()
		p.roll.Unresolved = true
	case p.peek() == '@':
		modifier.From = p.use()
	case p.atDice():
		panic(p.expected(what).Hinting("compare two rolls with vs, as in 3d6 vs > 2d8"))
	default:
		if err := modifier.Set(p.signed(what)); err != nil {
			panic(p.fault(p.spanFrom(start), "%v", err))
		}
	}
}

// refuseClash checks that next may follow the modifiers written before it.
func (p *parser) refuseClash(written syntax.Modifiers, next syntax.Modifier) {
	if len(written) == maxModifiers {
		panic(p.fault(next.Span, "a term is limited to %d modifiers", maxModifiers))
	}
	if next.Kind == syntax.Failure && (len(written) == 0 || written[len(written)-1].Kind != syntax.Target) {
		panic(p.fault(next.Span, "%q must come straight after a target", next.In(p.line)).
			Hinting("write it as in 5d10>=8f1"))
	}
	if earlier := clashing(written, next); earlier != nil {
		clash := p.fault(next.Span, "%q cannot be used together with %q", next.In(p.line), earlier.In(p.line))
		clash.Unfinished = p.peek() == endOfLine && isLatin(rune(lowerCase(p.line[p.pos-1])))
		panic(clash.Hinting("keep one of them"))
	}
}

func appliesToGroups(k syntax.Kind) bool { return k.Selects() || k.Counts() || k == syntax.Sort }

func mayRepeat(k syntax.Kind) bool {
	return k == syntax.Reroll || k == syntax.CriticalSuccess || k == syntax.CriticalFailure
}

// clashing returns the modifier that next cannot be used together with, or nil.
func clashing(written syntax.Modifiers, next syntax.Modifier) *syntax.Modifier {
	if earlier := written.Find(next.Kind); earlier != nil && (!mayRepeat(next.Kind) || earlier.Variant != next.Variant) {
		return earlier
	}
	return nil
}
