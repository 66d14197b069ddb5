package engine

import (
	"slices"
	"strings"

	"dicetui/internal/syntax"
)

// This file writes the working of choices, as steps with arrows between them:
// [14]+8 = 22 vs 16 → [3, 4]+5. Each method that returns isPlain reports whether
// it ended on a number or a single die, after which "= total" would add nothing.

// steps writes the tests that a node made, and then a sum that comes to total.
// That is the total of an outer node, if it has given a label its number.
func (w *writer) steps(n *node, total float64) (isPlain bool) {
	switch expr := n.expr.(type) {
	case *syntax.Name:
		outer := w.inName
		w.inName = true
		isPlain = w.steps(&n.parts[0], total)
		w.inName = outer
		return isPlain
	case *syntax.Check:
		return w.check(n, expr)
	case *syntax.Cases:
		return w.cases(n, total, true)
	case *syntax.Table:
		return w.cases(n, total, false)
	case *syntax.Labelled:
		if expr.Formula != nil && !anyDrew(n.parts[1:]) {
			return w.result(&n.parts[0], total)
		}
		w.step(n.parts, false)
	case *syntax.Let:
		w.bindings(n.parts, expr.Bindings)
	case *syntax.Repeat:
		w.loop(n, expr)
	case *syntax.If:
		w.condition(n, expr)
	case *syntax.Reference:
	default:
		return w.lastStep(n, total)
	}
	if !n.chose {
		return w.conclude(total)
	}
	return w.result(&n.parts[len(n.parts)-1], total)
}

// lastStep writes a node that is only a sum.
func (w *writer) lastStep(n *node, total float64) (isPlain bool) {
	w.sum(n)
	if n.value != total {
		w.endStep()
		w.number(total)
		return true
	}
	return len(n.dice) == 1 && n.dice[0].Flags&^Unwritten == 0 && (len(n.parts) == 0 || n.dice[0].Past != nil)
}

// result is steps, but a node without dice is only its total, unless it has a
// test to show or is arithmetic on the typed line.
func (w *writer) result(n *node, total float64) (isPlain bool) {
	worthShowing := n.drew || syntax.Chooses(n.expr) && !w.inName
	switch n.expr.(type) {
	case *syntax.If, *syntax.Let, *syntax.Repeat:
		worthShowing = true
	case *syntax.Binary, *syntax.Call, *syntax.Labelled, *syntax.For:
		worthShowing = n.drew || !w.inName
	}
	if worthShowing {
		return w.steps(n, total)
	}
	return w.conclude(total)
}

// conclude writes the total after an arrow, unless the step before has come to it.
func (w *writer) conclude(total float64) (isPlain bool) {
	switch {
	case w.cameTo(equals, total):
		w.ending = ending{}
		return false
	case w.cameTo(arrow, total):
		w.ending.arrow = false
	default:
		w.number(total)
	}
	return true
}

// cameTo reports whether the step before has ended in a sign and a total.
func (w *writer) cameTo(sign Piece, total float64) bool {
	return w.ending.arrow && w.ending.sign.Text == sign.Text && w.ending.number == rounded(total)
}

// stated writes a node and its total.
func (w *writer) stated(n *node) {
	if !n.drew {
		w.number(n.value)
	} else if !w.steps(n, n.value) {
		w.sign(equals)
		w.number(n.value)
	}
}

// step states those of the nodes that drew dice, and if there are any, an arrow.
func (w *writer) step(nodes []node, versus bool) {
	if anyDrew(nodes) {
		w.drawn(nodes, versus)
		w.endStep()
	}
}

// drawn states those of the nodes that drew dice, with commas or "vs" between them.
func (w *writer) drawn(nodes []node, versus bool) {
	for i := range nodes {
		if !nodes[i].drew {
			continue
		}
		w.filled(&nodes[i])
		switch {
		case !anyDrew(nodes[i+1:]):
		case versus:
			w.sign(spaced("vs"))
		default:
			w.write(", ")
		}
	}
}

// filled is stated, but a table in a row, or beside it, shows its name and no total.
func (w *writer) filled(n *node) {
	meaning := n
	if syntax.Is[*syntax.Reference](n.expr) {
		meaning = n.parts[0].meaning()
	}
	if table, isTable := meaning.expr.(*syntax.Table); isTable {
		w.write(table.Name[strings.LastIndexByte(table.Name, '.')+1:] + " ")
		w.drawn(meaning.parts, false)
		return
	}
	w.stated(n)
}

// check leaves a target without dice to the notation and the margin.
func (w *writer) check(n *node, check *syntax.Check) (isPlain bool) {
	if !n.parts[1].drew {
		return w.steps(&n.parts[0], n.value)
	}
	w.relation(n.parts, versusSign(check.Comparison))
	w.endStep()
	w.number(n.value)
	return true
}

func versusSign(test syntax.Comparison) Piece { return Piece{Kind: Sign, Text: " " + test.AsCheck()} }

func (w *writer) relation(sides []node, sign Piece) {
	w.stated(&sides[0])
	w.sign(sign)
	w.stated(&sides[1])
}

// bindings names each roll that a let made, and gives any modifier after them.
func (w *writer) bindings(rolled []node, bindings []*syntax.Binding) {
	before := ""
	for i, binding := range bindings {
		if rolled[i].drew || syntax.Chooses(rolled[i].expr) && !w.inName {
			w.write(before)
			w.binding(&rolled[i], binding)
			before = ", "
		} else if before != "" && binding.Written == "modifier" && rolled[i].value != 0 { // or the total would not add up
			w.write(before + signed(rolled[i].value))
		}
	}
	if before != "" {
		w.endStep()
	}
}

func signed(number float64) string {
	if number > 0 {
		return "+" + rounded(number)
	}
	return rounded(number)
}

// binding writes a name and its roll. A pool alone needs no total.
func (w *writer) binding(rolled *node, binding *syntax.Binding) {
	w.write(binding.Written + " ")
	switch {
	case syntax.IsPool(rolled.expr):
		w.sum(rolled)
	case syntax.Is[*syntax.Repeat](rolled.meaning().expr) && rolled.drew:
		w.write("(")
		w.stated(rolled)
		w.write(")")
	default:
		w.stated(rolled)
	}
}

// condition writes the relations that drew dice, and the one that decided.
func (w *writer) condition(n *node, choice *syntax.If) {
	sides, decides := n.parts, true
	if n.chose {
		last := len(sides) - 1
		_, goesOn := sides[last].expr.(*syntax.If)
		decides = !goesOn || sides[last-1].flags.Has(Success)
		sides = sides[:last]
	}
	earlier, last := sides[:len(sides)-2], sides[len(sides)-2:]
	before := ""
	for pair := range slices.Chunk(earlier, 2) {
		if anyDrew(pair) {
			w.write(before)
			w.comparison(pair, choice.Versus)
			before = ", "
		}
	}
	if anyDrew(last) || choice.Versus || decides && w.tells(last) {
		w.write(before)
		w.comparison(last, choice.Versus)
	} else if !anyDrew(earlier) {
		return
	}
	w.endStep()
}

// tells reports whether a relation without dice means something to the reader.
// Inside a name, only a bound roll that is held against a target does.
func (w *writer) tells(sides []node) bool {
	test := sides[1].test
	return !w.inName || sides[0].bound != nil && test != syntax.Equal && test != syntax.NotEqual
}

// comparison writes "vs", or else what was found to be true.
func (w *writer) comparison(sides []node, versus bool) {
	test := sides[1].test
	if versus {
		w.relation(sides, versusSign(test))
		return
	}
	if !sides[1].flags.Has(Success) {
		test = test.Opposite()
	}
	if use, isBound := sides[0].expr.(*syntax.Bound); isBound {
		if !sides[0].bound.drew {
			w.write(use.Binding.Written + " ") // no step has shown it
		} else if w.cameTo(equals, sides[0].value) {
			w.ending = ending{sign: equals} // this goes on from it
		}
	}
	w.relation(sides, spaced(test.String()))
}

// cases writes Cases, whose roll is held against any other dice that were drawn,
// or a Table. If a label alone was chosen, there is only the roll to show.
func (w *writer) cases(n *node, total float64, versus bool) (isPlain bool) {
	subject, others := &n.parts[0], n.parts[1:]
	if !anyDrew(others) && subject.value == total {
		return w.result(subject, total)
	}
	if !n.chose {
		w.step(n.parts, versus)
		w.number(total)
		return true
	}
	last := len(n.parts) - 1
	w.step(n.parts[:last], versus)
	return w.result(&n.parts[last], total)
}
