// Package engine rolls a resolved syntax tree: it draws faces from a Source,
// applies the modifiers, the arithmetic and the choices, and keeps every die.
package engine

import (
	"errors"
	"math"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/slab"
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
	expr    parser.Expr
	value   float64
	verdict *verdict // or nil
	parts   []node   // the children that were rolled, in that order
	bound   *node    // what a parser.Bound stands for
	shape   parser.Shape
	drawn   *parser.Drawn // if its term is identified
	dice    []Die
	gone    []int64           // from the deck of a Draw
	flags   Flags             // of a sub-roll
	test    parser.Comparison // that it is the right side of, in a condition
	drew    bool              // a die was drawn for it
	chose   bool              // the last of its parts is the result that a choice took
}

// operands returns the parts of a sum, and nothing for other nodes.
func (n *node) operands() []node {
	if len(n.parts) == 0 || !parser.IsTransparent(n.expr) {
		return nil
	}
	return n.parts
}

// meaning returns the node that n stands for, if it is a name, or else n.
func (n *node) meaning() *node {
	if _, isName := n.expr.(*parser.Name); isName {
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
	references   map[reference]func() (parser.Expr, error)

	tree   slab.Of[node] // each roll reuses it
	dice   slab.Of[Die]
	pieces slab.Of[Piece]
	writer writer

	// These are of the roll in progress.
	at       parser.Expr // where an error is placed
	nodes    int
	bindings map[*parser.Binding]*node
	tables   []*parser.Table // those being rolled on, outermost first
	turns    []float64       // of each node that is going through its parts repeatedly
	onFace   *parser.Drawn   // the dice whose face is being rolled
	warnings []string
	followUp []string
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
func (r *Roller) Roll(expr parser.Expr) (_ Result, err error) {
	defer catch(&err)
	return r.result(r.rollAfresh(expr)), nil
}

// RollInFull is Roll, for a result that someone will read.
func (r *Roller) RollInFull(expr parser.Expr) (_ Result, err error) {
	defer catch(&err)
	return r.fullResult(r.rollAfresh(expr)), nil
}

func (r *Roller) rollAfresh(expr parser.Expr) *node {
	r.at, r.nodes, r.warnings, r.followUp = nil, 0, nil, nil
	r.tables, r.turns, r.onFace = r.tables[:0], r.turns[:0], nil
	r.tree.Recycle()
	clear(r.bindings)
	root := &r.tree.Take(1)[0]
	root.expr = expr
	r.settle(root)
	return root
}

// Constant returns the unrounded value of expr, or ErrRolled if that needs a die.
// It is for a Roller without a Source.
func (r *Roller) Constant(expr parser.Expr) (_ float64, err error) {
	defer catch(&err)
	return arithmetic.Denoise(r.rollAfresh(expr).value), nil
}

// Constant is Roller.Constant, with limits of its own.
func Constant(expr parser.Expr) (float64, error) { return new(Roller).Constant(expr) }

// settle rolls a node and gives it its value.
func (r *Roller) settle(n *node) {
	r.roll(n)
	r.evaluate(n)
}

// addPart settles expr as the next part of n. The result is good until the next
// part is added.
func (r *Roller) addPart(n *node, expr parser.Expr) *node {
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
	case *parser.Number:
		n.value = expr.Value
	case *parser.Dice:
		r.rollDice(n, expr)
	case *parser.ResultDice:
		r.rollResultDice(n, expr)
	case *parser.Binary:
		r.rollOperands(n, expr.Left, expr.Right)
	case *parser.Parens:
		r.rollOperands(n, expr.Inner)
	case *parser.Negation:
		r.rollOperands(n, expr.Operand)
	case *parser.Call:
		r.rollOperands(n, expr.Arguments...)
	case *parser.Name:
		r.rollOperands(n, expr.Meaning)
	case *parser.Group:
		r.rollGroup(n, expr)
	case *parser.Query:
		r.rollQuery(n, expr)
	case *parser.Check:
		r.rollCheck(n, expr)
	case *parser.If:
		r.rollIf(n, expr)
	case *parser.Cases:
		r.rollCases(n, expr)
	case *parser.Labelled:
		r.rollLabelled(n, expr)
	case *parser.Table:
		r.rollTable(n, expr)
	case *parser.Reference:
		r.rollReference(n, expr)
	case *parser.Let:
		r.rollLet(n, expr)
	case *parser.Repeat:
		r.rollRepeat(n, expr)
	case *parser.For:
		r.rollFor(n, expr)
	case *parser.Chosen:
		r.rollChosen(n, expr)
	case *parser.Draw:
		r.rollDraw(n, expr)
	case *parser.Bound:
		r.rollBound(n, expr)
	case *parser.Total:
		r.rollTotal(n, expr)
	case *parser.Invalid:
		r.check(expr.Cause)
	default:
		panic("the tree is not resolved")
	}
	n.drew = r.draws > drawn
	r.at = outer
}

func (r *Roller) rollOperands(n *node, operands ...parser.Expr) {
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
	case *parser.Dice:
		n.value = r.must(addDice(n.dice, expr.Modifiers))
	case *parser.ResultDice:
		n.value = r.must(addDice(n.dice, nil))
	case *parser.Draw:
		if parser.IsPool(expr) {
			n.value = r.must(addDice(n.dice, nil))
		}
	case *parser.Group:
		n.value = r.must(addSubRolls(n.parts, expr.Modifiers))
	case *parser.Parens, *parser.Name:
		n.take(&n.parts[0])
	case *parser.Negation:
		n.value = -n.parts[0].value
	case *parser.Binary:
		n.value = r.must(arithmetic.Operate(expr.Operator, n.parts[0].value, n.parts[1].value))
	case *parser.Call:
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

func addDice(dice []Die, modifiers parser.Modifiers) (sum float64, err error) {
	hasTarget := modifiers.Find(parser.Target) != nil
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

func (r *Roller) draw(shape parser.Shape) float64 {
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
