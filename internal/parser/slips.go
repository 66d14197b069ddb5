package parser

import (
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file handles notation that may not mean what it reads as. Where RPG Dice
// Roller gives it a meaning that someone could want, it has that one, with a warning.

// checkForOpposedRoll handles 8d6>4d6, which counts the dice over 4 and drops 6.
func (p *parser) checkForOpposedRoll(term syntax.Span, target syntax.Modifier) {
	ahead := p.scanner
	if target.Kind != syntax.Target || target.From != nil || !ahead.accept("d") || ahead.takeWhile(isDigit) == "" {
		return
	}
	other := syntax.Digits(target.Point.Value) + p.line[p.pos:ahead.pos]
	opposed := fmt.Sprintf("%s vs %s%s", term.In(p.line), target.Point.Comparison, other)
	if written := ahead.spanFrom(term.End); strings.ContainsFunc(written.In(p.line), func(r rune) bool { return plain(string(r)) == ' ' }) {
		panic(p.fault(ahead.spanFrom(target.Start), "a target is a number, not a roll").Offer(ahead.spanFrom(term.Start), opposed, "to compare the totals"))
	}
	p.warn("%s counts the dice that show %s, and drops %s; to compare two rolls, write %s",
		ahead.spanFrom(term.Start).In(p.line), target.Point, p.line[p.pos+1:ahead.pos], opposed)
}

// warnOfDividedCount handles 1d100<=60/2, where the target was to be divided.
func (p *parser) warnOfDividedCount(operation *syntax.Binary) {
	dice, isDice := operation.Left.(*syntax.Dice)
	if !isDice || operation.Operator != arithmetic.Divide {
		return
	}
	if target := dice.Modifiers.Find(syntax.Target); target != nil && target.End == dice.End {
		p.warn("%s divides the number of successes; to test the total, write %s vs %s, or to divide the count, put it in parentheses",
			operation.In(p.line), strings.TrimSpace(p.line[dice.Start:target.Start]), p.line[target.Start:operation.End])
	}
}

func (p *parser) warnOfD66(shape syntax.Shape) {
	if shape == syntax.Numbered(66) {
		p.warn("d66 is one die of 66 sides; for two d6 as tens and units, write @d66, or for this die, d(66)")
	}
}

// refuseRollAndKeep handles 5k3. The parser stands after the count.
func (p *parser) refuseRollAndKeep(start int, count float64) {
	p.advance()
	n := p.number()
	fault := p.fault(p.spanFrom(start), "a k is a d in Polish, and keeps dice in English")
	polish := syntax.Digits(count) + "d" + syntax.Digits(n)
	if n > count {
		panic(fault.Correct(fault.Span, polish))
	}
	panic(fault.Offer(fault.Span, polish, "for dice of that many sides").Offer(fault.Span, syntax.Digits(count)+"d10!!kh"+syntax.Digits(n), "to roll and keep"))
}

// refuseZeros handles "if d100 = 00" and "d100 vs 00", after the comparison.
func (p *parser) refuseZeros() {
	if zeros := p.pastSpaces().zeros(); zeros != (syntax.Span{}) {
		top := syntax.Digits(Top(zeros))
		panic(p.fault(zeros, "%s could be %s, as on a d%[2]s, or 0", zeros.In(p.line), top).Offer(zeros, top, "").Offer(zeros, "0", ""))
	}
}

// refuseTierOrDie handles a result such as "T1 loot", where one starts.
func (p *parser) refuseTierOrDie() {
	if name := tierOrDie().FindStringSubmatch(p.rest()); name != nil {
		fault := p.fault(spanOf(p.pos, p.pos+len(name[1])), "%s could be a die or a name", name[2])
		panic(fault.Offer(fault.Span, "1"+name[1], "for a die").Offer(fault.Span, `"`+name[1]+`"`, "for a label"))
	}
}

var tierOrDie = text.Pattern(`^(([WT]\d+)(?: \pL+)*) *[,}]`)

// atThousands reports whether the ",000" of 1,000 comes next.
func (s *scanner) atThousands() bool {
	ahead := *s
	return s.pos > 0 && isDigit(rune(s.line[s.pos-1])) && ahead.accept(",") && len(ahead.takeWhile(isDigit)) == len("000")
}

// refuseThousands handles max(d4*1,000, 5). The parser stands after a comma.
func (p *parser) refuseThousands() {
	if comma := (scanner{line: p.line, pos: p.pos - 1}); p.at("0") && comma.atThousands() {
		panic(p.fault(comma.next(), "a number has no commas").Offer(comma.next(), "", "").Offer(comma.next(), ", ", "for two items"))
	}
}

const divisor = `(\d*d\d+|\d+(\.\d+)?|@[\pL\d_.]+)`

var (
	// Unless the divisor touches the slashes, no words may follow it, as in "// 2 goblins".
	division          = text.Pattern(`(?i)^//(?:[-(]*` + divisor + `(?:[^\pL\d]|$)|[-( ]*` + divisor + `(?:[-+*/^() ]|` + divisor + `)*(?:$|[;#[,}\n]|vs\b|//))`)
	repeatedDice      = text.Pattern(`(?i)^(\d*d\d+|@)\S*$`)
	swallowedNotation = text.Pattern(`(?i);\s*(\d*d[\d%f]|@).*|\bvs\s*[<>=]*\s*\d+$`)
)

// atDivision reports whether the "//2" of 8d6//2 comes next, which is no description.
func (s *scanner) atDivision() bool { return s.at("//") && division().MatchString(s.rest()) }

// refuseDivision handles 8d6//2. The parser stands between the slashes.
func (p *parser) refuseDivision(dividend syntax.Expr) {
	slashes, start := spanOf(p.pos-1, p.pos+1), p.from(p.sumStart).pos
	fault := p.fault(slashes, `"//" could divide, or start a description`)
	p.advance()
	end := p.operations(powers).Where().End
	for _, from := range slices.Compact([]int{dividend.Where().Start, start}) {
		divided := strings.TrimSpace(p.line[from:slashes.Start])
		if from != dividend.Where().Start {
			divided = "(" + divided + ")"
		}
		fault.Offer(spanOf(from, end), "floor("+divided+"/"+strings.TrimSpace(p.line[slashes.End:end])+")", "to divide and round down")
	}
	panic(fault.Offer(spanOf(len(strings.TrimRight(p.line[:slashes.Start], " ")), p.from(slashes.End).pos), " # ", "to describe the roll"))
}

// warnOfSwallowedNotation checks a comment, whose opener is at start.
func (p *parser) warnOfSwallowedNotation(start int, comment string) {
	roll := text.Shorten(strings.TrimSpace(p.line[min(p.roll.Start, start):start]), 40)
	switch swallowed := swallowedNotation().FindString(comment); {
	case swallowed != "":
		p.warn("%q is read as part of the description; to go on after one, write it in [brackets]", text.Shorten(swallowed, 24))
	case strings.TrimFunc(roll, isDigit) == "" && repeatedDice().MatchString(comment):
		p.warn("%s is read as a description; to repeat it, write %sx %[1]s", text.Shorten(comment, 24), roll)
	}
}

func (p *parser) warn(format string, args ...any) {
	if warning := text.OneLine(fmt.Sprintf(format, args...)); !slices.Contains(p.roll.Warnings, warning) {
		p.roll.Warnings = append(p.roll.Warnings, warning)
	}
}
