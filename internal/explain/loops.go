package explain

import (
	"fmt"
	"strings"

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

var forReadings = map[string]string{"sum": "the sum of ", "max": "the highest of ", "min": "the lowest of "}

func forCall(expr *syntax.For) string {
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
	return forReadings[expr.FunctionName()] + text.List(items, "and")
}
