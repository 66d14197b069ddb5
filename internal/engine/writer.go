package engine

import (
	"strconv"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// writer turns a rolled tree into its working, which shows every die that was
// drawn and the tests that chose. The rest of what a name stands for is left out.
// The methods here write sums.
type writer struct {
	pieces  Working
	words   []byte // since the last piece
	ending  ending
	inName  bool // the node is not on the typed line
	inQuery bool // it is the dice of the node that matter, and not its total
	inRound bool // of a loop
	dropped bool // the node is in a sub-roll that was dropped
}

// ending is the end of a step, such as " = 22 → ". It is due but not yet written,
// since the next step may have nothing to add to it.
type ending struct {
	sign   Piece
	number string
	arrow  bool
}

var (
	equals = spaced("=")
	arrow  = Piece{Kind: Arrow, Text: " → "}
)

func spaced(sign string) Piece { return Piece{Kind: Sign, Text: " " + sign + " "} }

// working is good until the next call.
func (w *writer) working(root *node) Working {
	w.pieces = w.pieces[:0]
	w.steps(root, root.value)
	w.writeEnding()
	w.endWords()
	return w.pieces.Concluded(arithmetic.RoundTotal(root.value))
}

func (w *writer) write(words string) {
	if words != "" {
		w.writeEnding()
		w.words = append(w.words, words...)
	}
}

func (w *writer) add(piece Piece) {
	w.endWords()
	w.pieces = append(w.pieces, piece)
}

func (w *writer) endWords() {
	if len(w.words) > 0 {
		w.pieces = append(w.pieces, Piece{Kind: Words, Text: string(w.words)})
		w.words = w.words[:0]
	}
}

func (w *writer) writeEnding() {
	if w.ending.sign.Text != "" {
		w.add(w.ending.sign)
		w.words = append(w.words, w.ending.number...)
	}
	if w.ending.arrow {
		w.add(arrow)
	}
	w.ending = ending{}
}

// sign starts what may turn out to be the ending of a step.
func (w *writer) sign(sign Piece) {
	w.writeEnding()
	w.ending.sign = sign
}

func (w *writer) endStep() { w.ending.arrow = true }

func (w *writer) number(total float64) {
	if w.ending.arrow {
		w.ending.arrow = false
		w.sign(arrow)
	}
	if w.ending.sign.Text != "" && w.ending.number == "" {
		w.ending.number = rounded(total)
	} else {
		w.write(rounded(total))
	}
}

func rounded(total float64) string { return text.Number(arithmetic.RoundTotal(total)) }

func (w *writer) pool(n *node) {
	if w.dropped {
		markDropped(n.dice)
	}
	w.writeEnding()
	w.add(Piece{Kind: Pool, Shape: n.shape, Drawn: n.drawn, Dice: n.dice})
}

func markDropped(dice []Die) {
	for i := range dice {
		if !dice[i].Flags.Has(Dropped) {
			dice[i].Flags |= InDroppedSubRoll
		}
	}
}

// sum writes a node as a term or a sum, with its dice in place.
func (w *writer) sum(n *node) {
	switch expr := n.expr.(type) {
	case *syntax.Number:
		w.writeEnding()
		w.words = text.AppendNumber(w.words, expr.Value)
	case *syntax.Bound:
		w.bound(n, expr)
	case *syntax.Total:
		w.number(n.value)
	case *syntax.Dice:
		w.rolledSize(n, expr)
		w.pool(n)
	case *syntax.ResultDice:
		w.resultDice(n, expr)
	case *syntax.Negation:
		w.operands("-", n.parts, "", "")
	case *syntax.Binary:
		w.operands("", n.parts, string(expr.Operator), "")
	case *syntax.Parens:
		w.operands("(", n.parts, "", ")")
	case *syntax.Group:
		w.operands("{", n.parts, ", ", "}")
	case *syntax.Call:
		w.write(expr.Function.Name)
		w.operands("(", n.parts, ",", ")")
	case *syntax.Query:
		w.query(n, expr)
	case *syntax.For:
		w.forCall(n, expr)
	case *syntax.Draw:
		w.draw(n, expr)
	case *syntax.Name:
		w.name(n, expr)
	default:
		if n.drew {
			w.steps(n, n.value)
		} else {
			w.number(n.value)
		}
	}
}

func (w *writer) operands(opener string, operands []node, separator, closer string) {
	w.write(opener)
	for i := range operands {
		if i > 0 {
			w.write(separator)
		}
		if operand := &operands[i]; operand.flags != 0 {
			w.subRoll(operand)
		} else if closer != "" {
			w.bracketed(operand)
		} else {
			w.sum(operand)
		}
	}
	w.write(closer)
}

// bracketed is sum between brackets or commas, where only a saved roll keeps the
// parentheses that it stands for.
func (w *writer) bracketed(n *node) {
	if name, isName := n.expr.(*syntax.Name); isName && name.Origin != syntax.FromSavedRoll && n.drew {
		w.steps(n, n.value)
	} else {
		w.sum(n)
	}
}

func (w *writer) subRoll(n *node) {
	outer := w.dropped
	w.dropped = outer || n.flags.Has(Dropped)
	w.write("(")
	w.sum(n)
	w.write(")")
	w.words = n.flags.AppendMarks(w.words)
	w.dropped = outer
}

// rolledSize shows the dice that decided a count or sides, as the start of
// ([2])d6[3, 5].
func (w *writer) rolledSize(n *node, term *syntax.Dice) {
	if !anyDrew(n.parts) {
		return
	}
	if term.CountFrom != nil {
		w.sum(&n.parts[0])
	} else {
		w.write(strconv.Itoa(term.Count))
	}
	if term.SidesFrom != nil {
		w.write("d")
		w.sum(&n.parts[len(n.parts)-1])
	} else {
		w.write(term.Shape.String())
	}
}

func (w *writer) resultDice(n *node, term *syntax.ResultDice) {
	if term.CountFrom != nil && n.parts[0].drew {
		w.sum(&n.parts[0])
		w.write("d")
	}
	w.faces(n, n.parts[len(n.parts)-len(n.dice):])
}

// faces shows the dice of n, and after them the dice that their faces rolled.
func (w *writer) faces(n *node, faces []node) {
	w.pool(n)
	if anyDrew(faces) {
		w.write(" (")
		w.drawn(faces, false)
		w.write(")")
	}
}

// bound writes a name whose roll an earlier step has shown.
func (w *writer) bound(n *node, use *syntax.Bound) {
	switch {
	case n.bound.expr == nil && n.bound.dice != nil: // see copyBoundDice
		w.copiedDice(n.bound.dice)
	case w.inQuery && n.bound.drew:
		w.write(use.Binding.Written)
	default:
		w.number(n.value)
	}
}

// name writes a name that is part of a sum.
func (w *writer) name(n *node, name *syntax.Name) {
	switch {
	case name.Origin != syntax.FromSavedRoll && !n.drew && n.value >= 0:
		w.number(n.value)
	case name.Origin != syntax.FromSavedRoll && syntax.IsPool(n.meaning().expr):
		w.steps(n, n.value)
	default:
		w.write("(")
		w.steps(n, n.value)
		w.write(")")
	}
}
