// Package explain reads a syntax tree aloud, in plain English and in the order
// that things will happen.
package explain

import (
	"cmp"
	"fmt"
	"strings"

	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// Roll explains one roll, whose saved rolls must have been expanded.
func Roll(roll parser.Roll) string {
	reading := steps(roll.Expr)
	if roll.Times > 1 {
		reading = fmt.Sprintf("%d times: %s", roll.Times, reading)
	}
	if roll.Check.IsSet() {
		reading += "; succeed on " + Point(roll.Check)
	}
	return reading
}

// Point puts a compare point in words, such as "15 or more".
func Point(point parser.Compare) string {
	return fmt.Sprintf(comparisons[point.Comparison], text.Number(point.Value))
}

var comparisons = map[parser.Comparison]string{
	parser.Equal:    "%s",
	parser.NotEqual: "anything but %s",
	parser.Less:     "less than %s",
	parser.Greater:  "more than %s",
	parser.AtMost:   "%s or less",
	parser.AtLeast:  "%s or more",
}

var operators = map[parser.Operator]string{
	parser.Add:       "add",
	parser.Subtract:  "subtract",
	parser.Multiply:  "multiply by",
	parser.Divide:    "divide by",
	parser.Remainder: "take the remainder after dividing by",
	parser.Power:     "raise to the power of",
}

// functions holds the step that each function of one argument takes.
var functions = map[parser.Function]string{
	"abs":   "drop the sign",
	"ceil":  "round up",
	"floor": "round down",
	"round": "round",
	"sign":  "take the sign",
	"sqrt":  "take the square root",
	"log":   "take the natural logarithm",
	"exp":   "raise e to that power",
	"sin":   "take the sine",
	"cos":   "take the cosine",
	"tan":   "take the tangent",
}

// steps explains an expression as a list of things to do.
func steps(expr parser.Expr) string {
	switch expr := expr.(type) {
	case *parser.Dice:
		return "roll " + dice(expr) + modifiers(expr.Modifiers, expr.Shape, "dice")
	case *parser.Group:
		return group(expr)
	case *parser.Parens:
		return steps(expr.Inner)
	case *parser.Negation:
		if !isSimple(expr) {
			return steps(expr.Operand) + ", negate it"
		}
	case *parser.Binary:
		return arithmetic(expr)
	case *parser.Call:
		return call(expr)
	}
	return "take " + expr.String()
}

func arithmetic(expr *parser.Binary) string {
	first, operations := expr.Chain()
	readings := []string{steps(first)}
	for _, operation := range operations {
		readings = append(readings, operators[operation.Operator]+" "+value(operation.Right))
	}
	return strings.Join(readings, ", ")
}

// value explains an expression as a thing, so that a step can use it.
func value(expr parser.Expr) string {
	if !isSimple(expr) {
		return "(" + steps(expr) + ")"
	}
	if term, isDice := expr.(*parser.Dice); isDice {
		return dice(term)
	}
	return expr.String()
}

func isSimple(expr parser.Expr) bool {
	switch expr := expr.(type) {
	case *parser.Dice:
		return len(expr.Modifiers) == 0
	case *parser.Negation:
		_, ofNumber := expr.Operand.(*parser.Number)
		return ofNumber
	case *parser.Number:
		return true
	}
	return false
}

func values(exprs []parser.Expr) string {
	items := make([]string, len(exprs))
	for i, expr := range exprs {
		items[i] = value(expr)
	}
	return text.List(items, "and")
}

func dice(term *parser.Dice) string {
	count, noun := fmt.Sprint(term.Count), "dice"
	if term.CountFrom != nil {
		count = value(term.CountFrom)
	} else if term.Count == 1 {
		noun = "die"
	}
	switch {
	case term.SidesFrom != nil:
		return fmt.Sprintf("%s %s of %s sides", count, noun, value(term.SidesFrom))
	case term.Shape == parser.Fate:
		return fmt.Sprintf("%s Fate %s", count, noun)
	case term.Shape == parser.FateBlanks:
		return fmt.Sprintf("%s Fate %s with four blank faces", count, noun)
	}
	return count + " " + term.Shape.String()
}

func group(expr *parser.Group) string {
	if len(expr.SubRolls) == 1 {
		return steps(expr.SubRolls[0]) + loneSubRollModifiers(expr.Modifiers)
	}
	reading := "roll " + values(expr.SubRolls) + modifiers(expr.Modifiers, unknownShape, "totals")
	if expr.Modifiers.Find(parser.Target) == nil && !keepsOne(expr.Modifiers) {
		reading += ", add them up"
	}
	return reading
}

func keepsOne(modifiers parser.Modifiers) bool {
	keep := cmp.Or(modifiers.Find(parser.KeepHighest), modifiers.Find(parser.KeepLowest))
	return keep != nil && keep.N == 1
}

func call(expr *parser.Call) string {
	switch expr.Function {
	case "min":
		return "take the lowest of " + values(expr.Arguments)
	case "max":
		return "take the highest of " + values(expr.Arguments)
	case "pow":
		return steps(&parser.Binary{Operator: parser.Power, Left: expr.Arguments[0], Right: expr.Arguments[1]})
	}
	return steps(expr.Arguments[0]) + ", " + functions[expr.Function]
}
