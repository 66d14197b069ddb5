package parser

import "dicetui/internal/syntax"

// use = name [ "(" list ")" ], where arguments with a name come last
func (p *parser) use() *syntax.Name {
	start := p.pos
	name := &syntax.Name{Text: p.name()}
	if p.peek() == '(' {
		name.Arguments = p.list(func() syntax.Expr { return p.argumentOf(name) })
		name.Arguments = name.Arguments[:len(name.Arguments)-len(name.Named)]
	}
	name.Span = p.spanFrom(start)
	p.roll.Unresolved = true
	return name
}

// argumentOf = [ parameter ":" ] argument
func (p *parser) argumentOf(name *syntax.Name) syntax.Expr {
	p.skipSpaces()
	start, ahead := p.pos, p.scanner
	parameter := ahead.takeWhile(IsNamePart)
	if isLetter(p.peek()) && !p.atDice() && ahead.pastSpaces().peek() == endOfLine {
		p.pos = ahead.pos
		panic(p.expected(`":" and a value`))
	}
	if parameter == "" || !ahead.acceptAfterSpaces(":") {
		value := p.argument()
		if len(name.Named) > 0 {
			fault := p.fault(p.spanFrom(start), "an argument without a name cannot follow one with a name")
			fault.Unfinished = p.peek() == endOfLine
			panic(fault.Hinting("put it first, or name it too"))
		}
		return value
	}
	p.pos = ahead.pastSpaces().pos
	p.namedAt = p.pos
	value := p.argument()
	name.Named = append(name.Named, syntax.NamedArgument{Span: p.spanFrom(start), Name: parameter, Value: value})
	return value
}

// argument = formula, which may start as a roll or a definition does
func (p *parser) argument() syntax.Expr {
	p.skipSpaces()
	p.bonusAt, p.signAt = p.pos, p.pos
	return p.formula()
}

// name = "@" part { "." part }
func (p *parser) name() string {
	start := p.pos
	if p.peek() != '@' {
		panic(p.expected("a name such as @roll"))
	}
	if !p.skipName() {
		panic(p.expected("a name"))
	}
	return p.line[start+1 : p.pos]
}

func (s *scanner) skipName() (found bool) {
	for more := s.accept("@"); more; more = found && !s.at("..") && s.accept(".") {
		found = s.takeWhile(IsNamePart) != ""
	}
	return found
}
