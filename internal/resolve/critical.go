package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// critical returns what crit(damage) means: the damage with each term of dice
// counted twice, unless it is a penalty. All the dice are drawn, and then all again.
func (r *resolver) critical(call *syntax.Call, damage syntax.Expr) syntax.Expr {
	r.checkSize(damage)
	doubled := damage
	if !r.addAgain(&doubled, damage, arithmetic.Add, "") {
		doubled = r.doubleInPlace(call, damage)
	}
	return &syntax.Name{Span: call.Span, Text: call.Function.Name, Meaning: doubled, Origin: syntax.FromFunction}
}

// addAgain adds the dice of a sum to it: d8+4 becomes d8+4+d8. It fails if they
// are in other arithmetic than adding and subtracting.
func (r *resolver) addAgain(sum *syntax.Expr, part syntax.Expr, sign arithmetic.Operator, description string) (adds bool) {
	switch part := part.(type) {
	case *syntax.Parens:
		return r.addAgain(sum, part.Inner, sign, description)
	case *syntax.Name:
		return r.addAgain(sum, part.Meaning, sign, cmp.Or(part.Description, description))
	case *syntax.Negation:
		return r.addAgain(sum, part.Operand, opposite[sign], description)
	case *syntax.Binary:
		rightSign := part.Operator
		if sign == arithmetic.Subtract {
			rightSign = opposite[rightSign]
		}
		if opposite[rightSign] == 0 {
			break
		}
		return r.addAgain(sum, part.Left, sign, cmp.Or(part.LeftDescription, part.RightDescription, description)) &&
			r.addAgain(sum, part.Right, rightSign, cmp.Or(part.RightDescription, description))
	}
	if sign == arithmetic.Subtract || !syntax.HasDice(part) {
		return true
	}
	again := r.rolledAgain(part)
	if again != nil {
		*sum = &syntax.Binary{Span: (*sum).Where(), Operator: arithmetic.Add, Left: *sum, Right: again, RightDescription: description}
	}
	return again != nil
}

var opposite = map[arithmetic.Operator]arithmetic.Operator{arithmetic.Add: arithmetic.Subtract, arithmetic.Subtract: arithmetic.Add}

// rolledAgain returns the second roll of a term of dice, or nil for other nodes.
func (r *resolver) rolledAgain(term syntax.Expr) syntax.Expr {
	switch term := term.(type) {
	case *syntax.Dice, *syntax.ResultDice, *syntax.Query, *syntax.Draw:
		return term
	case *syntax.Group:
		if term.Modifiers.Find(syntax.Target) != nil {
			return term
		}
	case *syntax.Bound:
	default:
		return nil
	}
	if !r.shows(term, r.isMoreThanPips) {
		return &syntax.Query{Span: term.Where(), Function: query.Named("sum"), Of: term}
	}
	bound, isBound := term.(*syntax.Bound)
	if isBound && !syntax.IsPool(syntax.Unwrap(bound.Binding.Value)) {
		panic(r.fault(bound.Span, fmt.Errorf("crit cannot take the dice of @%s apart from its arithmetic", bound.Binding.Written)).
			Hinting("put crit round the dice where they are bound"))
	} else if isBound {
		return term
	}
	return nil
}

// isMoreThanPips reports whether a node makes its dice count for other than they show.
func (r *resolver) isMoreThanPips(node syntax.Expr) bool {
	switch node := node.(type) {
	case *syntax.Dice:
		return node.Modifiers.Find(syntax.Target) != nil
	case *syntax.Group:
		return node.Modifiers.Find(syntax.Target) != nil
	case *syntax.Binary:
		if node.Operator == arithmetic.Subtract {
			return r.shows(node.Right, syntax.IsPool)
		}
		return node.Operator != arithmetic.Add && r.shows(node, syntax.IsPool)
	}
	return (syntax.Is[*syntax.Negation](node) || syntax.Is[*syntax.Call](node)) && r.shows(node, syntax.IsPool)
}

// doubleInPlace makes floor((2d6+4)/2) into floor(((2d6+2d6)+4)/2). A let draws
// the first rolls, if there are several.
func (r *resolver) doubleInPlace(call *syntax.Call, damage syntax.Expr) syntax.Expr {
	let := &syntax.Let{Span: call.Span}
	var firsts []*syntax.Expr
	var double func(place *syntax.Expr, isPenalty bool)
	double = func(place *syntax.Expr, isPenalty bool) {
		term := *place
		r.spend(call, 1)
		var again syntax.Expr
		if !isPenalty {
			again = r.rolledAgain(term)
		}
		switch {
		case again == nil && syntax.IsTransparent(term):
			*place = syntax.Copy(term)
			syntax.EachChild(*place, func(child *syntax.Expr) { double(child, isPenalty != subtracts(*place, child)) })
		case isPenalty || !syntax.HasDice(term):
		case again != nil:
			twice := &syntax.Binary{Span: call.Span, Operator: arithmetic.Add, Left: term, Right: again}
			*place, firsts = &syntax.Parens{Span: call.Span, Inner: twice}, append(firsts, &twice.Left)
		default:
			*place = syntax.Copy(term)
			for _, result := range resultsOf(*place) {
				*result = r.critical(call, *result)
			}
		}
	}
	double(&damage, false)
	if len(firsts) < 2 {
		return damage
	}
	for _, first := range firsts {
		binding := r.bind(let, "damage", *first)
		*first = &syntax.Bound{Span: call.Span, Binding: binding}
	}
	r.unbind(let)
	let.Body = damage
	return let
}

func subtracts(parent syntax.Expr, child *syntax.Expr) bool {
	sum, isSum := parent.(*syntax.Binary)
	return isSum && sum.Operator == arithmetic.Subtract && child == &sum.Right || syntax.Is[*syntax.Negation](parent)
}

// resultsOf returns the places of what a node may give as its own result.
func resultsOf(expr syntax.Expr) (results []*syntax.Expr) {
	switch expr := expr.(type) {
	case *syntax.Let:
		results = append(results, &expr.Body)
	case *syntax.Repeat:
		results = append(results, &expr.Result)
	case *syntax.For:
		for i := range expr.Arguments {
			results = append(results, &expr.Arguments[i].Body)
		}
	case *syntax.Labelled:
		results = append(results, &expr.Formula)
	case *syntax.If:
		results = append(results, &expr.Then, &expr.Else)
	case *syntax.Cases:
		for i := range expr.Cases {
			results = append(results, &expr.Cases[i].Result)
		}
	}
	return slices.DeleteFunc(results, func(result *syntax.Expr) bool { return *result == nil })
}
