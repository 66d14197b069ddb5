package parser

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A tree prints as notation that means the same, with what its names stand for
// put in their place.

func (l Line) String() string {
	rolls := make([]string, len(l.Rolls))
	for i, roll := range l.Rolls {
		rolls[i] = roll.String()
	}
	if l.SaveAs != "" {
		return l.Signature() + " = " + strings.Join(rolls, "; ")
	}
	return strings.Join(rolls, "; ")
}

func (r Roll) String() string { return r.Print(Printing{Limit: longestPrint}) }

// longestPrint stops a tree that shares its nodes from printing without end.
const longestPrint = 1 << 20

// Printing is how to print a tree.
type Printing struct {
	Limit         int  // printing stops soon after this many bytes
	LibraryByName bool // the library's definitions are not put in place
	AsTyped       bool // only arguments are
}

// Print returns the roll as notation.
func (r Roll) Print(printing Printing) string {
	p := printer{Printing: printing}
	if r.Times > 1 {
		p.write(strconv.Itoa(r.Times), "x ")
	}
	p.whole(r.Expr)
	for _, description := range r.Descriptions {
		switch {
		case !strings.Contains(description, "]"):
			p.write(" [", description, "]")
		case !strings.Contains(description, "*/"):
			p.write(" /* ", description, " */")
		default:
			p.write(" # ", description)
		}
	}
	return p.String()
}

func (e *Number) String() string     { return notation(e) }
func (e *Dice) String() string       { return notation(e) }
func (e *ResultDice) String() string { return notation(e) }
func (e *Group) String() string      { return notation(e) }
func (e *Parens) String() string     { return notation(e) }
func (e *Negation) String() string   { return notation(e) }
func (e *Binary) String() string     { return notation(e) }
func (e *Call) String() string       { return notation(e) }
func (e *Query) String() string      { return notation(e) }
func (e *Check) String() string      { return notation(e) }
func (e *If) String() string         { return notation(e) }
func (e *Cases) String() string      { return notation(e) }
func (e *Labelled) String() string   { return notation(e) }
func (e *Let) String() string        { return notation(e) }
func (e *Repeat) String() string     { return notation(e) }
func (e *For) String() string        { return notation(e) }
func (e *Chosen) String() string     { return notation(e) }
func (e *Draw) String() string       { return notation(e) }
func (e *Sides) String() string      { return notation(e) }
func (e *List) String() string       { return notation(e) }
func (e *Name) String() string       { return notation(e) }
func (e *Advantage) String() string  { return notation(e) }
func (e *Bound) String() string      { return notation(e) }
func (e *Total) String() string      { return notation(e) }
func (e *Invalid) String() string    { return notation(e) }
func (e *Table) String() string      { return notation(e) }
func (e *Reference) String() string  { return notation(e) }

// Suffix returns " adv" or " dis".
func (e *Advantage) Suffix() string {
	if e.Keep == KeepLowest {
		return " dis"
	}
	return " adv"
}

func notation(expr Expr) string { return Roll{Expr: expr}.String() }

type printer struct {
	Printing
	strings.Builder
	isLookedAt bool // the dice are those of a function that ignores their targets
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
}

// whole prints an expression that needs no parentheses round it.
func (p *printer) whole(expr Expr) { p.expr(p.meaningOf(expr)) }

func (p *printer) meaningOf(expr Expr) Expr {
	if name, isName := expr.(*Name); isName && p.expands(name) {
		return p.meaningOf(name.Meaning)
	}
	return expr
}

func (p *printer) expands(name *Name) bool {
	if p.AsTyped {
		return name.Meaning != nil && name.Origin == FromArgument
	}
	return name.Meaning != nil && (name.Origin != FromLibrary || !p.LibraryByName)
}

func (p *printer) expr(expr Expr) {
	if p.Len() > p.Limit {
		return
	}
	isLookedAt := p.isLookedAt
	p.isLookedAt = isLookedAt && HidesTargets(expr)
	defer func() { p.isLookedAt = isLookedAt }()
	switch e := expr.(type) {
	case *Number:
		p.write(literal(e.Value))
	case *Dice:
		p.dice(e, isLookedAt)
	case *ResultDice:
		p.count(e.Count, e.CountFrom)
		p.write("d")
		p.braces(e.Faces, false)
	case *Group:
		p.braces(e.SubRolls, e.IsList)
		p.modifiers(e.Modifiers)
	case *Parens:
		p.list("(", []Expr{e.Inner}, ")")
	case *Negation:
		if leadingDice(e.Operand) != nil {
			p.list("-(", []Expr{e.Operand}, ")")
		} else {
			p.list("-", []Expr{e.Operand}, "")
		}
	case *Binary:
		p.expr(e.Left)
		p.write(string(e.Operator))
		p.expr(e.Right)
	case *Call:
		p.list(e.Function.Name+"(", e.Arguments, ")")
	case *Query:
		p.query(e)
	case *Check:
		p.check(e.Relation)
	case *If:
		p.choice(e)
	case *Cases:
		p.cases(e)
	case *Labelled:
		p.labelled(e)
	case *Let:
		p.bindings("let ", e.Bindings, " in ")
		p.expr(e.Body)
	case *Repeat:
		p.loop(e)
	case *For:
		p.gathering(e)
	case *Chosen:
		p.chosen(e)
	case *Draw:
		p.list("draw(", []Expr{e.Count, e.Deck}, ")")
		if e.Sort != nil {
			p.write(e.Sort.String())
		}
	case *Sides:
		p.list("sides(", []Expr{e.Of}, ")")
	case *List:
		p.unwritten(e)
	case *Name:
		p.name(e)
	case *Advantage:
		p.expr(e.Sum)
		p.write(e.Suffix())
	case *Bound:
		p.write("@", e.Binding.Name)
	case *Total:
		if e.Varies || e.Value == nil {
			p.write("@", e.Name)
		} else {
			p.write(literal(*e.Value))
		}
	case *Invalid:
		p.expr(e.Term)
	case *Table:
		p.list("@"+e.Name+"(", []Expr{e.Roll}, ")")
	case *Reference:
		p.write(e.Written)
	}
}

func (p *printer) list(opener string, items []Expr, closer string) {
	p.write(opener)
	for i, item := range items {
		p.separate(i, ", ")
		p.expr(item)
	}
	p.write(closer)
}

// separate writes a separator before each item but the first.
func (p *printer) separate(item int, separator string) {
	if item > 0 {
		p.write(separator)
	}
}

func (p *printer) name(name *Name) {
	switch {
	case !p.expands(name):
		p.write("@", name.Text)
		p.arguments(name)
		p.write(name.Advantage)
	case CheckOf(name) != nil, name.Origin != FromSavedRoll && isAtom(p.meaningOf(name)):
		p.whole(name)
	default:
		p.list("(", []Expr{p.meaningOf(name)}, ")")
	}
}

// isAtom reports whether expr reads the same wherever it is put.
func isAtom(expr Expr) bool {
	switch expr := expr.(type) {
	case *Number, *Parens, *Call, *Query, *For, *Chosen, *Draw, *Bound, *Table, *Name:
		return true
	case *Total:
		return expr.Varies || expr.Value == nil || *expr.Value >= 0
	}
	return false
}

// IsSum reports whether expr can stand before "vs" without parentheses.
func IsSum(expr Expr) bool {
	switch expr.(type) {
	case *Check, *If, *Cases, *Labelled, *Let, *Repeat:
		return false
	}
	return true
}

func (p *printer) count(count int, from Expr) {
	if from != nil {
		p.expr(from)
	} else {
		p.write(strconv.Itoa(count))
	}
}

func (p *printer) dice(dice *Dice, isLookedAt bool) {
	p.count(dice.Count, dice.CountFrom)
	if dice.SidesFrom != nil {
		p.write("d")
		p.expr(dice.SidesFrom)
	} else {
		p.write(dice.Shape.String())
	}
	modifiers := dice.Modifiers
	if isLookedAt {
		modifiers = slices.DeleteFunc(slices.Clone(modifiers), func(m Modifier) bool { return m.Kind.counts() })
	}
	p.modifiers(modifiers)
}

// lookedAt prints the sum that a function looks at. A name may have brought a target
// into it, which could not be typed there.
func (p *printer) lookedAt(sum Expr) {
	p.isLookedAt = true
	p.expr(sum)
	p.isLookedAt = false
}

// modifiers puts the target first, where no other modifier can claim its point.
func (p *printer) modifiers(modifiers Modifiers) {
	for _, first := range []bool{true, false} {
		for i, modifier := range modifiers {
			if modifier.Kind.counts() != first {
				continue
			}
			// "rr" is one reroll, so one without a point is spelled that way before another.
			if i > 0 && modifiers[i-1].String() == "r" && modifier.Kind == Reroll {
				p.write("r")
			}
			p.write(modifier.String())
		}
	}
}

func (m Modifier) String() string {
	syntax := m.syntax()
	switch _, isParens := m.From.(*Parens); {
	case isParens:
		return syntax.spelling + m.Point.Comparison.String() + m.From.String()
	case m.From != nil:
		return syntax.spelling + m.Point.Comparison.String() + "(" + m.From.String() + ")"
	case syntax.argument == bound || syntax.argument == optionalCount:
		return syntax.spelling + literal(m.N)
	}
	return syntax.spelling + m.Point.String()
}

func (c Compare) String() string {
	if !c.IsSet() {
		return ""
	}
	return c.Comparison.String() + literal(c.Value)
}

// AsCheck returns the compare point as a test of the total, such as "vs 15".
func (c Compare) AsCheck() string { return c.Comparison.AsCheck() + literal(c.Value) }

// AsCheck returns what stands before a target: "vs ", or such as "vs <=".
func (c Comparison) AsCheck() string { return "vs " + strings.TrimPrefix(c.String(), ">=") }

func literal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func (p *printer) query(query *Query) {
	p.write(query.Function.Name, "(")
	if query.TakesTest() && query.Comparison == 0 && !isAtom(query.Of) {
		p.lookedAt(&Parens{Inner: query.Of}) // or the point of a modifier would look like a slip
	} else {
		p.lookedAt(query.Of)
	}
	if query.Comparison != 0 {
		p.write(" ", query.Comparison.String(), " ", query.Word)
	} else if query.Operand != nil {
		p.write(", ")
	}
	p.expr(query.Operand)
	p.write(")")
}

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
		return literal(r.High) + "-"
	case openAbove:
		return literal(r.Low) + "+"
	case r.Low == r.High:
		return literal(r.Low)
	}
	return literal(r.Low) + ".." + literal(r.High)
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

func (p *printer) bindings(opener string, bindings []*Binding, closer string) {
	p.write(opener)
	for i, binding := range bindings {
		p.separate(i, ", ")
		p.write("@", binding.Name, " = ")
		p.expr(binding.Value)
	}
	p.write(closer)
}
