package parser

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file words the errors, and works out what the writer probably meant.

// What is expected where the hint depends on it.
const (
	endOfResult = `"," or "}"`
	endOfParens = `an operator or ")"`
)

const (
	toPlaceModifier = "put a modifier straight after its dice, as in 2d20kh1+5"
	toNameArgument  = "name an argument without its @ and with a colon, as in @roll(bonus: 2)"
	toQuoteLabel    = `put "straight quotes" round a label that has more than letters in it`
)

var (
	startOfBonus   = text.Pattern(`(?i)^\+\d*\s*(t|to\s*(h|hi)?)?$`)
	leadingTerm    = text.Pattern(`(?i)^(\d*d(\d+|%|f)|\d+)`)
	looseArguments = text.Pattern(`(?i)^\d+(d\d+)?(,? +[-+]?\d+(d\d+)?)*`)
	leadingSum     = text.Pattern(`(?i)^ +(1?d20\b( ?[-+] ?\d*d?\d+\b)*)`)
	polishDie      = text.Pattern(`^k\d+$`)
	finalD66       = text.Pattern(`(?i)\b1?d66%$`)
	finalName      = text.Pattern(`@[\pL\pM\pN_.]+$`)
	looseName      = text.Pattern(`(@[\pL_][\pL\pM\pN_.]*)(?: +\pL+)* +$`)
	finalVersus    = text.Pattern(`(?i)\b(ac|tn|versus|against)$`)
	finalCompare   = text.Pattern(`^(.*?)(!=|[<>=≤≥≠]+)\s*([^<>=≤≥≠]*)$`)
	leadingCaption = text.Pattern(`^[\pL ]+:`)
)

func (p *parser) fault(span syntax.Span, format string, args ...any) *Error {
	return &Error{Span: span, Line: p.whole, Message: fmt.Sprintf(format, args...)}
}

// expected reports that what comes next is not what the grammar needs.
func (p *parser) expected(what string) *Error {
	if p.pastSpaces().peek() == endOfLine {
		err := p.fault(spanOf(p.pos, p.pos), "expected %s, found the end of the line", what)
		err.Unfinished, err.found = true, "the line ends too soon"
		return err
	}
	ahead := p.scanner
	if ahead.takeWhile(IsNamePart) == "" {
		ahead.advance()
	}
	found := ahead.spanFrom(p.pos)
	err := p.fault(found, "expected %s, found %s", what, quote(found.In(p.line)))
	err.found = quote(found.In(p.line)) + " cannot stand here"
	err.Unfinished = p.rest() == "!" || p.rest() == "." || p.rest() == "]" && strings.Contains(what, "]]") // half of "!=", "2.5" or "]]"
	return err
}

func quote(found string) string {
	if strings.TrimSpace(found) == "" {
		return "a space"
	}
	return strconv.Quote(text.Shorten(found, 24))
}

// isInLastWord reports whether a fault is in a word that may still be growing.
func (p *parser) isInLastWord(fault syntax.Span) bool {
	before := strings.TrimRightFunc(p.line, func(r rune) bool { return isLetter(r) || 'A' <= r && r <= 'Z' })
	return len(before) < len(p.line) && fault.End > len(before) && strings.LastIndexAny(before, " {") == len(before)-1 && before != ""
}

// before returns the text from start up to the spaces before the current place.
func (p *parser) before(start int) string {
	return text.OneLine(strings.TrimSpace(p.line[min(start, p.pos):p.pos]))
}

// endOfBefore returns the place of the last characters before any spaces.
func (p *parser) endOfBefore(length int) syntax.Span {
	end := len(strings.TrimRightFunc(p.line[:p.pos], unicode.IsSpace))
	return spanOf(end-length, end)
}

func (p *parser) missingTerm() *Error {
	err := p.expected("dice or a number")
	switch before := p.before(0); {
	case finalD66().MatchString(before):
		err.because("nothing follows the %%").Offer(p.endOfBefore(len(finalD66().FindString(before))), "@d66", "for two d6 as tens and units")
	case p.rest() == "[":
		err.Unfinished = true
	case p.at("[") || p.at("#") || p.at("//") || p.at("/*"):
		err.Hint = "put a description after what it describes"
	case p.at(")") && strings.HasSuffix(before, "(") && finalName().MatchString(before[:len(before)-1]):
		err.because("a name without arguments stands alone").Correct(spanOf(p.endOfBefore(1).Start, p.pos+1), "")
	case p.at("}") && strings.HasSuffix(before, ","):
		p.correctLastComma(err)
	case p.pos == p.signAt && p.depth > 0 && (p.at("'") || p.peek() > unicode.MaxASCII):
		err.Hint = toQuoteLabel
	case p.at(".") && isDigit(p.afterNext()):
		err.because("a fraction starts with its zero").Offer(p.next(), "0.", "")
	case p.at(`"`):
		err.Hint = "use quoted text as a whole roll, or as a result"
	case p.at("+") && leadingTerm().MatchString(p.rest()[1:]):
		err.Unfinished = startOfBonus().MatchString(p.rest())
		p.offerForPlus(err.because("the plus has nothing to add to"))
	case p.rest() == "+":
		err.Unfinished = p.pos == p.signAt || p.pos == p.roll.Start
	}
	return err
}

func (p *parser) correctLastComma(err *Error) {
	err.because("nothing follows the last comma").Correct(p.endOfBefore(1), "")
}

// offerForPlus handles +9, and the +d20 that is advantage to other rollers.
func (p *parser) offerForPlus(err *Error) {
	term := leadingTerm().FindString(p.rest()[1:])
	signed := spanOf(p.pos, p.pos+len("+")+len(term))
	switch {
	case !strings.ContainsAny(term, "dD") && p.pos == p.roll.Start:
		err.Offer(signed, "d20+"+term, "")
	case isDigit(rune(term[0])):
		err.Offer(signed, term, "")
	default:
		err.Offer(signed, "2"+term+"kh", "for the higher of two").Offer(signed, term, "for one die")
	}
}

// wrongCount handles 0d6, which in one family of games is a roll.
func (p *parser) wrongCount(start int, count float64, cause error) *Error {
	err := p.fault(p.spanFrom(start), "%v", cause)
	if count == 0 && strings.EqualFold(leadingTerm().FindString(p.rest()), "d6") {
		err.Offer(spanOf(start, p.pos+len("d6")), "@blades(0)", "for no dice in Blades in the Dark")
	}
	return err
}

// missingComparison reports a condition that is only a sum.
func (p *parser) missingComparison(sum syntax.Expr) *Error {
	err := p.expected("a comparison").Hinting("compare it with something, as in %s >= 4", p.before(sum.Where().Start))
	if parens, isParens := sum.(*syntax.Parens); isParens {
		if dice, isDice := parens.Inner.(*syntax.Dice); isDice && dice.Modifiers.Find(syntax.Target) != nil {
			return err.Hinting("leave out the parentheses to test the total, or compare the successes, as in %s >= 1", p.before(parens.Start))
		}
	}
	return err
}

// missingTest reports a case that starts with no test.
func (p *parser) missingTest() *Error {
	err := p.expected("a test such as 6, 7-9, 10+ or else")
	switch {
	case p.at("}") && strings.HasSuffix(p.before(0), ","):
		p.correctLastComma(err)
	case p.atWord() && strings.HasSuffix(p.before(0), ","):
		err.Hint = toQuoteLabel
	}
	return err
}

// unknownWord reports the word from start, which is not a function.
func (p *parser) unknownWord(start int) *Error {
	word := strings.ToLower(p.line[start:p.pos])
	var names []string
	for _, function := range arithmetic.Functions {
		names = append(names, function.Name)
	}
	for _, function := range query.Functions {
		names = append(names, function.Name)
	}
	names = slices.Compact(slices.Sorted(slices.Values(append(names, otherFunctions...))))
	err := p.fault(p.spanFrom(start), "%s is not understood here", quote(p.line[start:p.pos]))
	startsWithWord := func(name string) bool { return strings.HasPrefix(name, word) }
	err.Unfinished = p.peek() == endOfLine && slices.ContainsFunc(append(names, "let", "if", "repeat", "for"), startsWithWord)
	closest, isClose := text.Closest(word, names)
	switch {
	case word == "for":
		err.Unfinished = p.pastSpaces().peek() == endOfLine
		return err.Hinting("for takes a name with its @, and stands in max or min, or alone in sum, as in sum(for @i in 1..3: @i * d6)")
	case word == "repeat" && p.pastSpaces().peek() != '@':
		err.Unfinished = p.pastSpaces().peek() == endOfLine
		return err.Hinting("write 3x d6 for separate rolls, or a loop as in repeat @r = d6 until @r = 6 in @rounds")
	case p.depth > 0 && p.pastSpaces().peek() == '=':
		return err.Hinting(toNameArgument)
	case word == "let" || word == "if" || word == "repeat":
		return err.Hinting("put parentheses round a formula that starts with %s", word)
	case advantages[word] != "":
		err.because("%s stands after the roll", advantages[word])
		if sum := leadingSum().FindStringSubmatch(p.rest()); sum != nil {
			return err.Correct(spanOf(start, p.pos+len(sum[0])), sum[1]+" "+advantages[word])
		}
		return err.Hinting("write it as in d20+5 %s", advantages[word])
	case polishDie().MatchString(word):
		err.IsCertain = p.lastDice == syntax.Span{} // which it may have been meant to keep
		return err.because("a k is a d only in Polish").Offer(err.Span, "d"+word[1:], "")
	case slices.Contains(keywords, word):
		return err.Hinting("put dice or a number before %q, or quotes round a label that has it", word)
	case word == "d" && p.peek() == '@':
		sides := p.scanner
		sides.skipName()
		return err.because("sides that are a name stand in parentheses").Correct(sides.spanFrom(start), "d("+p.line[p.pos:sides.pos]+")")
	case word == "d":
		return p.expected(`the number of sides, "%" or "F"`)
	case p.peek() != '(' && p.depth > 0 && strings.ContainsFunc(word, isDigit):
		err.Hint = "dice look like 2d6+3, and a label with a number in it needs quotes"
	case start == p.roll.Start && leadingCaption().MatchString(p.line[start:]):
		err.Hint = "start with the roll itself, after the colon"
	case p.peek() != '(':
		err.Hinting("dice look like 2d6+3, and a saved roll like @%s", text.Shorten(word, 24))
		err.Unfinished = p.peek() == endOfLine
	case isClose:
		err.because("no function is called %s", word).Offer(err.Span, closest, "")
	default:
		err.Hinting("the functions are %s", text.List(names, "and"))
	}
	return p.offerForLooseWord(err, start)
}

// stray reports what follows a whole formula without continuing it.
func (p *parser) stray(expected string) *Error {
	err := p.expected(expected)
	switch {
	case p.atComparisonOrNot():
		return p.strayComparison(err)
	case p.at("x") && (len(p.lettersAhead()) == 1 || p.at("xd")):
		return p.strayTimes()
	case slices.Contains([]string{"v", "m", "mi", "ma", "c", "w", "t", "к", "д"}, strings.ToLower(p.rest())):
		err.Unfinished = true
	case (p.depth == 0 || p.lastDice.Start >= p.resultAt) && p.translate(err, spanOf(p.pos, p.pos), subject{p.roll.Start, p.lastDice}, foreignModifiers):
		err.because("%s is another roller's spelling", quote(p.takeWhile(IsNamePart)))
	case !p.offerForStray(err):
		err.Hint = p.strayHint(expected)
	}
	if name := looseName().FindStringSubmatchIndex(p.line[:p.pos]); name != nil && p.depth == 0 && p.peek() != '(' {
		err.Loose = p.looseTerms(name[2])
	}
	return err
}

// offerForStray adds the fixes for what follows a formula, and reports whether it knows any.
func (p *parser) offerForStray(err *Error) bool {
	roll := p.before(p.roll.Start)
	name, versus, term := finalName().FindString(roll), finalVersus().FindString(roll), leadingTerm().FindString(p.rest())
	upTo := func(from, length int) syntax.Span { return spanOf(p.endOfBefore(from).Start, p.pos+length) }
	switch r := p.peek(); {
	case p.atThousands():
		err.because("a number has no commas").Offer(p.next(), "", "")
	case r == ',' && p.depth == 0 && !p.isAfterWords():
		err.because("a comma does not part rolls").Offer(p.next(), ";", "")
	case r == '(' && name != "":
		err.because("the parentheses of arguments touch the name").Offer(upTo(len(name), 1), name+"(", "")
	case p.atDice() && name != "" && term != "":
		both := upTo(len(name), len(term))
		err.because("nothing joins %s and %s", name, term).Offer(both, "("+name+")"+term, "for that many dice").
			Offer(both, name+"("+term+")", "to give an argument").Offer(both, name+"+"+term, "to add")
	case isDigit(r) && name != "":
		loose := looseArguments().FindString(p.rest())
		arguments := strings.Join(strings.Fields(strings.ReplaceAll(loose, ",", "")), ", ")
		err.because("arguments stand in parentheses").Offer(upTo(len(name), len(loose)), name+"("+arguments+")", "")
	case isDigit(r) && versus != "":
		err.because("only vs tests the total").Offer(upTo(len(versus), len(term)), "vs "+term, "")
	}
	return err.Fixes != nil
}

func (p *parser) isAfterWords() bool {
	return p.description != "" && strings.HasSuffix(p.before(p.roll.Start), p.description)
}

func (p *parser) strayHint(expected string) string {
	name, afterWords := finalName().FindString(p.before(p.roll.Start)), p.isAfterWords()
	switch r := p.peek(); {
	case r == ':' && name != "" && p.depth > 0:
		return toNameArgument
	case p.at(".."):
		return "a range stands in braces, as in d{1..6}, or after for, as in sum(for @i in 1..3: @i)"
	case r == ',' && afterWords:
		return `separate rolls with ";", or put # before a description that has a comma`
	case r == ',':
		return `separate rolls with ";"`
	case expected == endOfResult && (r == ':' || isDigit(r)):
		return `put "," between results, and quotes round a label that has a number in it`
	case expected == endOfResult && r == ';':
		return `put "," between results`
	case r == '{' && p.roll.Expr != nil && !syntax.IsSum(p.roll.Expr):
		return "give a roll one vs or one set of cases, or put parentheses round the first"
	case expected == endOfParens && (p.atKeyword("and") || p.atKeyword("or")):
		return "write a condition without parentheses; and binds tighter than or"
	case r == '"':
		return "to describe a roll, put # before the words; quotes label a result, as in d6 {6: 12 \"a crit\"}"
	case isDigit(r) || r == '(' || r == '{' || r == '@' || p.atDice() || p.atCall():
		return `join the two with an operator such as "+", or separate them with ";"`
	case strings.ContainsRune("+-*/%^", r):
		return "put parentheses round a choice to go on with its total"
	case p.at("vs"):
		return "put parentheses round a choice to test its total, and give a roll one vs"
	case p.atKeyword("else") && expected != endOfResult:
		return `give each "then" at most one "else"`
	case p.atKeyword("then"):
		return "choose with vs or if, as in d20 vs 10 then hit, or if d20 >= 10 then hit"
	case p.atKeyword("and") && afterWords:
		return `write plus to add another roll, or put # before a description that has "and" in it`
	case slices.ContainsFunc(keywords, p.atKeyword):
		return fmt.Sprintf("put quotes round a label that has %q in it, or # before a description", p.lettersAhead())
	case p.spacedModifiers() != nil, r == '!' && !afterWords && expected != endOfResult:
		return toPlaceModifier
	case expected == endOfResult && r != endOfLine:
		return toQuoteLabel
	case p.depth == 0 && (IsNamePart(r) || afterWords && r != endOfLine || r > unicode.MaxASCII):
		return "to label a roll, put # before the words"
	}
	return ""
}

// strayComparison handles 1d20+5>=15.
func (p *parser) strayComparison(err *Error) *Error {
	start, roll := p.pos, p.before(p.roll.Start)
	switch name := finalName().FindString(roll); {
	case p.at("=") && name == roll:
		return p.fault(spanOf(start, start+1), "a roll is saved on a line of its own")
	case p.at("=") && name != "" && p.depth > 0:
		return err.Hinting(toNameArgument)
	case p.depth > 0:
		return err.Hinting("compare in if or count( ); a condition has no parentheses round its comparisons")
	case p.roll.Expr == nil || !syntax.IsSum(p.roll.Expr):
		return err
	}
	comparison := p.comparison()
	point := syntax.Compare{Comparison: comparison, Value: p.signed("a number to compare with")}
	whole := p.spanFrom(p.roll.Expr.Where().Start)
	roll = strings.TrimSpace(p.line[whole.Start:start])
	return p.fault(p.spanFrom(start), "%q does not follow dice or a group", p.line[start:p.pos]).
		Offer(whole, roll+" "+point.AsCheck(), "to test the total").Offer(whole, "{"+roll+"}"+point.String(), "to count it as a success")
}

// strayTimes handles 3d6x10, where other rollers disagree on what x means.
func (p *parser) strayTimes() *Error {
	start := p.pos
	p.advance()
	p.skipSpaces()
	n := p.takeWhile(isDigit)
	err := p.fault(p.spanFrom(start), "%q is ambiguous here", strings.TrimSpace(p.line[start:p.pos]))
	face, _ := strconv.ParseFloat(n, 64) // 0 if there is none
	dice, isDice := p.roll.Expr.(*syntax.Dice)
	switch {
	case p.depth > 0 && (p.atDice() || n != "" && p.peek() == 'd'):
		return p.fault(spanOf(start, start+1), "a repeat cannot stand here").
			Hinting("write {8x d20} or {(@n)x d20} for copies in a group, 8d20 for one pool, or 8x d20 for separate rolls")
	case n == "":
		return err.Hinting("write * to multiply, ! to explode, or a repeat first, as in 3x 2d6")
	case p.depth > 0 || p.roll.Expr == nil:
		return err.Offer(err.Span, "*"+n, "to multiply")
	}
	whole := p.spanFrom(p.roll.Expr.Where().Start)
	roll := strings.TrimSpace(p.line[whole.Start:start])
	if syntax.Is[*syntax.Binary](p.roll.Expr) && p.line[start-1] == ' ' {
		err.Offer(whole, "("+roll+")*"+n, "to multiply")
	} else {
		err.Offer(whole, roll+"*"+n, "to multiply")
	}
	if isDice && dice.Shape.Has(face) {
		err.Offer(whole, roll+"!"+n, "to explode on "+n)
	}
	if p.roll.Times == 1 && whole.Start == p.roll.Start {
		err.Offer(whole, n+"x "+roll, "to repeat")
	}
	return err
}

// refuseLooseCopies handles {3 x d6} and {@n x d6}. The parser stands before an item.
func (p *parser) refuseLooseCopies() {
	ahead := p.pastSpaces()
	start, copies := ahead.pos, "(%s)x"
	if !ahead.skipName() {
		ahead.takeWhile(isDigit)
		copies = "%sx"
	}
	count, x := ahead.spanFrom(start), ahead.pastSpaces()
	if start < count.End && count.End < x.pos && x.atKeyword("x") {
		both := spanOf(start, x.pos+1)
		panic(p.fault(x.next(), `"x" after a space is ambiguous`).
			Offer(both, fmt.Sprintf(copies, count.In(p.line)), "for that many copies").Offer(both, count.In(p.line)+" *", "to multiply"))
	}
}

// refuseAmbiguousSpace handles 2d6 d8 and 5d10! >=8. The parser stands after
// the space, and term is what came before it.
func (p *parser) refuseAmbiguousSpace(term syntax.Span, written syntax.Modifiers, next *syntax.ModifierForm) {
	start, dice := p.pos, term.In(p.line)
	if next.Spelling == "d" {
		p.advance()
		if n := p.takeWhile(isDigit); n != "" {
			panic(p.fault(p.spanFrom(start), "%q after a space is ambiguous", p.line[start:p.pos]).
				Offer(p.spanFrom(term.Start), dice+"+d"+n, "to add a die").Offer(p.spanFrom(term.Start), dice+"dl"+n, "to drop the lowest "+n))
		}
		p.shape()
		panic(p.fault(p.spanFrom(start), "nothing joins %q to the dice before it", p.line[start:p.pos]).
			Offer(p.spanFrom(term.Start), dice+"+"+p.line[start:p.pos], "to add the die"))
	}
	if next.Kind != syntax.Target || len(written) == 0 {
		return
	}
	if last := written[len(written)-1]; last.Form().Takes == syntax.OptionalPoint && !last.Point.IsSet() {
		target := p.modifier(next)
		bare := strings.TrimSpace(p.line[term.Start:written[0].Start])
		panic(p.fault(target.Span, "%q after a space is ambiguous", target.In(p.line)).
			Offer(p.spanFrom(term.Start), dice+target.In(p.line), "to "+verbOf(last.Kind)+" those dice").
			Offer(p.spanFrom(term.Start), bare+target.In(p.line)+p.line[written[0].Start:term.End], "to count successes"))
	}
}

// verbOf says what a kind of modifier does to the dice that meet its point.
func verbOf(kind syntax.Kind) string {
	switch kind {
	case syntax.Explode:
		return "explode"
	case syntax.Reroll, syntax.Unique:
		return "reroll"
	}
	return "mark"
}

// refuseSwallowedComparison handles count(5d10!>=8), where the only comparison
// belongs to a modifier.
func (p *parser) refuseSwallowedComparison(start int, purpose string) {
	if p.pointEnd != p.pos || p.pastSpaces().atComparisonOrNot() {
		return
	}
	sum := p.before(start)
	parts := finalCompare().FindStringSubmatch(sum)
	if parts == nil {
		return
	}
	err := p.fault(p.spanFrom(start), "the comparison belongs to the modifier that it touches, so nothing is compared")
	err.Unfinished = p.pastSpaces().peek() == endOfLine
	test := " " + parts[2] + " " + parts[3]
	panic(err.Offer(err.Span, parts[1]+test, "to "+purpose).Offer(err.Span, sum+test, "to keep the modifier's point too"))
}

// refuseSwappedComparison handles => and =<.
func (p *parser) refuseSwappedComparison(read syntax.Comparison) {
	if r := p.peek(); read == syntax.Equal && (r == '<' || r == '>' || r == '=') {
		both := spanOf(p.endOfBefore(1).Start, p.pos+1)
		panic(p.fault(both, "%q is no comparison", both.In(p.line)).Correct(both, strings.TrimPrefix(string(r), "=")+"="))
	}
}

// refuseNegativeDice handles -1d20, which reads as a negative number of dice.
func (p *parser) refuseNegativeDice(start int, negated syntax.Expr) {
	if negated = syntax.LeadingDice(negated); negated == nil || start > 0 && start == p.namedAt {
		return
	}
	dice := negated.Where()
	err := p.fault(spanOf(start, dice.End), "the number of dice cannot be negative")
	err.Offer(err.Span, "-("+dice.In(p.line)+")", "to negate the roll")
	if strings.EqualFold(dice.In(p.line), "d20") {
		err.Offer(err.Span, "2d20kl", "for disadvantage")
	}
	panic(err)
}

// refuseModifiers handles 2d{a, b}kh.
func (p *parser) refuseModifiers() {
	if p.nextModifier() != nil {
		panic(p.expected("no modifier").Hinting("%v", syntax.ErrModifiedResults))
	}
}
