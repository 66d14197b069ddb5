package engine

import "dicetui/internal/parser"

// evaluate sets the value of a rolled node, and of those under it.
func (n *Node) evaluate() error {
	if dice, isDice := n.Expr.(*parser.Dice); isDice {
		return Blame(dice, n.addDice(dice.Modifiers))
	}
	for i := range n.Parts {
		if err := n.Parts[i].evaluate(); err != nil {
			return err
		}
	}
	var err error
	switch expr := n.Expr.(type) {
	case *parser.Number:
		n.Value = expr.Value
	case *parser.Parens:
		n.Value = n.Parts[0].Value
	case *parser.Negation:
		n.Value = -n.Parts[0].Value
	case *parser.Binary:
		n.Value, err = Operate(expr.Operator, n.Parts[0].Value, n.Parts[1].Value)
	case *parser.Call:
		n.Value, err = Call(expr.Function, n.partValues()...)
	case *parser.Group:
		err = n.addSubRolls(expr.Modifiers)
	}
	return Blame(n.Expr, err)
}

func (n *Node) partValues() []float64 {
	values := make([]float64, len(n.Parts))
	for i, part := range n.Parts {
		values[i] = part.Value
	}
	return values
}

func (n *Node) addDice(modifiers parser.Modifiers) (err error) {
	var sum float64
	for i := range n.Dice {
		die := &n.Dice[i]
		score, flags := Score(modifiers, die.Value)
		die.Flags |= flags
		if !die.Flags.Has(Dropped) {
			sum += score
		}
	}
	n.Value, err = finite(sum)
	return err
}

func (n *Node) addSubRolls(modifiers parser.Modifiers) (err error) {
	var sum float64
	for i := range n.Parts {
		subRoll := &n.Parts[i]
		score, flags := Score(modifiers, subRoll.Value)
		// An outer group may have changed the total since it was last tested.
		subRoll.Flags = subRoll.Flags&droppedHere | flags
		if !subRoll.Flags.Has(droppedHere) {
			sum += score
		}
	}
	n.Value, err = finite(sum)
	return err
}
