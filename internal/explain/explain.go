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
	"dicetui/internal/text"
)

// Roll explains one resolved roll.
func Roll(roll parser.Roll) string {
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
func Reset(reset parser.Reset) string {
	switch {
	case reset.IsShuffle:
		return "put all the cards of @" + reset.Name + " back"
	case reset.Name == "":
		return "remove every counter, and refill every deck"
	}
	return "remove the counters of @" + reset.Name + ", and refill its decks"
}

func deal(deal *parser.Deal) string {
	reading := "deal " + text.Count(deal.Cards, "card") + " of @" + deal.Deck
	if len(deal.Holders) > 0 {
		reading += " to " + text.List(deal.Holders, "and")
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

var operators = map[arithmetic.Operator]string{
	arithmetic.Add:       "add",
	arithmetic.Subtract:  "subtract",
	arithmetic.Multiply:  "multiply by",
	arithmetic.Divide:    "divide by",
	arithmetic.Remainder: "take the remainder after dividing by",
	arithmetic.Power:     "raise to the power of",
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
		if !isNumber(expr) {
			return steps(expr.Operand) + ", negate it"
		}
	case *parser.Binary:
		return operations(expr)
	case *parser.Call:
		return call(expr)
	case *parser.ResultDice:
		return resultDice(expr)
	case *parser.Name:
		return name(expr)
	case *parser.Check:
		return steps(expr.Left) + "; succeed on " + point(expr.Comparison, expr.Right)
	case *parser.If:
		return choice(expr)
	case *parser.Cases:
		return cases(expr)
	case *parser.Labelled:
		return result(expr)
	case *parser.Let:
		return let(expr)
	case *parser.Repeat:
		return loop(expr)
	case *parser.Draw:
		return "draw " + draw(expr)
	case *parser.Table:
		if len(expr.Beside) > 0 {
			return steps(expr.Roll) + " for each column of the table @" + expr.Name
		}
		return steps(expr.Roll) + " on the table @" + expr.Name
	case *parser.Invalid:
		return steps(expr.Term)
	}
	return "take " + cmp.Or(noun(expr), expr.String())
}

func operations(expr *parser.Binary) string {
	first, chain := expr.Chain()
	readings := []string{steps(first)}
	for _, operation := range chain {
		readings = append(readings, operators[operation.Operator]+" "+value(operation.Right))
	}
	return strings.Join(readings, ", ")
}

// name reads what a name stands for. A long definition from the library has its
// own help, and is only named.
func name(expr *parser.Name) string {
	const longestRead = 60
	if expr.Meaning == nil {
		return "take " + expr.String()
	}
	if expr.Origin == parser.FromLibrary {
		if meaning := (parser.Roll{Expr: expr}).Print(parser.Printing{Limit: longestRead}); len(meaning) > longestRead {
			return "roll " + parser.Roll{Expr: expr}.Print(parser.Printing{Limit: parser.MaxLength, LibraryByName: true})
		}
	}
	return steps(expr.Meaning)
}

// value explains an expression as a thing, so that a step can use it.
func value(expr parser.Expr) string {
	if reading := noun(expr); reading != "" {
		return reading
	}
	return "(" + steps(expr) + ")"
}

// noun returns nothing for an expression that only reads as steps.
func noun(expr parser.Expr) string {
	switch expr := expr.(type) {
	case *parser.Number:
		return expr.String()
	case *parser.Bound:
		if expr.Binding.Role == parser.LoopNumber && expr.Binding.Written == parser.RoundsName {
			return "the number of rounds"
		}
		return "@" + expr.Binding.Written
	case *parser.Sides:
		return "the sides of " + value(expr.Of)
	case *parser.For:
		return gathering(expr)
	case *parser.Chosen:
		return chosen(expr)
	case *parser.Draw:
		return draw(expr)
	case *parser.Total:
		if expr.Name == parser.LastName {
			return "the last total"
		}
		return expr.String()
	case *parser.Query:
		return answer(expr)
	case *parser.Dice:
		if len(expr.Modifiers) == 0 {
			return dice(expr)
		}
	case *parser.Negation:
		if isNumber(expr) {
			return expr.String()
		}
	case *parser.Invalid:
		return value(expr.Term)
	case *parser.Name:
		if expr.Meaning == nil {
			return expr.String()
		}
		if expr.Origin == parser.FromArgument || expr.Origin == parser.FromLibrary && !parser.HasDice(expr) {
			return value(expr.Meaning)
		}
	case *parser.Parens:
		if parser.Is[*parser.Name](expr.Inner) && !parser.HasDice(expr) {
			return value(expr.Inner)
		}
	}
	return ""
}

func isNumber(expr parser.Expr) bool {
	_, isLiteral := parser.Literal(expr)
	return isLiteral
}

func values(exprs []parser.Expr) string {
	var items []string
	for expr, copies := range parser.Runs(exprs) {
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

func dice(term *parser.Dice) string {
	count, dice := fmt.Sprint(term.Count), "dice"
	if term.CountFrom != nil {
		count = value(term.CountFrom)
	} else if term.Count == 1 {
		dice = "die"
	}
	switch {
	case term.SidesFrom != nil:
		return fmt.Sprintf("%s %s of %s sides", count, dice, value(term.SidesFrom))
	case term.Shape == parser.Fate:
		return fmt.Sprintf("%s Fate %s", count, dice)
	case term.Shape == parser.FateBlanks:
		return fmt.Sprintf("%s Fate %s with four blank faces", count, dice)
	}
	return count + " " + text.Shorten(term.Shape.String(), 60)
}

func group(expr *parser.Group) string {
	if expr.RanksDice() {
		return steps(expr.SubRolls[0]) + loneSubRollModifiers(expr.Modifiers)
	}
	reading := "roll " + values(expr.SubRolls) + modifiers(expr.Modifiers, parser.Shape{}, "totals")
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
	switch reading := expr.Function.Reading; expr.Function.Most {
	case 1:
		return steps(expr.Arguments[0]) + ", " + reading
	case 2:
		return steps(expr.Arguments[0]) + ", " + reading + " " + value(expr.Arguments[1])
	default:
		return reading + " " + values(expr.Arguments)
	}
}
