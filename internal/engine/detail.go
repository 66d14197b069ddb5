package engine

import (
	"strconv"

	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// Detail returns the expression with its dice in place, such as [1d, 4, 6, 3]+2.
// Square brackets hold dice and nothing else.
func (r *Result) Detail() string {
	const usualPerDie, slack = 5, 8
	return string(r.Root.appendDetail(make([]byte, 0, usualPerDie*r.Root.countDice()+slack)))
}

// Dice returns every die, in the order that Detail shows them.
func (r *Result) Dice() []Die {
	if len(r.Root.Parts) == 0 {
		return r.Root.Dice
	}
	return r.Root.appendDice(make([]Die, 0, r.Root.countDice()))
}

func (n *Node) countDice() int {
	count := len(n.Dice)
	for i := range n.Parts {
		count += n.Parts[i].countDice()
	}
	return count
}

func (n *Node) appendDice(dice []Die) []Die {
	start := len(dice)
	for i := range n.Parts {
		dice = n.Parts[i].appendDice(dice)
	}
	dice = append(dice, n.Dice...)
	if n.Flags.Has(droppedHere) {
		for i := start; i < len(dice); i++ {
			if !dice[i].Flags.Has(Dropped) {
				dice[i].Flags |= inDroppedSubRoll
			}
		}
	}
	return dice
}

func (n *Node) appendDetail(b []byte) []byte {
	switch expr := n.Expr.(type) {
	case *parser.Number:
		return text.AppendNumber(b, expr.Value)
	case *parser.Dice:
		return n.appendPool(n.appendRolledSize(b, expr))
	case *parser.Parens:
		return n.appendParts(b, "(", "", ")")
	case *parser.Negation:
		return n.appendParts(b, "-", "", "")
	case *parser.Binary:
		return n.appendParts(b, "", string(expr.Operator), "")
	case *parser.Call:
		return n.appendParts(append(b, expr.Function...), "(", ",", ")")
	case *parser.Group:
		return n.appendParts(b, "{", ", ", "}")
	}
	return b
}

func (n *Node) appendParts(b []byte, opener, separator, closer string) []byte {
	b = append(b, opener...)
	for i := range n.Parts {
		if i > 0 {
			b = append(b, separator...)
		}
		if part := &n.Parts[i]; part.Flags == 0 {
			b = part.appendDetail(b)
		} else {
			b = part.Flags.appendMarks(append(part.appendDetail(append(b, '(')), ')'))
		}
	}
	return append(b, closer...)
}

// appendRolledSize shows the dice that decided a count or sides, as the start
// of ([2])d6[3, 5].
func (n *Node) appendRolledSize(b []byte, term *parser.Dice) []byte {
	if n.countDice() == len(n.Dice) {
		return b
	}
	if term.CountFrom != nil {
		b = n.Parts[0].appendDetail(b)
	} else {
		b = strconv.AppendInt(b, int64(term.Count), 10)
	}
	if term.SidesFrom != nil {
		return n.Parts[len(n.Parts)-1].appendDetail(append(b, 'd'))
	}
	return append(b, term.Shape.String()...)
}

func (n *Node) appendPool(b []byte) []byte {
	b = append(b, '[')
	for i := range n.Dice {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = n.Dice[i].Flags.appendMarks(text.AppendNumber(b, n.Dice[i].Value))
	}
	return append(b, ']')
}
