package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/query"
)

// critical returns what crit(damage) means: the damage with each term of dice
// counted twice, unless it is a penalty. All the dice are drawn, and then all again.
func (r *resolver) critical(call *parser.Call, damage parser.Expr) parser.Expr {
	r.checkSize(damage)
	doubled := damage
	if !r.addAgain(&doubled, damage, arithmetic.Add, "") {
		doubled = r.doubleInPlace(call, damage)
	}
	// Like an argument, it is shown in parentheses only where it needs them.
	return &parser.Name{Span: call.Span, Meaning: doubled, Origin: parser.FromArgument}
}

// addAgain adds the dice of a sum to it: d8+4 becomes d8+4+d8. It fails if they
// are in other arithmetic than adding and subtracting.
func (r *resolver) addAgain(sum *parser.Expr, part parser.Expr, sign arithmetic.Operator, description string) (adds bool) {
	switch part := part.(type) {
	case *parser.Parens:
		return r.addAgain(sum, part.Inner, sign, description)
	case *parser.Name:
		return r.addAgain(sum, part.Meaning, sign, cmp.Or(part.Description, description))
	case *parser.Negation:
		return r.addAgain(sum, part.Operand, opposite[sign], description)
	case *parser.Binary:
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
	if sign == arithmetic.Subtract || !parser.HasDice(part) {
		return true
	}
	again := r.rolledAgain(part)
	if again != nil {
		*sum = &parser.Binary{Span: (*sum).Where(), Operator: arithmetic.Add, Left: *sum, Right: again, RightDescription: description}
	}
	return again != nil
}

var opposite = map[arithmetic.Operator]arithmetic.Operator{arithmetic.Add: arithmetic.Subtract, arithmetic.Subtract: arithmetic.Add}

// rolledAgain returns the second roll of a term of dice, or nil for other nodes.
func (r *resolver) rolledAgain(term parser.Expr) parser.Expr {
	switch term := term.(type) {
	case *parser.Dice, *parser.ResultDice, *parser.Query, *parser.Chosen, *parser.Draw:
		return term
	case *parser.Group:
		if term.Modifiers.Find(parser.Target) != nil {
			return term
		}
	case *parser.Bound:
	default:
		return nil
	}
	if !r.shows(term, r.isMoreThanPips) {
		return &parser.Query{Span: term.Where(), Function: query.Named("sum"), Of: term}
	}
	bound, isBound := term.(*parser.Bound)
	if isBound && !parser.IsPool(parser.Unwrap(bound.Binding.Value)) {
		panic(r.fault(bound.Span, fmt.Errorf("crit cannot take the dice of @%s apart from its arithmetic", bound.Binding.Written)).
			Hinting("put crit round the dice where they are bound"))
	} else if isBound {
		return term
	}
	return nil
}

// isMoreThanPips reports whether a node makes its dice count for other than they show.
func (r *resolver) isMoreThanPips(node parser.Expr) bool {
	switch node := node.(type) {
	case *parser.Dice:
		return node.Modifiers.Find(parser.Target) != nil
	case *parser.Group:
		return node.Modifiers.Find(parser.Target) != nil
	case *parser.Binary:
		if node.Operator == arithmetic.Subtract {
			return r.shows(node.Right, parser.IsPool)
		}
		return node.Operator != arithmetic.Add && r.shows(node, parser.IsPool)
	}
	return (parser.Is[*parser.Negation](node) || parser.Is[*parser.Call](node)) && r.shows(node, parser.IsPool)
}

// doubleInPlace makes floor((2d6+4)/2) into floor(((2d6+2d6)+4)/2). A let draws
// the first rolls, if there are several.
func (r *resolver) doubleInPlace(call *parser.Call, damage parser.Expr) parser.Expr {
	let := &parser.Let{Span: call.Span}
	var firsts []*parser.Expr
	var double func(place *parser.Expr, isPenalty bool)
	double = func(place *parser.Expr, isPenalty bool) {
		term := *place
		r.spend(call, 1)
		var again parser.Expr
		if !isPenalty {
			again = r.rolledAgain(term)
		}
		switch {
		case again == nil && parser.IsTransparent(term):
			*place = parser.Copy(term)
			parser.EachChild(*place, func(child *parser.Expr) { double(child, isPenalty != subtracts(*place, child)) })
		case isPenalty || !parser.HasDice(term):
		case again != nil:
			twice := &parser.Binary{Span: call.Span, Operator: arithmetic.Add, Left: term, Right: again}
			*place, firsts = &parser.Parens{Span: call.Span, Inner: twice}, append(firsts, &twice.Left)
		default:
			*place = parser.Copy(term)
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
		*first = &parser.Bound{Span: call.Span, Binding: binding}
	}
	r.unbind(let)
	let.Body = damage
	return let
}

func subtracts(parent parser.Expr, child *parser.Expr) bool {
	sum, isSum := parent.(*parser.Binary)
	return isSum && sum.Operator == arithmetic.Subtract && child == &sum.Right || parser.Is[*parser.Negation](parent)
}

// resultsOf returns the places of what a node may give as its own result.
func resultsOf(expr parser.Expr) (results []*parser.Expr) {
	switch expr := expr.(type) {
	case *parser.Let:
		results = append(results, &expr.Body)
	case *parser.Repeat:
		results = append(results, &expr.Result)
	case *parser.For:
		for i := range expr.Arguments {
			results = append(results, &expr.Arguments[i].Body)
		}
	case *parser.Labelled:
		results = append(results, &expr.Formula)
	case *parser.If:
		results = append(results, &expr.Then, &expr.Else)
	case *parser.Cases:
		for i := range expr.Cases {
			results = append(results, &expr.Cases[i].Result)
		}
	}
	return slices.DeleteFunc(results, func(result *parser.Expr) bool { return *result == nil })
}
