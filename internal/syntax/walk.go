package syntax

import (
	"cmp"
	"reflect"
	"slices"
)

// EachChild calls visit with the place of each expression directly under expr,
// in the order that they are written. The Meaning of a resolved Name is its only
// child.
func EachChild(expr Expr, visit func(child *Expr)) { children{visit: visit}.of(expr) }

// Copy returns a node like expr whose children can be replaced. The bindings of
// a Let or a loop stay the same ones, since their uses point to them.
func Copy(expr Expr) Expr {
	node := reflect.ValueOf(expr).Elem()
	copied := reflect.New(node.Type())
	copied.Elem().Set(node)
	children{visit: func(*Expr) {}, detach: true}.of(copied.Interface().(Expr))
	return copied.Interface().(Expr)
}

// children is the one place that knows where a node keeps its children.
type children struct {
	visit  func(child *Expr)
	detach bool // give the node lists of its own
}

func (c children) of(expr Expr) {
	switch e := expr.(type) {
	case *Dice:
		c.some(&e.CountFrom, &e.SidesFrom)
		each(c, (*[]Modifier)(&e.Modifiers), func(m *Modifier) { c.some(&m.From) })
	case *ResultDice:
		c.some(&e.CountFrom)
		each(c, &e.Faces, c.visit)
	case *Group:
		each(c, &e.SubRolls, c.visit)
		each(c, (*[]Modifier)(&e.Modifiers), func(m *Modifier) { c.some(&m.From) })
	case *Parens:
		c.some(&e.Inner)
	case *Negation:
		c.some(&e.Operand)
	case *Binary:
		c.some(&e.Left, &e.Right)
	case *Call:
		each(c, &e.Arguments, c.visit)
	case *Query:
		c.some(&e.Of, &e.Operand)
	case *Check:
		c.some(&e.Left, &e.Right)
	case *If:
		c.condition(&e.Condition)
		c.some(&e.Then, &e.Else)
	case *Cases:
		c.some(&e.Subject)
		each(c, &e.Cases, func(one *Case) { c.some(&one.Against, &one.Result) })
	case *Labelled:
		c.some(&e.Formula)
		each(c, &e.Label.Parts, func(part *LabelPart) { c.some(&part.Fill) })
	case *Let:
		each(c, &e.Bindings, func(binding **Binding) { c.some(&(*binding).Value) })
		c.some(&e.Body)
	case *Repeat:
		each(c, &e.Carried, func(carry *Carry) { c.some(&carry.Start.Value) })
		each(c, &e.Bindings, func(binding **Binding) { c.some(&(*binding).Value) })
		c.condition(&e.Until)
		c.some(&e.Result)
	case *For:
		each(c, &e.Arguments, func(a *Each) { c.some(&a.Over, &a.To, &a.Body) })
	case *List:
		c.some(&e.Term)
		each(c, &e.Items, func(item *Item) { c.some(&item.Copies, &item.Value) })
	case *Sides:
		c.some(&e.Of)
	case *Draw:
		c.some(&e.Count, &e.Deck)
	case *Name:
		if e.Meaning == nil {
			each(c, &e.Arguments, c.visit)
			each(c, &e.Named, func(argument *NamedArgument) { c.some(&argument.Value) })
		}
		c.some(&e.Meaning)
	case *Advantage:
		c.some(&e.Sum)
	case *Table:
		c.some(&e.Roll)
		each(c, &e.Beside, c.visit)
	}
}

func (c children) condition(alternatives *[][]Relation) {
	each(c, alternatives, func(relations *[]Relation) {
		each(c, relations, func(r *Relation) { c.some(&r.Left, &r.Right) })
	})
}

// some visits the places that are not empty.
func (c children) some(places ...*Expr) {
	for _, place := range places {
		if *place != nil {
			c.visit(place)
		}
	}
}

func each[T any](c children, list *[]T, visit func(*T)) {
	if c.detach {
		*list = slices.Clone(*list)
	}
	for i := range *list {
		visit(&(*list)[i])
	}
}

// BindingsOf returns the bindings whose values are children of expr, in order.
func BindingsOf(expr Expr) (bindings []*Binding) {
	switch e := expr.(type) {
	case *Let:
		return e.Bindings
	case *Repeat:
		for _, carry := range e.Carried {
			bindings = append(bindings, carry.Start)
		}
		bindings = append(bindings, e.Bindings...)
	}
	return bindings
}

// Copier copies the nodes of a resolved tree, each before its children.
type Copier map[*Binding]*Binding

// Copy is Copy, but a Let or a loop gets bindings of its own, and their uses follow them.
func (c Copier) Copy(expr Expr) Expr {
	copied := Copy(expr)
	switch e := copied.(type) {
	case *Let:
		for i := range e.Bindings {
			c.renew(&e.Bindings[i])
		}
	case *Repeat:
		c.renew(&e.Rounds)
		for i := range e.Bindings {
			c.renew(&e.Bindings[i])
		}
		for i := range e.Carried {
			c.renew(&e.Carried[i].Start)
			e.Carried[i].Next = c[e.Carried[i].Next]
		}
	case *For:
		for i := range e.Arguments {
			c.renew(&e.Arguments[i].Binding)
		}
	case *Bound:
		e.Binding = cmp.Or(c[e.Binding], e.Binding)
	}
	return copied
}

func (c Copier) renew(place **Binding) {
	if binding := *place; binding != nil {
		c[binding] = new(*binding)
		*place = c[binding]
	}
}

// Rewrite returns a copy of a resolved tree, with each node passed through replace
// before its children are. The copy has bindings of its own, and shares its nodes
// as the tree does.
func Rewrite(expr Expr, replace func(Expr) Expr) Expr {
	copier, copies := Copier{}, map[Expr]Expr{}
	var rewrite func(place *Expr)
	rewrite = func(place *Expr) {
		if copies[*place] == nil {
			copied := copier.Copy(replace(*place))
			EachChild(copied, rewrite)
			copies[*place] = copied
		}
		*place = copies[*place]
	}
	rewrite(&expr)
	return expr
}

// Walk calls visit with expr and, wherever it returns true, with all that the
// value rests on. What a name stands for is visited only at its first use.
func Walk(expr Expr, visit func(Expr) bool) {
	w := walker{visit: visit}
	w.walk(expr)
}

type walker struct {
	visit func(Expr) bool
	seen  map[Expr]bool // what names stand for
}

func (w *walker) walk(expr Expr) {
	if !w.visit(expr) {
		return
	}
	switch expr := expr.(type) {
	case *Bound:
		if expr.Binding.Role != LoopNumber {
			w.once(expr.Binding.Value)
		}
	case *Name, *Let, *Repeat:
		EachChild(expr, func(child *Expr) { w.once(*child) })
	default:
		var previous Expr
		EachChild(expr, func(child *Expr) {
			if *child != previous { // the copies in a list are one node
				w.walk(*child)
			}
			previous = *child
		})
	}
}

func (w *walker) once(expr Expr) {
	if w.seen == nil {
		w.seen = map[Expr]bool{}
	}
	if !w.seen[expr] {
		w.seen[expr] = true
		w.walk(expr)
	}
}

// IsPool reports whether expr is a term of dice.
func IsPool(expr Expr) bool {
	switch expr := expr.(type) {
	case *Dice, *ResultDice:
		return true
	case *Draw:
		return IsPool(Unwrap(expr.Deck))
	}
	return Chooses(expr)
}

// IsTransparent reports whether the dice under expr are its own, for a query or
// a group to look at. To them, any other node but a pool is a plain number.
func IsTransparent(expr Expr) bool {
	switch expr.(type) {
	case *Group, *Parens, *Negation, *Binary, *Call, *Name, *Bound:
		return true
	}
	return false
}

// HidesTargets reports whether a target on the dice under expr makes no difference to
// a function that looks at expr. The modifiers of a group may go by one.
func HidesTargets(expr Expr) bool {
	group, isGroup := expr.(*Group)
	return IsTransparent(expr) && (!isGroup || len(group.Modifiers) == 0)
}

// Operands returns the children of a transparent node, and nothing for others.
func Operands(expr Expr) (operands []Expr) {
	if IsTransparent(expr) {
		EachChild(expr, func(child *Expr) { operands = append(operands, *child) })
	}
	return operands
}

// HasDice reports whether the value of expr can depend on a die.
func HasDice(expr Expr) bool { return Contains(expr, IsRolled) }

// IsRolled reports whether a node itself counts as depending on a die.
func IsRolled(expr Expr) bool {
	switch expr := expr.(type) {
	case *Repeat, *For:
		return true
	case *Bound:
		return expr.Binding.Role != OfLet
	}
	return IsPool(expr)
}

// Contains reports whether Walk reaches a node that is wanted.
func Contains(expr Expr, wanted func(Expr) bool) (found bool) {
	Walk(expr, func(node Expr) bool {
		found = found || wanted(node)
		return !found
	})
	return found
}

// Is reports whether expr is that kind of node.
func Is[Node Expr](expr Expr) bool {
	_, is := expr.(Node)
	return is
}

// Unwrap sees through parentheses, saved rolls and arguments.
func Unwrap(expr Expr) Expr {
	switch expr := expr.(type) {
	case *Parens:
		return Unwrap(expr.Inner)
	case *Name:
		return Unwrap(expr.Meaning)
	}
	return expr
}

// CheckOf returns the "vs" that a roll ends in, or nil.
func CheckOf(expr Expr) *Check {
	switch expr := expr.(type) {
	case *Check:
		return expr
	case *Let:
		return CheckOf(expr.Body)
	case *Name:
		return CheckOf(expr.Meaning)
	}
	return nil
}

// IsVersus reports whether a node is "A vs B then ...", which gives a verdict.
func IsVersus(expr Expr) bool {
	choice, isIf := expr.(*If)
	return isIf && choice.Versus
}

// SidesOf returns those of a node that is a "vs", with "then" or without, and otherwise nil.
func SidesOf(expr Expr) *Relation {
	if check, isCheck := expr.(*Check); isCheck {
		return &check.Relation
	}
	if IsVersus(expr) {
		return &expr.(*If).Condition[0][0]
	}
	return nil
}

// LeadingDice returns the dice that a minus sign before a term would touch, or nil.
func LeadingDice(term Expr) Expr {
	switch e := term.(type) {
	case *Binary:
		return LeadingDice(e.Left)
	case *List:
		return LeadingDice(e.Term)
	case *Dice, *ResultDice:
		return term
	}
	return nil
}
