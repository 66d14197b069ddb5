package parser

import (
	"dicetui/internal/query"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

var arityOfQuery = map[query.Takes]arity{query.Nothing: {1, 1}, query.OptionalRank: {1, 2}, query.OptionalSides: {1, 2}, query.RequiredRank: {2, 2}, query.OtherDice: {2, 2}}

// BetweenRolls gives the function that people may mean by one that ranks dice.
var BetweenRolls = map[string]string{"highest": "max", "lowest": "min"}

// query = "count(" sum [ comparison sum | "=" word ] ")" | question "(" list ")"
func (p *parser) query(start int, function *query.Function) *syntax.Query {
	query := &syntax.Query{Function: function}
	p.roll.Unresolved = true
	if query.TakesTest() {
		p.counted(query)
	} else {
		arguments := p.arguments(start, function.Name, arityOfQuery[function.Takes])
		query.Of = arguments[0]
		if len(arguments) > 1 {
			query.Operand = arguments[1]
		}
	}
	query.Span = p.spanFrom(start)
	return query
}

func (p *parser) counted(query *syntax.Query) {
	outer := p.open()
	query.Of = p.comparedSum()
	p.refuseSwallowedComparison(query.Of.Where().Start, "count those dice")
	p.skipSpaces()
	query.Comparison = p.comparison()
	if word := p.wordAhead(); word != "" && query.Comparison == syntax.Equal {
		query.Word = text.Fold(word)
		p.pos += len(word)
	} else if query.Comparison != 0 {
		p.refuseZeros()
		query.Operand = p.comparedSum()
	}
	p.close(outer, ")", `a comparison or ")"`)
}

// chosen = "keep(" sum comparison sum ")" | chooser "(" list ")"
func (p *parser) chosen(start int, chooser *query.Chooser) *syntax.Chosen {
	chosen := &syntax.Chosen{Chooser: chooser}
	if chooser.Takes == query.RequiredTest {
		outer := p.open()
		chosen.Of = p.comparedSum()
		p.refuseSwallowedComparison(chosen.Of.Where().Start, "keep those dice")
		p.skipSpaces()
		if chosen.Comparison = p.comparison(); chosen.Comparison == 0 {
			panic(p.expected("a comparison").Hinting("say which dice to keep, as in keep(6d10 < 5), or keep the highest with kh, as in 4d6kh3"))
		}
		if p.refuseZeros(); p.atWord() {
			panic(p.expected("a number to compare with").Hinting("to look for a word, use count"))
		}
		chosen.Operand = p.comparedSum()
		p.close(outer, ")", endOfParens)
	} else {
		arguments := p.arguments(start, chooser.Name, arityOfQuery[chooser.Takes])
		chosen.Of = arguments[0]
		if len(arguments) > 1 {
			chosen.Operand = arguments[1]
		}
	}
	chosen.Span = p.spanFrom(start)
	p.roll.Unresolved = true
	return chosen
}
