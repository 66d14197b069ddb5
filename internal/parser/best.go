package parser

import (
	"slices"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file reads the best reroll, and the reroll that a definition allows.

// best = [ quantity ] [ "of" picks ] [ "for" goal ] [ [ "," ] quantity "times" ]
func (p *parser) best(isAllowance bool) *syntax.Best {
	best := &syntax.Best{Span: spanOf(p.pos, p.pos)}
	if ahead := p.scanner; ahead.acceptKeyword("up") && ahead.acceptKeyword("to") {
		p.pos = ahead.pos
	}
	if p.pastSpaces().atAmount() && !p.atTimes() {
		best.Most = p.quantity()
		_ = p.acceptKeyword("dice") || p.acceptKeyword("die")
	}
	if p.acceptKeyword("of") {
		best.Among = p.among()
		best.AmongWritten = text.OneLine(p.spanFrom(best.Among[0].Start).In(p.line))
	}
	best.GoalAt.Start = p.pos
	if p.acceptKeyword("for") {
		best.Goal = p.goal(isAllowance)
	}
	best.GoalAt.End = p.pos
	if p.acceptAfterSpaces(",") || p.atTimes() {
		best.Times = p.times()
	}
	best.End = p.pos
	if p.skipSpaces(); !p.atEndOfChange() {
		fault := p.expected(`"of", "for" or the end of the line`).Hinting("the order is as in reroll best 3 of 2-5 for high, 2 times")
		fault.Unfinished = p.endsInStartOf("of", "for", "dice", "times", "once", "twice")
		here := spanOf(p.pos, p.pos)
		if best.Among == nil && best.Goal == nil && (p.atComparisonOrNot() || p.atKeyword("all") || p.atKeyword("lowest") || p.atDice()) {
			fault.Offer(here, "of ", "to choose among those dice").Hint = ""
		}
		if best.Goal == nil && (p.atComparisonOrNot() || p.atKeyword("high") || p.atKeyword("low")) {
			fault.Offer(here, "for ", "as the goal").Hint = ""
		}
		panic(fault)
	}
	return best
}

func (s *scanner) atEndOfChange() bool {
	return IsBlank(s.pastSpaces().rest()) || s.pastSpaces().at(";")
}

// endsInStartOf reports whether the rest of the line may become one of some words.
func (s *scanner) endsInStartOf(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, strings.ToLower(s.rest())) })
}

// quantity = number | name | "(" formula ")"
func (p *parser) quantity() syntax.Expr {
	p.skipSpaces()
	start := p.pos
	switch p.peek() {
	case '@':
		return p.use()
	case '(':
		return p.parens()
	}
	value := p.signed("a number")
	return syntax.Constant(p.spanFrom(start), value)
}

var someTimes = text.Pattern(`(?i)^[\s,]*((\d+|@\S+|\([^,]*\))\s*times?|once|twice)\b`)

func (s *scanner) atTimes() bool { return someTimes().MatchString(s.rest()) }

func (p *parser) times() syntax.Expr {
	start := p.pastSpaces().pos
	for i, word := range []string{"once", "twice"} {
		if p.acceptKeyword(word) {
			return syntax.Constant(p.spanFrom(start), float64(1+i))
		}
	}
	if p.skipSpaces(); !p.atAmount() {
		panic(p.expected("how many rerolls are left").Hinting("write 2 times; or joins the verdicts of a goal"))
	}
	times := p.quantity()
	if !p.acceptKeyword("times") && !p.acceptKeyword("time") {
		p.skipSpaces()
		fault := p.expected(`"times"`)
		fault.Unfinished = p.endsInStartOf("times")
		panic(fault)
	}
	return times
}

// picks = pick { [ "," ] pick }, none of which turns a die
func (p *parser) among() (picks []syntax.Pick) {
	for {
		pick := p.pick()
		if pick.Face != nil {
			panic(p.fault(pick.Span, "of says which dice may be rolled again, and turns none"))
		}
		if picks = append(picks, pick); p.atEndOfChange() || p.atTimes() || p.pastSpaces().atKeyword("for") {
			return picks
		}
		p.acceptAfterSpaces(",")
	}
}

// goal = ( "high" | "low" | comparison quantity | [ "not" ] phrase { "or" phrase } ) [ "if" condition "else" goal ]
//
// Only what a definition allows has an "if".
func (p *parser) goal(isAllowance bool) *syntax.Goal {
	p.skipSpaces()
	goal := &syntax.Goal{Span: spanOf(p.pos, p.pos), Comparison: p.comparison()}
	if goal.Comparison != 0 {
		goal.Target = p.quantity()
	} else {
		goal.IsNegated = p.acceptKeyword("not")
		for more := true; more; more = p.acceptKeyword("or") {
			goal.Phrases = append(goal.Phrases, p.phrase(isAllowance))
		}
	}
	if first := goal.Phrases; len(first) == 1 && !first[0].IsQuoted && !goal.IsNegated {
		if goal.Aim = aims[text.Fold(first[0].Text)]; goal.Aim != 0 {
			goal.Phrases = nil
		}
	}
	if goal.End = p.pos; isAllowance && p.acceptKeyword("if") {
		p.enter()
		goal.Condition = p.condition()
		p.expectKeyword("else", `"else" and another goal`)
		goal.Else = p.goal(true)
		p.depth--
	}
	return goal
}

var (
	aims        = map[string]syntax.Aim{"high": syntax.High, "low": syntax.Low}
	endOfPhrase = text.Pattern(`(?i)^(or\b|if\s+[@(]|of\s+[@<>=\d]|,)`)
	plainPhrase = text.Pattern(`^\pL[\pL\pN\pM '’-]*$`)
)

// phrase = words | '"' text '"'
//
// One that is yet to be typed is empty, so that the roll can offer its verdicts.
func (p *parser) phrase(isAllowance bool) (phrase syntax.Phrase) {
	p.skipSpaces()
	start := p.pos
	if phrase.IsQuoted = p.accept(`"`); phrase.IsQuoted {
		phrase.Text = p.takeWhile(func(r rune) bool { return r != '"' && r != endOfLine })
		if !p.accept(`"`) {
			panic(p.expected("the closing quote"))
		}
	}
	for !phrase.IsQuoted && !p.atEndOfChange() && !p.atTimes() && !endOfPhrase().MatchString(p.pastSpaces().rest()) {
		p.skipSpaces()
		word := p.takeWhile(func(r rune) bool { return r != endOfLine && !strings.ContainsRune(" \t\n,;", r) })
		phrase.Text = strings.TrimSpace(phrase.Text + " " + word)
	}
	if phrase.Span = p.spanFrom(start); phrase.Text == "" && (isAllowance || p.peek() != endOfLine) {
		panic(p.expected("a goal: high, low, a comparison such as >= 30, or a verdict"))
	}
	return phrase
}

// AsGoal returns what to write after "for" to aim at a verdict.
func AsGoal(verdict string) string {
	change, _ := ParseChange("reroll best for " + verdict) // without a Best, it needs its quotes
	if best := change.Best; best != nil && plainPhrase().MatchString(verdict) && len(best.Goal.Phrases) == 1 && best.Goal.Phrases[0].Text == verdict {
		return verdict
	}
	return `"` + strings.ReplaceAll(verdict, `"`, "") + `"`
}

var (
	beginsBest = text.Pattern(`(?i)^\s*reroll +bes?$`)
	unparted   = text.Pattern(`(?i)[^;\s]()\s+(may\s+reroll|reroll\s+best)\b`)
)

// BeginsBest reports whether a line is on its way to "reroll best".
func BeginsBest(line string) bool { return beginsBest().MatchString(line) }

// offerSemicolon handles a line whose reroll has none before it.
func offerSemicolon(fault *Error) (found bool) {
	place := unparted().FindStringSubmatchIndex(fault.Line)
	if place == nil || place[5] < fault.Start || place[4] > fault.End+len(" reroll") {
		return false
	}
	fault.Replace("a semicolon parts a roll from its reroll").Correct(spanOf(place[2], place[3]), ";").Span = spanOf(place[4], place[5])
	fault.Loose, fault.Unfinished = nil, false
	if strings.Contains(fault.Line, "\n") {
		fault.Hint = `put a ";" before it`
	}
	return true
}

// afterRolls reads what may end a line after a ";", and reports whether there is any.
//
// ending = reroll | "may" "reroll" best
func (p *parser) afterRolls(line *syntax.Line, semicolon int) bool {
	start, ahead := p.pos, p.scanner
	isAllowance := ahead.acceptKeyword("may") && ahead.acceptKeyword("reroll")
	switch {
	case isAllowance && (len(line.Rolls) != 1 || line.Rolls[0].Times != 1):
		panic(p.fault(ahead.spanFrom(start), "may reroll follows a single roll"))
	case isAllowance:
		p.pos = ahead.pos
		p.acceptKeyword("best")
		line.Rolls[0].May, line.Rolls[0].Unresolved = p.best(true), true
		line.End = line.Rolls[0].May.End
	case !IsChange(p.rest()) || p.at("amend"):
		return false
	case line.SaveAs != "":
		fault := p.fault(spanOf(start, start+len(p.lettersAhead())), "a saved roll is rolled once, and can only say what its reroll is")
		if ahead = p.scanner; ahead.acceptKeyword("reroll") && ahead.acceptKeyword("best") {
			panic(fault.Offer(ahead.spanFrom(start), "may reroll", ""))
		}
		panic(fault.Hinting("put the reroll after its name, or save a modifier as in 8d6ro<3"))
	default:
		line.Then = &syntax.Then{RollsEnd: semicolon}
		p.reroll(&line.Then.Change)
	}
	if p.skipSpaces(); p.accept(";") && !IsBlank(p.rest()) {
		panic(p.fault(spanOf(p.pos-1, len(p.line)), "a reroll ends its line"))
	}
	return true
}
