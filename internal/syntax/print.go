package syntax

import (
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

func (e *Draw) String() string      { return notation(e) }
func (e *Sides) String() string     { return notation(e) }
func (e *List) String() string      { return notation(e) }
func (e *Name) String() string      { return notation(e) }
func (e *Advantage) String() string { return notation(e) }
func (e *Bound) String() string     { return notation(e) }
func (e *Total) String() string     { return notation(e) }
func (e *Invalid) String() string   { return notation(e) }
func (e *Table) String() string     { return notation(e) }
func (e *Reference) String() string { return notation(e) }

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
		return name.Meaning != nil && !name.IsDefined()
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
		p.write(Digits(e.Value))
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
		if LeadingDice(e.Operand) != nil {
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
		p.forCall(e)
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
			p.write(Digits(*e.Value))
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

// isAtom reports whether expr reads the same wherever it is put.
func isAtom(expr Expr) bool {
	switch expr := expr.(type) {
	case *Number, *Parens, *Call, *Query, *For, *Draw, *Bound, *Table, *Name:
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

// Digits returns a number as the notation writes it.
func Digits(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
