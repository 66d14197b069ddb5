package resolve

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file handles what comes after a verdict, as in @pbta+2 and @savage(8) vs 6. As
// a whole roll that is refused, and in a larger formula it gets a warning. A name in
// parentheses is plainly its total.

// frequency is how often a roll has a verdict.
type frequency uint8

const (
	never frequency = iota
	sometimes
	always
)

func verdictsOf(roll syntax.Expr) frequency {
	least, most := always, never
	seen := map[syntax.Expr]bool{}
	for todo := []syntax.Expr{roll}; len(todo) > 0; todo = todo[1:] {
		expr := syntax.Unwrap(todo[0])
		switch results := resultsOf(expr); {
		case syntax.Is[*syntax.Labelled](expr), syntax.Is[*syntax.Table](expr), syntax.IsVersus(expr):
			most = always
		case results == nil:
			least = never
		case !seen[expr]:
			seen[expr] = true
			for _, result := range results {
				todo = append(todo, *result)
			}
		}
	}
	if least != most {
		return sometimes
	}
	return most
}

// judged returns a term that is a name with a verdict at least so often, or nil. A
// definition need not expect the verdict of an argument.
func judged(term syntax.Expr, often frequency) *syntax.Name {
	if name, isName := term.(*syntax.Name); isName && name.IsDefined() && verdictsOf(name) >= often {
		return name
	}
	return nil
}

// isMoreThanABonus is true where two attacks are added up, or a bound name keeps count.
func isMoreThanABonus(term syntax.Expr) bool {
	return syntax.Contains(term, func(node syntax.Expr) bool {
		return syntax.Is[*syntax.Bound](node) || (syntax.Is[*syntax.Name](node) || syntax.Is[*syntax.Parens](node)) && verdictsOf(node) != never
	})
}

// addedToVerdict warns of one addition. It is fine to keep count, as in @hp - @attack.
func addedToVerdict(sum *syntax.Binary) string {
	name, added := judged(sum.Left, sometimes), sum.Right
	if earlier, isChain := sum.Left.(*syntax.Binary); isChain && earlier.Operator == arithmetic.Add {
		name = judged(earlier.Right, sometimes)
	}
	if name == nil && sum.Operator == arithmetic.Add {
		name, added = judged(sum.Right, sometimes), sum.Left
	}
	if name == nil || opposite[sum.Operator] == 0 || isMoreThanABonus(added) || syntax.Contains(added, isArgument) {
		return ""
	}
	argument := "an argument"
	if slices.Contains(name.Takes, bonusKey) {
		argument = "the argument bonus: " + strings.TrimPrefix(string(sum.Operator), "+") + spelled(added)
	}
	return fmt.Sprintf("%c%s comes after the verdict of %s, and drops it; give it %s, or write (%[3]s) for the total", sum.Operator, spelled(added), spelled(name), argument)
}

func checkedVerdict(check syntax.Relation) string {
	name := judged(check.Left, always)
	if name == nil {
		return ""
	}
	warning := fmt.Sprintf("%s has a verdict of its own, and vs tests only its total; ", spelled(name))
	if i := slices.IndexFunc(name.Takes, targetKeys.has); i >= 0 {
		warning += fmt.Sprintf("give it the argument %s: %s, or ", name.Takes[i], spelled(check.Right))
	}
	return warning + "write (" + spelled(name) + ") for the total"
}

var targetKeys = keys(strings.Split(syntax.TargetNames, "|"))

// refuseLostVerdict checks a whole roll, as it was written and as it is resolved.
func (r *resolver) refuseLostVerdict(written syntax.Roll, resolved syntax.Expr, names scope) {
	if written.Counter != nil {
		return
	}
	switch whole := resolved.(type) {
	case *syntax.Binary:
		terms, place := termsRoundVerdict(whole)
		if place < 0 {
			return
		}
		fault := r.placed(r.addedAfter(r.callAt(written.Expr, terms[place], names), terms, place))
		if !slices.ContainsFunc(terms, isArgument) { // which may turn out to be more than a bonus
			panic(fault)
		}
		r.refuseUse(fault)
	case *syntax.Check:
		if name := judged(whole.Left, always); name != nil {
			panic(r.placed(r.checkedAfter(r.callAt(written.Expr, name, names), whole)))
		}
	}
}

// termsRoundVerdict returns the terms of a sum, and the place of the only one that is
// more than a bonus, if that is added and has a verdict to lose.
func termsRoundVerdict(sum *syntax.Binary) (terms []syntax.Expr, place int) {
	signs, rest := []arithmetic.Operator{}, syntax.Expr(sum)
	for more := true; more && opposite[sum.Operator] != 0; sum, more = rest.(*syntax.Binary) {
		terms, signs, rest = append(terms, sum.Right), append(signs, sum.Operator), sum.Left
	}
	terms, signs = append(terms, rest), append(signs, arithmetic.Add)
	slices.Reverse(terms)
	slices.Reverse(signs)
	place = slices.IndexFunc(terms, isMoreThanABonus)
	if place < 0 || signs[place] != arithmetic.Add || judged(terms[place], sometimes) == nil || slices.ContainsFunc(terms[place+1:], isMoreThanABonus) {
		return nil, -1
	}
	return terms, place
}

// writtenCall is a use of a definition, in the text that is being resolved.
type writtenCall struct {
	*syntax.Name
	text       string
	parameters keys
	takes      keys // the named arguments that it could still be given
	names      scope
}

func (r *resolver) callAt(written, resolved syntax.Expr, names scope) writtenCall {
	call := writtenCall{text: r.text(), takes: resolved.(*syntax.Name).Takes, names: names}
	syntax.Walk(written, func(node syntax.Expr) bool {
		if name, isName := node.(*syntax.Name); isName && name.Span == resolved.Where() {
			call.Name = name
		}
		return call.Name == nil
	})
	call.parameters = r.find(call.Name, names).parameterKeys()
	return call
}

// given returns the argument that the call has for a parameter, or nil.
func (c writtenCall) given(key string) syntax.Expr {
	if place := slices.Index(c.parameters, key); 0 <= place && place < len(c.Arguments) {
		return c.Arguments[place]
	}
	return named(c.Named).find(key)
}

// with spells the call with one more argument.
func (c writtenCall) with(key, value string) string {
	if open, hasArguments := strings.CutSuffix(c.In(c.text), ")"); hasArguments {
		return open + ", " + key + ": " + value + ")"
	}
	return c.In(c.text) + "(" + key + ": " + value + ")"
}

// adding spells the call with an amount, which has its sign, added to an argument.
func (c writtenCall) adding(key, amount string) (call string, takesIt bool) {
	if given := c.given(key); given != nil {
		return c.text[c.Start:given.Where().End] + amount + c.text[given.Where().End:c.End], syntax.IsSum(given)
	}
	return c.with(key, strings.TrimPrefix(amount, "+")), c.takes.has(key)
}

// cutOperator parts the text between two terms into its remarks and its sign.
func cutOperator(between string) (remarks, sign string) {
	between = strings.TrimRightFunc(between, unicode.IsSpace)
	last, size := utf8.DecodeLastRuneInString(between)
	sign = "+"
	if unicode.IsLetter(last) {
		size = len("plus")
	} else if last != '+' {
		sign = "-"
	}
	return strings.TrimRightFunc(between[:max(len(between)-size, 0)], unicode.IsSpace), sign
}

func (r *resolver) addedAfter(call writtenCall, terms []syntax.Expr, place int) *parser.Error {
	whole := syntax.Span{Start: terms[0].Where().Start, End: terms[len(terms)-1].Where().End}
	amount, remarks := "", ""
	if place > 0 {
		before, _ := cutOperator(call.text[whole.Start:call.Start])
		amount = "+" + before
	}
	if place+1 < len(terms) {
		sign, next := "", terms[place+1].Where().Start
		remarks, sign = cutOperator(call.text[call.End:next])
		if sign == "-" && amount == "" && strings.Contains(strings.ReplaceAll(call.text[next:whole.End], "d%", ""), "%") {
			sign = "+0-" // -5%3 alone is the remainder of -5
		}
		amount += sign + call.text[next:whole.End]
	}
	amount = strings.Replace(amount, "+-", "-", 1)
	fault := r.inText(whole, fmt.Errorf("%s would come after the verdict of @%s, and drop it", text.Shorten(amount, 24), call.Text))
	// "plus 2d6 fire" may be damage, and +10 to a d100 may be meant for the skill.
	isPlainBonus := !slices.ContainsFunc(terms, func(term syntax.Expr) bool {
		return r.contains(term, func(node syntax.Expr) bool {
			dice, isDice := node.(*syntax.Dice)
			return isDice && (dice.Shape.Highest() == 100 || term != terms[place] && r.roll.Descriptions != nil && strings.Contains(call.text, " plus "))
		})
	})
	for _, way := range [][2]string{{"skill", "to add to the skill"}, {bonusKey, "for a bonus"}, {"extra", "for more damage"}} {
		if spelling, takesIt := call.adding(way[0], amount); takesIt {
			if way[0] == bonusKey && isPlainBonus && r.bonusOnlyAdds(call) {
				fault.Fixes = nil
				return fault.Correct(whole, spelling+remarks)
			}
			fault.Offer(whole, spelling+remarks, way[1])
		}
	}
	return fault.Offer(call.Span, "("+call.In(call.text)+")", "for the total alone")
}

// bonusOnlyAdds reports whether a call has the total with a bonus that it has when
// that is added afterwards: the bonus goes to what is tested, which only gets a label.
func (r *resolver) bonusOnlyAdds(call writtenCall) bool {
	if call.parameters.has(bonusKey) {
		return false
	}
	probe := *call.Name
	probe.Named = append(named(call.Named).where(keys{bonusKey}.lacks), syntax.NamedArgument{Name: bonusKey, Value: &syntax.Number{Value: 1}})
	meaning := syntax.Unwrap(r.call(&probe, call.names)[0].Expr)
	for _, result := range resultsOf(meaning) {
		if label, isLabelled := (*result).(*syntax.Labelled); !isLabelled || label.Formula != nil {
			return false
		}
	}
	subject := tested(&meaning)
	if subject == nil || syntax.Is[*syntax.If](meaning) {
		return false
	}
	sum, isSum := (*subject).(*syntax.Binary)
	return isSum && sum.Operator == arithmetic.Add && isArgument(sum.Right) && sum.Right.(*syntax.Name).Text == bonusKey
}

func (r *resolver) checkedAfter(call writtenCall, check *syntax.Check) *parser.Error {
	whole := syntax.Span{Start: call.Start, End: check.Right.Where().End}
	fault := r.inText(whole, fmt.Errorf("@%s has a verdict of its own, and vs would test only its total", call.Text))
	target, between := check.Right.Where().In(call.text), call.text[call.End:check.Right.Where().Start]
	remarks := between[:beforeVersus().FindStringIndex(between)[0]]
	if verdictsOf(check.Right) != never {
		fault.Offer(whole, call.In(call.text)+remarks+"; "+target, "to compare the verdicts")
	} else if check.Comparison == syntax.AtLeast {
		for _, key := range targetKeys {
			if call.takes.has(key) {
				fault.Offer(whole, call.with(key, target)+remarks, "")
			}
		}
	}
	return fault.Offer(call.Span, "("+call.In(call.text)+")", "to test the total")
}

var beforeVersus = text.Pattern(`(?i)\s*(vs[^\]]*|dc\s*[<>=≤≥]*\s*|)$`)
