// Package engine rolls a resolved syntax tree: it draws faces from a Source,
// applies the modifiers, the arithmetic and the choices, and keeps every die.
package engine

import (
	"errors"
	"math"

	"dicetui/internal/arithmetic"
	"dicetui/internal/slab"
	"dicetui/internal/syntax"
)

// The limits of one Roller, and so of one line.
const (
	MaxDraws = 5_000_000
	maxSteps = 20_000_000 // terms rolled, dice looked at and bytes of verdicts
	maxNodes = 1_000_000  // terms rolled for one roll, which are all in memory at once

	maxFrugalNodes = 300_000 // enough for most loops to reach their last round
)

// The causes of errors that callers tell apart.
var (
	ErrTooManyDice = errors.New("a line is limited to 5 million dice")
	ErrTooMuchWork = errors.New("a roll is limited to a million terms, and a line to 20 million steps")
	ErrRolled      = errors.New("this depends on a die")
)

// node is the rolled form of one node of the syntax tree.
type node struct {
	expr    syntax.Expr
	value   float64
	verdict *verdict // or nil
	parts   []node   // the children that were rolled, in that order
	bound   *node    // what a syntax.Bound stands for
	shape   syntax.Shape
	drawn   *syntax.Drawn // if its term is identified
	dice    []Die
	gone    []int64           // from the deck of a Draw
	flags   Flags             // of a sub-roll
	test    syntax.Comparison // that it is the right side of, in a condition
	drew    bool              // a die was drawn for it
	chose   bool              // the last of its parts is the result that a choice took
}

// operands returns the parts of a sum, and nothing for other nodes.
func (n *node) operands() []node {
	if len(n.parts) == 0 || !syntax.IsTransparent(n.expr) {
		return nil
	}
	return n.parts
}

// meaning returns the node that n stands for, if it is a name, or else n.
func (n *node) meaning() *node {
	if _, isName := n.expr.(*syntax.Name); isName {
		return n.parts[0].meaning()
	}
	return n
}

func anyDrew(nodes []node) bool {
	for i := range nodes {
		if nodes[i].drew {
			return true
		}
	}
	return false
}

// Roller rolls the expressions of one line, which share its limits.
type Roller struct {
	Source Source
	// Frugal is for the odds, which roll very often and on several cores at once. It
	// lowers the limit on the terms of a roll.
	Frugal bool

	draws, steps int
	totals       map[string]*float64 // see SetTotal
	references   map[reference]func() (syntax.Expr, error)

	tree   slab.Of[node] // each roll reuses it
	dice   slab.Of[Die]
	pieces slab.Of[Piece]
	pool   pool // the latest
	writer writer

	// These are of the roll in progress.
	at       syntax.Expr // where an error is placed
	nodes    int
	bindings map[*syntax.Binding]*node
	tables   []*syntax.Table // those being rolled on, outermost first
	turns    []float64       // of each node that is going through its parts repeatedly
	onFace   *syntax.Drawn   // the dice whose face is being rolled
	warnings []string
	followUp []string
	reached  []*syntax.Drawn
}

// NextLine starts the limits afresh.
func (r *Roller) NextLine() {
	r.draws, r.steps = 0, 0
	r.references = nil
	clear(r.totals)
}

// SetTotal says what the line has made of @last or a counter, by its folded name. With nil,
// it is as the line found it.
func (r *Roller) SetTotal(name string, value *float64) {
	if r.totals == nil {
		r.totals = map[string]*float64{}
	}
	r.totals[name] = value
}

// Steps returns how much work the line has been so far.
func (r *Roller) Steps() int { return r.steps }

// Recycle lets the next rolls overwrite the dice and workings of earlier ones.
func (r *Roller) Recycle() {
	r.dice.Recycle()
	r.pieces.Recycle()
}

// Roll rolls a resolved expression. Its error is always an *Error.
func (r *Roller) Roll(expr syntax.Expr) (_ Result, err error) {
	defer catch(&err)
	return r.result(r.rollAfresh(expr)), nil
}

// RollInFull is Roll, for a result that someone will read.
func (r *Roller) RollInFull(expr syntax.Expr) (_ Result, err error) {
	defer catch(&err)
	return r.fullResult(r.rollAfresh(expr)), nil
}

func (r *Roller) rollAfresh(expr syntax.Expr) *node {
	r.at, r.nodes, r.warnings, r.followUp = nil, 0, nil, nil
	r.tables, r.turns, r.reached, r.onFace = r.tables[:0], r.turns[:0], r.reached[:0], nil
	r.tree.Recycle()
	clear(r.bindings)
	root := &r.tree.Take(1)[0]
	root.expr = expr
	r.settle(root)
	return root
}

// Constant returns the unrounded value of expr, or ErrRolled if that needs a die.
// It is for a Roller without a Source.
func (r *Roller) Constant(expr syntax.Expr) (_ float64, err error) {
	defer catch(&err)
	return arithmetic.Denoise(r.rollAfresh(expr).value), nil
}

// Constant is Roller.Constant, with limits of its own.
func Constant(expr syntax.Expr) (float64, error) { return new(Roller).Constant(expr) }

// settle rolls a node and gives it its value.
func (r *Roller) settle(n *node) {
	r.roll(n)
	r.evaluate(n)
}

// addPart settles expr as the next part of n. The result is good until the next
// part is added.
func (r *Roller) addPart(n *node, expr syntax.Expr) *node {
	n.parts = append(n.parts, node{expr: expr})
	part := &n.parts[len(n.parts)-1]
	r.settle(part)
	return part
}

// roll draws the dice under n, left to right. The values of sums come later,
// because a group may yet drop some of their dice.
func (r *Roller) roll(n *node) {
	outer, drawn := r.enter(n.expr), r.draws
	r.nodes++
	r.spend(1)
	switch expr := n.expr.(type) {
	case *syntax.Number:
		n.value = expr.Value
	case *syntax.Dice:
		r.rollDice(n, expr)
	case *syntax.ResultDice:
		r.rollResultDice(n, expr)
	case *syntax.Binary:
		r.rollOperands(n, expr.Left, expr.Right)
	case *syntax.Parens:
		r.rollOperands(n, expr.Inner)
	case *syntax.Negation:
		r.rollOperands(n, expr.Operand)
	case *syntax.Call:
		r.rollOperands(n, expr.Arguments...)
	case *syntax.Name:
		r.rollOperands(n, expr.Meaning)
	case *syntax.Group:
		r.rollGroup(n, expr)
	case *syntax.Query:
		r.rollQuery(n, expr)
	case *syntax.Check:
		r.rollCheck(n, expr)
	case *syntax.If:
		r.rollIf(n, expr)
	case *syntax.Cases:
		r.rollCases(n, expr)
	case *syntax.Labelled:
		r.rollLabelled(n, expr)
	case *syntax.Table:
		r.rollTable(n, expr)
	case *syntax.Reference:
		r.rollReference(n, expr)
	case *syntax.Let:
		r.rollLet(n, expr)
	case *syntax.Repeat:
		r.rollRepeat(n, expr)
	case *syntax.For:
		r.rollFor(n, expr)
	case *syntax.Draw:
		r.rollDraw(n, expr)
	case *syntax.Bound:
		r.rollBound(n, expr)
	case *syntax.Total:
		r.rollTotal(n, expr)
	case *syntax.Invalid:
		r.check(expr.Cause)
	default:
		panic("the tree is not resolved")
	}
	n.drew = r.draws > drawn
	r.at = outer
}

func (r *Roller) rollOperands(n *node, operands ...syntax.Expr) {
	n.parts = r.tree.Take(len(operands))
	for i, operand := range operands {
		n.parts[i].expr = operand
		r.roll(&n.parts[i])
	}
}

// evaluate sets the value of a rolled sum, and of those under it. Other nodes
// have theirs already.
func (r *Roller) evaluate(n *node) {
	outer := r.enter(n.expr)
	operands := n.operands()
	for i := range operands {
		r.evaluate(&operands[i])
	}
	switch expr := n.expr.(type) {
	case *syntax.Dice:
		n.value = r.must(addDice(n.dice, expr.Modifiers))
	case *syntax.ResultDice:
		n.value = r.must(addDice(n.dice, nil))
	case *syntax.Draw:
		if syntax.IsPool(expr) {
			n.value = r.must(addDice(n.dice, nil))
		}
	case *syntax.Group:
		n.value = r.must(addSubRolls(n.parts, expr.Modifiers))
	case *syntax.Parens, *syntax.Name:
		n.take(&n.parts[0])
	case *syntax.Negation:
		n.value = -n.parts[0].value
	case *syntax.Binary:
		n.value = r.must(arithmetic.Operate(expr.Operator, n.parts[0].value, n.parts[1].value))
	case *syntax.Call:
		n.value = r.must(expr.Function.Apply(valuesOf(n.parts)))
	}
	if math.Abs(n.value) >= arithmetic.Inexact {
		r.warn(InexactWarning)
	}
	r.at = outer
}

// take gives n the total and the verdict of another node.
func (n *node) take(from *node) { n.value, n.verdict = from.value, from.verdict }

func valuesOf(nodes []node) []float64 {
	values := make([]float64, len(nodes))
	for i := range nodes {
		values[i] = nodes[i].value
	}
	return values
}

func addDice(dice []Die, modifiers syntax.Modifiers) (sum float64, err error) {
	hasTarget := modifiers.Find(syntax.Target) != nil
	for i := range dice {
		die := &dice[i]
		score := die.Value
		if hasTarget {
			var flags Flags
			score, flags = Score(modifiers, die.Value)
			die.Flags |= flags
		}
		if !die.Flags.Has(Dropped) {
			sum += score
		}
	}
	return arithmetic.Finite(sum)
}

func (r *Roller) draw(shape syntax.Shape) float64 {
	r.countDraw()
	return r.must(r.Source.Draw(shape))
}

func (r *Roller) countDraw() {
	r.draws++
	r.refuseConstant()
	if r.draws > MaxDraws {
		r.check(ErrTooManyDice)
	}
}

func (r *Roller) spend(steps int) {
	r.steps += steps
	if r.steps > maxSteps || r.nodes > maxNodes || r.Frugal && r.nodes > maxFrugalNodes {
		r.check(ErrTooMuchWork)
	}
}
