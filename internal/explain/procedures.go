package explain

import (
	"fmt"
	"strings"

	"dicetui/internal/query"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

func loop(expr *syntax.Repeat) (reading string) {
	for _, carry := range expr.Carried {
		if !syntax.Is[*syntax.Bound](carry.Start.Value) {
			reading += binding(carry.Start) + "; "
		}
	}
	round := make([]string, len(expr.Bindings))
	for i, each := range expr.Bindings {
		round[i] = binding(each)
	}
	return fmt.Sprintf("%sin each round, %s; stop if %s; then %s", reading, strings.Join(round, ", then "), condition(expr.Until), result(expr.Result))
}

var gathered = map[string]string{"sum": "the sum of ", "max": "the highest of ", "min": "the lowest of "}

func gathering(expr *syntax.For) string {
	items := make([]string, len(expr.Arguments))
	for i, each := range expr.Arguments {
		items[i] = value(each.Body)
		switch {
		case each.To != nil:
			items[i] += fmt.Sprintf(" for each @%s from %s to %s", each.Binding.Written, value(each.Over), value(each.To))
		case each.Binding != nil:
			items[i] += fmt.Sprintf(" for each value @%s in %s", each.Binding.Written, value(each.Over))
		}
	}
	return gathered[expr.FunctionName()] + text.List(items, "and")
}

func chosen(expr *syntax.Chosen) string {
	var argument query.Wording
	if expr.Comparison != 0 {
		argument.Text = point(expr.Comparison, expr.Operand)
	} else if expr.Operand != nil {
		argument.Text = value(expr.Operand)
	}
	return expr.Chooser.Reading(value(expr.Of), argument)
}

func draw(expr *syntax.Draw) string {
	count := func(thing string) string {
		if number, _ := syntax.Literal(syntax.Unwrap(expr.Count)); number == 1 {
			return "1 " + strings.TrimPrefix(thing, "different ")
		}
		return value(expr.Count) + " " + thing + "s"
	}
	deck := value(expr.Deck)
	switch die := syntax.Unwrap(expr.Deck).(type) {
	case *syntax.Table:
		return count("different row") + " of the table @" + die.Name
	case *syntax.ResultDice:
		deck = fmt.Sprintf("a deck of %d", len(die.Faces))
	case *syntax.Dice:
		if die.SidesFrom != nil {
			deck = "a deck of " + value(die.SidesFrom)
		} else {
			deck = "a deck of " + text.Grouped(die.Shape.Sides())
		}
	}
	return count("card") + " from " + deck
}
