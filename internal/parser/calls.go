package parser

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// call = function "(" list ")" | forCall | query | draw | sides
func (p *parser) call() syntax.Expr {
	start := p.pos
	name := strings.ToLower(p.takeWhile(IsNamePart))
	if !isFunction(name) {
		panic(p.unknownWord(start))
	}
	p.skipSpaces()
	if p.peek() != '(' {
		panic(p.offerForLooseWord(p.expected(`"(" after `+name), start))
	}
	function := arithmetic.FunctionNamed(name)
	if name == syntax.Critical.Name {
		function, p.roll.Unresolved = syntax.Critical, true
	}
	switch {
	case name == "draw":
		return p.draw(start)
	case name == "sides":
		return p.sides(start)
	case name == "sum" && p.atFor(), name == "max", name == "min":
		return p.forCall(start, function)
	case function == nil:
		return p.query(start, query.Named(name))
	}
	arguments := p.arguments(start, name, arity{function.Least, function.Most})
	return &syntax.Call{Span: p.spanFrom(start), Function: function, Arguments: arguments}
}

func (p *parser) arguments(start int, function string, takes arity) []syntax.Expr {
	arguments := p.list(p.formula)
	p.checkArity(start, function, takes, len(arguments))
	return arguments
}

// arity is how many arguments a function takes.
type arity struct{ least, most int }

func isFunction(name string) bool {
	return query.Named(name) != nil || arithmetic.FunctionNamed(name) != nil || slices.Contains(otherFunctions, name)
}

// otherFunctions have rules of their own.
var otherFunctions = []string{syntax.Critical.Name, "draw", "sides"}

func (p *parser) checkArity(start int, name string, takes arity, given int) {
	if takes.least <= given && given <= takes.most {
		return
	}
	wanted := text.Count(takes.least, "argument")
	if takes.most == math.MaxInt {
		wanted += " or more"
	} else if takes.most > takes.least {
		wanted += " or " + strconv.Itoa(takes.most)
	}
	fault := p.fault(p.spanFrom(start), "%s takes %s, not %d", name, wanted, given)
	if function := BetweenRolls[name]; function != "" && given > takes.most {
		fault.Offer(fault.Span, function+p.line[start+len(name):p.pos], "to choose between the rolls")
	}
	panic(fault)
}

// list = item { "," item }, in parentheses
func (p *parser) list(item func() syntax.Expr) []syntax.Expr {
	outer := p.open()
	items := append(make([]syntax.Expr, 0, 4), item())
	for p.acceptAfterSpaces(",") {
		p.refuseThousands()
		items = append(items, item())
	}
	p.close(outer, ")", `an operator, "," or ")"`)
	return items
}

// sides = "sides(" formula ")"
func (p *parser) sides(start int) *syntax.Sides {
	arguments := p.arguments(start, "sides", arity{1, 1})
	p.roll.Unresolved = true
	return &syntax.Sides{Span: p.spanFrom(start), Of: arguments[0]}
}
