package syntax

import (
	"math"
	"strings"
)

func (p *printer) check(check Relation) {
	if left := p.meaningOf(check.Left); IsSum(left) {
		check.Left = left
	}
	p.expr(check.Left)
	p.write(" ", check.Comparison.AsCheck())
	p.expr(check.Right)
}

func (p *printer) choice(choice *If) {
	if choice.Versus {
		p.check(choice.Condition[0][0])
	} else {
		p.write("if ")
		p.condition(choice.Condition)
	}
	p.write(" then ")
	p.expr(choice.Then)
	if choice.Else != nil {
		p.write(" else ")
		p.expr(choice.Else)
	}
}

func (p *printer) condition(alternatives [][]Relation) {
	for i, relations := range alternatives {
		p.separate(i, " or ")
		for j, relation := range relations {
			p.separate(j, " and ")
			p.expr(relation.Left)
			p.write(" ", relation.Comparison.String(), " ")
			p.expr(relation.Right)
		}
	}
}

func (p *printer) cases(cases *Cases) {
	p.expr(cases.Subject)
	p.write(" {")
	for i, c := range cases.Cases {
		p.separate(i, ", ")
		if c.Against != nil {
			p.write(c.Comparison.String())
			p.expr(c.Against)
		} else {
			p.write(c.String())
		}
		p.write(": ")
		p.expr(c.Result)
	}
	p.write("}")
}

func (r Range) String() string {
	switch openBelow, openAbove := math.IsInf(r.Low, -1), math.IsInf(r.High, 1); {
	case openBelow && openAbove:
		return "else"
	case openBelow:
		return Digits(r.High) + "-"
	case openAbove:
		return Digits(r.Low) + "+"
	case r.Low == r.High:
		return Digits(r.Low)
	}
	return Digits(r.Low) + ".." + Digits(r.High)
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `{`, `\{`)

func (p *printer) labelled(result *Labelled) {
	if result.Formula != nil {
		p.expr(result.Formula)
		p.write(" ")
	}
	p.write(`"`)
	for _, part := range result.Label.Parts {
		p.write(escapes.Replace(part.Text))
		if part.Fill != nil {
			p.list("{", []Expr{part.Fill}, "}")
		}
	}
	p.write(`"`)
}
