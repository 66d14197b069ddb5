package parser

import (
	"dicetui/internal/query"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

var arityOfQuery = map[query.Takes]arity{query.Nothing: {1, 1}, query.OptionalRank: {1, 2}, query.OptionalLength: {1, 2}, query.OptionalSides: {1, 2}, query.RequiredRank: {2, 2}, query.OtherDice: {2, 2}}

// BetweenRolls gives the function that people may mean by one that ranks dice.
var BetweenRolls = map[string]string{"highest": "max", "lowest": "min"}

// query = function "(" ( tested | list ) ")"
func (p *parser) query(start int, function *query.Function) *syntax.Query {
	looks := &syntax.Query{Function: function}
	p.roll.Unresolved = true
	if function.TakesTest() {
		p.tested(looks)
	} else {
		arguments := p.arguments(start, function.Name, arityOfQuery[function.Takes])
		looks.Of = arguments[0]
		if len(arguments) > 1 {
			looks.Operand = arguments[1]
		}
	}
	looks.Span = p.spanFrom(start)
	return looks
}

// tested = sum [ comparison sum | "=" word ]
func (p *parser) tested(looks *syntax.Query) {
	outer, name, isRequired := p.open(), looks.Function.Name, looks.Function.Takes == query.RequiredTest
	looks.Of = p.comparedSum()
	p.refuseSwallowedComparison(looks.Of.Where().Start, name+" those dice")
	p.skipSpaces()
	switch looks.Comparison = p.comparison(); {
	case isRequired && looks.Comparison == 0:
		panic(p.expected("a comparison").Hinting("say which dice to keep, as in keep(6d10 < 5), or keep the highest with kh, as in 4d6kh3"))
	case isRequired && p.atWord():
		panic(p.expected("a number to compare with").Hinting("to look for a word, use count"))
	case looks.Comparison == 0:
		p.close(outer, ")", `a comparison or ")"`)
		return
	case looks.Comparison == syntax.Equal && !isRequired && p.wordAhead() != "":
		looks.Word = text.Fold(p.wordAhead())
		p.pos += len(p.wordAhead())
	default:
		p.refuseZeros()
		looks.Operand = p.comparedSum()
	}
	p.close(outer, ")", endOfParens)
}
