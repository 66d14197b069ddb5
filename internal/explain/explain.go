// Package explain reads a syntax tree aloud, in plain English and in the order
// that things will happen.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Roll explains one resolved roll.
func Roll(roll syntax.Roll) string {
	var reading string
	if roll.Deal != nil {
		reading = deal(roll.Deal)
	} else {
		reading = steps(roll.Expr)
	}
	if counter := roll.Counter; counter != nil {
		reading += fmt.Sprintf(assignments[counter.Operation], counter.Name)
	}
	if bounds := roll.Bounds; bounds != nil {
		reading += fmt.Sprintf(", within %s to %s", value(bounds.Low), value(bounds.High))
	}
	if roll.Times > 1 {
		return fmt.Sprintf("%d times: %s", roll.Times, reading)
	}
	return reading
}

// Words ends a reading with the words that changed nothing, if there were any.
func Words(words []string) string {
	var quoted []string
	for _, each := range slices.Compact(slices.Clone(words)) {
		quoted = append(quoted, strconv.Quote(text.Shorten(each, 40)))
	}
	switch len(quoted) {
	case 0:
		return ""
	case 1:
		return "; " + quoted[0] + " is only a description"
	}
	return "; " + text.List(quoted, "and") + " are only descriptions"
}

var assignments = map[ledger.Operation]string{
	ledger.Set: ", and keep that as @%s", ledger.Add: ", and add that to @%s", ledger.Take: ", and take that from @%s",
}

// Reset explains a reset or a shuffle.
func Reset(reset syntax.Reset) string {
	switch {
	case reset.IsShuffle:
		return "put all the cards of @" + reset.Name + " back"
	case reset.Name == "":
		return "remove every counter, and refill every deck"
	}
	return "remove the counters of @" + reset.Name + ", and refill its decks"
}

func deal(deal *syntax.Deal) string {
	reading := "deal " + text.Count(deal.Cards, "card") + " of @" + deal.Deck
	if len(deal.Holders) > 0 {
		reading += " to " + text.List(deal.Holders, "and")
	}
	return reading
}

// Point puts a compare point in words, such as "15 or more".
func Point(point syntax.Compare) string {
	return fmt.Sprintf(comparisons[point.Comparison], text.Number(point.Value))
}

var comparisons = map[syntax.Comparison]string{
	syntax.Equal:    "%s",
	syntax.NotEqual: "anything but %s",
	syntax.Less:     "less than %s",
	syntax.Greater:  "more than %s",
	syntax.AtMost:   "%s or less",
	syntax.AtLeast:  "%s or more",
}

var operators = map[arithmetic.Operator]string{
	arithmetic.Add:       "add",
	arithmetic.Subtract:  "subtract",
	arithmetic.Multiply:  "multiply by",
	arithmetic.Divide:    "divide by",
	arithmetic.Remainder: "take the remainder after dividing by",
	arithmetic.Power:     "raise to the power of",
}

// steps explains an expression as a list of things to do.
func steps(expr syntax.Expr) string {
	switch expr := expr.(type) {
	case *syntax.Dice:
		return "roll " + dice(expr) + modifiers(expr.Modifiers, expr.Shape, "dice")
	case *syntax.Group:
		return group(expr)
	case *syntax.Parens:
		return steps(expr.Inner)
	case *syntax.Negation:
		if !isNumber(expr) {
			return steps(expr.Operand) + ", negate it"
		}
	case *syntax.Binary:
		return operations(expr)
	case *syntax.Call:
		return call(expr)
	case *syntax.ResultDice:
		return resultDice(expr)
	case *syntax.Name:
		return name(expr)
	case *syntax.Check:
		return steps(expr.Left) + "; succeed on " + point(expr.Comparison, expr.Right)
	case *syntax.If:
		return choice(expr)
	case *syntax.Cases:
		return cases(expr)
	case *syntax.Labelled:
		return result(expr)
	case *syntax.Let:
		return let(expr)
	case *syntax.Repeat:
		return loop(expr)
	case *syntax.Draw:
		return "draw " + draw(expr)
	case *syntax.Table:
		if len(expr.Beside) > 0 {
			return steps(expr.Roll) + " for each column of the table @" + expr.Name
		}
		return steps(expr.Roll) + " on the table @" + expr.Name
	case *syntax.Invalid:
		return steps(expr.Term)
	}
	return "take " + cmp.Or(noun(expr), expr.String())
}

func operations(expr *syntax.Binary) string {
	first, chain := expr.Chain()
	readings := []string{steps(first)}
	for _, operation := range chain {
		readings = append(readings, operators[operation.Operator]+" "+value(operation.Right))
	}
	return strings.Join(readings, ", ")
}

// name reads what a name stands for. A long definition from the library has its
// own help, and is only named.
func name(expr *syntax.Name) string {
	const longestRead = 60
	if expr.Meaning == nil {
		return "take " + expr.String()
	}
	if expr.Origin == syntax.FromLibrary {
		if meaning := (syntax.Roll{Expr: expr}).Print(syntax.Printing{Limit: longestRead}); len(meaning) > longestRead {
			return "roll " + syntax.Roll{Expr: expr}.Print(syntax.Printing{Limit: parser.MaxLength, LibraryByName: true})
		}
	}
	return steps(expr.Meaning)
}

// value explains an expression as a thing, so that a step can use it.
func value(expr syntax.Expr) string {
	if reading := noun(expr); reading != "" {
		return reading
	}
	return "(" + steps(expr) + ")"
}

// noun returns nothing for an expression that only reads as steps.
func noun(expr syntax.Expr) string {
	switch expr := expr.(type) {
	case *syntax.Number:
		return expr.String()
	case *syntax.Bound:
		if expr.Binding.Role == syntax.LoopNumber && expr.Binding.Written == syntax.RoundsName {
			return "the number of rounds"
		}
		return "@" + expr.Binding.Written
	case *syntax.Sides:
		return "the sides of " + value(expr.Of)
	case *syntax.For:
		return forCall(expr)
	case *syntax.Draw:
		return draw(expr)
	case *syntax.Total:
		if expr.Name == syntax.LastName {
			return "the last total"
		}
		return expr.String()
	case *syntax.Query:
		return answer(expr)
	case *syntax.Dice:
		if len(expr.Modifiers) == 0 {
			return dice(expr)
		}
	case *syntax.Negation:
		if isNumber(expr) {
			return expr.String()
		}
	case *syntax.Invalid:
		return value(expr.Term)
	case *syntax.Name:
		if expr.Meaning == nil {
			return expr.String()
		}
		if !expr.IsDefined() || expr.Origin == syntax.FromLibrary && !syntax.HasDice(expr) {
			return value(expr.Meaning)
		}
	case *syntax.Parens:
		if syntax.Is[*syntax.Name](expr.Inner) && !syntax.HasDice(expr) {
			return value(expr.Inner)
		}
	}
	return ""
}

func isNumber(expr syntax.Expr) bool {
	_, isLiteral := syntax.Literal(expr)
	return isLiteral
}

func values(exprs []syntax.Expr) string {
	var items []string
	for expr, copies := range syntax.Runs(exprs) {
		items = append(items, times(value(expr), copies))
	}
	return text.List(items, "and")
}

func times(reading string, copies int) string {
	if copies == 1 {
		return reading
	}
	return fmt.Sprintf("%s %d times", reading, copies)
}

func call(expr *syntax.Call) string {
	switch reading := expr.Function.Reading; expr.Function.Most {
	case 1:
		return steps(expr.Arguments[0]) + ", " + reading
	case 2:
		return steps(expr.Arguments[0]) + ", " + reading + " " + value(expr.Arguments[1])
	default:
		return reading + " " + values(expr.Arguments)
	}
}
