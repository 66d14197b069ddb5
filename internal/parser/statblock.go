package parser

import (
	"slices"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file reads the lines of a stat block, such as "Bite. Melee Weapon Attack:
// +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage."
// Markdown's emphasis may stand round the captions.

const hitCaption = `(?:[*_]+|\b)hit[*_]*:`

var (
	attackCaption = text.Pattern(`(?i)^([^@;]*?attack(?: roll)?[*_]*:[*_\pZ]*)[-+−–]\d|^([^@;]*?[.:][*_\pZ]*)[-+−–]\d+ to hit`)
	endOfAttack   = text.Pattern(`(?i)\pZ*([,;(]|\.\pZ|` + hitCaption + `|$)`)
	damageCaption = text.Pattern(`(?i)^[*_]*(hit[*_]*:|(hit points|hp)(\b|_))[*_:\pZ]*`)
	diceInText    = text.Pattern(`(?i)\b\d*d\d+( ?[-+−–] ?\d+\b)?`)

	// The groups are an aside, the reach, a caption, and damage that has lost its "Hit:".
	reachAndHit    = text.Pattern(`(?i)^(\pZ*\(.*?\))?([^;]*?)(` + hitCaption + `)()`)
	reachAndDamage = text.Pattern(`(?i)^(\pZ*\(.*?\))?(.*?)(?:(;|$)|[.,]\pZ+(?:[*_]*hit[*_\pZ]+)?(\d+\pZ\(\d*d\d|\d*d\d|\d+ \pL+ damage))`)

	endOfSentence = text.Pattern(`;|\.\pZ+\p{Lu}|$`)
	endOfClause   = text.Pattern(`[,.;—]| or | and |$`)
	plusWord      = text.Pattern(`(?i)\pZplus\pZ`)
	isSureDamage  = text.Pattern(`(?i)^` + sureDamage + `[*_\pZ]*$`)
	finalPlus     = text.Pattern(`(?i)[,—–]\pZ*plus\pZ(` + sureDamage + `)(\.|, and |$)`)
	hasEffect     = text.Pattern(`(?i)\b(and|takes?|sav(e|ing))\b`) // which what follows may belong to
)

// sureDamage has only its type after it. Any more words may be a condition.
const sureDamage = `\d*(?:d\d|\d)[-+−–\dd()\pZ]*(?: \pL+)?(?: damage(?: of \pL+ type[\pL ]*)?)?`

// statBlock = attack [ text damage ] | caption damage
//
// It adds the rolls to the line, if one stands here.
func (p *parser) statBlock(line *syntax.Line) (found bool) {
	if r := p.peek(); isDigit(r) || p.atDice() {
		return false // the usual case
	}
	lacksCaption := false
	if p.attack() {
		found = true
		between := reachAndHit().FindStringSubmatch(p.rest())
		if between == nil {
			between = reachAndDamage().FindStringSubmatch(p.rest())
		}
		aside, reach, caption, damage := between[1], between[2], between[3], between[4]
		p.warnOfUnrolled(aside)
		p.warnOfUnrolledDice(reach)
		p.pos += len(between[0]) - len(caption) - len(damage)
		if strings.HasSuffix(caption, ":") && !p.atDamage() {
			p.skipEffects()
		}
		p.endRoll(line)
		lacksCaption = damage != ""
	}
	if lacksCaption || p.atDamage() {
		found = true
		p.damage()
		p.endRoll(line)
	}
	return found
}

// attack = [ caption ] bonus [ "to hit" ]
//
// Without a caption, "+4 to hit" is only an attack here if a comma follows.
func (p *parser) attack() (found bool) {
	start := p.pos
	if r := p.peek(); p.atWord() || r == '*' || r == '_' {
		caption := attackCaption().FindStringSubmatch(p.rest())
		if caption == nil {
			return false
		}
		p.pos += len(caption[1] + caption[2])
	} else if ahead := p.scanner; r != '+' && r != '-' || !ahead.skipAttackBonus() || !ahead.acceptAfterSpaces(",") {
		return false
	}
	p.line = p.whole[:p.pos+endOfAttack().FindStringIndex(p.rest())[0]]
	p.captionEnd = p.pos
	p.oneRoll(false)
	p.settleWords()
	if p.pastSpaces().peek() != endOfLine && p.rest() != "." {
		p.skipSpaces()
		panic(p.stray(`"," and the reach`))
	}
	p.warnOfUnrolledDice(p.line[start:p.roll.Start])
	p.line, p.roll.Start = p.whole, start
	return true
}

func (s *scanner) skipAttackBonus() (found bool) {
	_ = s.accept("+") || s.acceptMinus()
	return s.takeWhile(isDigit) != "" && !s.at("d") && s.acceptKeyword("to") && s.acceptKeyword("hit")
}

func (p *parser) atDamage() bool {
	if !p.at("h") && !p.at("*") && !p.at("_") {
		return false
	}
	ahead := p.scanner
	caption := damageCaption().FindString(p.rest())
	ahead.pos += len(caption)
	return caption != "" && (isDigit(ahead.peek()) || ahead.atDice())
}

// caption = "Hit:" | "Hit Points" | "HP"
// damage = sum [ text "plus" sum ] [ text ]
func (p *parser) damage() {
	start := p.pos
	p.pos += len(damageCaption().FindString(p.rest()))
	clause := p.rest()[:endOfClause().FindStringIndex(p.rest())[0]]
	for _, plus := range slices.Backward(plusWord().FindAllStringIndex(clause, -1)) {
		if !isSureDamage().MatchString(clause[plus[1]:]) {
			p.line = p.whole[:p.pos+plus[0]]
		}
		clause = clause[:plus[0]]
	}
	p.oneRoll(false)
	p.line, p.roll.Start = p.whole, start
	p.addFinalPlus()
	syntax.Walk(p.roll.Expr, func(expr syntax.Expr) bool {
		if parens, isParens := expr.(*syntax.Parens); isParens {
			parens.Average = nil // no product is meant here, and books have misprints
		}
		return true
	})
	if p.pastSpaces().peek() != ';' {
		p.skipEffects()
	}
}

// addFinalPlus adds the fire of "7 (1d8 + 3), or 8 (1d10 + 3) with two hands, plus 3 (1d6) fire."
func (p *parser) addFinalPlus() {
	sentence := p.rest()[:endOfSentence().FindStringIndex(p.rest())[0]]
	match := finalPlus().FindStringSubmatchIndex(sentence)
	if match == nil || !syntax.IsSum(p.roll.Expr) || hasEffect().MatchString(sentence[:match[0]]) {
		return
	}
	p.warnOfUnrolled(sentence[:match[0]])
	sum := &syntax.Binary{Operator: arithmetic.Add, Left: p.roll.Expr, LeftDescription: p.description}
	p.line, p.pos = p.whole[:p.pos+match[3]], p.pos+match[2]
	sum.Right = p.operations(sums)
	sum.Span, sum.RightDescription = p.spanFrom(sum.Left.Where().Start), p.description
	p.line, p.roll.Expr, p.roll.End = p.whole, sum, p.pos
}

// skipEffects steps over the rest of the line.
func (p *parser) skipEffects() {
	p.warnOfUnrolled(p.rest())
	p.pos = len(p.line)
}

// warnOfUnrolled quotes the start of some text, and any dice that come after that.
func (p *parser) warnOfUnrolled(written string) {
	written = text.OneLine(strings.Trim(written, " \u00a0\n.,—*_"))
	quoted := text.Shorten(written, 60)
	if quoted != "" {
		p.warn("%q is not rolled", quoted)
	}
	if quoted != written {
		p.warnOfUnrolledDice(written[strings.LastIndexByte(quoted, ' ')+1:])
	}
}

func (p *parser) warnOfUnrolledDice(written string) {
	if dice := diceInText().FindAllString(written, -1); dice != nil {
		p.warn("the text has more dice, which are not rolled: %s", strings.Join(dice, ", "))
	}
}
