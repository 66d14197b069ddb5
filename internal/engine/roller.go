// Package engine rolls a syntax tree: it draws faces from a Source, applies
// the modifiers and the arithmetic, and returns a tree that keeps every die.
package engine

import (
	"errors"
	"fmt"

	"dicetui/internal/parser"
)

// MaxDraws is how many dice one Roller may draw.
const MaxDraws = 5_000_000

// ErrTooManyDice is the cause of the error for passing MaxDraws.
var ErrTooManyDice = errors.New("a line is limited to 5 million dice")

// Result is a rolled expression.
type Result struct {
	Root     Node
	Total    float64
	Warnings []string // about valid input that is probably a slip
}

// Node is the rolled form of one node of the syntax tree.
type Node struct {
	Expr  parser.Expr
	Value float64
	Flags Flags  // of a sub-roll
	Parts []Node // the operands, or the computed count and sides of dice
	Dice  []Die
}

// Error is a roll that has no value, such as one that divides by zero.
type Error struct {
	parser.Span
	Cause error
}

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Blame places a cause at expr. It returns nil if there is no cause.
func Blame(expr parser.Expr, cause error) error {
	if cause == nil {
		return nil
	}
	return &Error{expr.Where(), cause}
}

// Roller rolls the expressions of one line, which share a limit on dice.
type Roller struct {
	Source   Source
	draws    int
	warnings []string
}

// Roll rolls expr, whose saved rolls must have been expanded. Its error is
// always an *Error.
func (r *Roller) Roll(expr parser.Expr) (Result, error) {
	r.warnings = nil
	result := Result{Root: Node{Expr: expr}}
	if err := r.settle(&result.Root); err != nil {
		return Result{}, err
	}
	result.Total, result.Warnings = RoundTotal(result.Root.Value), r.warnings
	return result, nil
}

func (r *Roller) settle(node *Node) error {
	if err := r.roll(node); err != nil {
		return err
	}
	return node.evaluate()
}

// roll draws the dice under node, left to right. Values come later, because a
// group may yet drop some of those dice.
func (r *Roller) roll(node *Node) error {
	switch expr := node.Expr.(type) {
	case *parser.Name:
		return Blame(expr, fmt.Errorf("%s was not expanded", expr))
	case *parser.Dice:
		return r.rollDice(node, expr)
	}
	operands := parser.Operands(node.Expr)
	node.Parts = make([]Node, len(operands))
	for i, operand := range operands {
		node.Parts[i].Expr = operand
		if err := r.roll(&node.Parts[i]); err != nil {
			return err
		}
	}
	if group, isGroup := node.Expr.(*parser.Group); isGroup {
		return r.arrangeGroup(node, group)
	}
	return nil
}

func (r *Roller) draw(shape parser.Shape) (float64, error) {
	if r.draws++; r.draws > MaxDraws {
		return 0, ErrTooManyDice
	}
	return r.Source.Draw(shape)
}

// FewestDraws returns a number of dice that rolling expr is sure to draw.
func FewestDraws(expr parser.Expr) (draws int) {
	if dice, isDice := expr.(*parser.Dice); isDice {
		return max(dice.Count, 1)
	}
	for _, operand := range parser.Operands(expr) {
		draws += FewestDraws(operand)
	}
	return draws
}
