package explain

import (
	"fmt"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// modifiers explains each modifier after a comma. Items is what they work on. The
// shape is zero for sub-rolls, and for dice whose sides are computed.
func modifiers(list syntax.Modifiers, shape syntax.Shape, items string) (reading string) {
	for i := range list {
		reading += ", " + modifier(&list[i], shape, items)
	}
	return reading
}

// loneSubRollModifiers is for a group that ranks dice, but tests its total.
func loneSubRollModifiers(list syntax.Modifiers) (reading string) {
	for i := range list {
		switch m := &list[i]; {
		case m.Kind == syntax.Target:
			reading += ", count 1 if the total is " + Point(m.Point)
		case m.Kind == syntax.Failure:
			reading += ", or -1 if it is " + Point(m.Point)
		case m.Kind.Selects():
			reading += ", " + modifier(m, syntax.Shape{}, "dice") + " of all those dice"
		default:
			reading += ", " + modifier(m, syntax.Shape{}, "dice")
		}
	}
	return reading
}

func modifier(m *syntax.Modifier, shape syntax.Shape, items string) string {
	if m.From != nil {
		return "apply " + m.String()
	}
	n, point := text.Number(m.N), pointOn(m, shape)
	switch m.Kind {
	case syntax.Min:
		return fmt.Sprintf("raise anything below %s to %[1]s", n)
	case syntax.Max:
		return fmt.Sprintf("lower anything above %s to %[1]s", n)
	case syntax.Explode:
		return explosion(m, point)
	case syntax.Reroll:
		return "reroll " + point + once(m)
	case syntax.Unique:
		if m.Point.IsSet() {
			return "reroll duplicates of " + point + once(m)
		}
		return "reroll duplicates" + once(m)
	case syntax.KeepHighest:
		return "keep the highest" + howMany(m)
	case syntax.KeepLowest:
		return "keep the lowest" + howMany(m)
	case syntax.DropLowest:
		return "drop the lowest" + howMany(m)
	case syntax.DropHighest:
		return "drop the highest" + howMany(m)
	case syntax.Target:
		return fmt.Sprintf("count the %s that show %s", items, point)
	case syntax.Failure:
		return "subtract those that show " + point
	case syntax.CriticalSuccess:
		return "mark " + point + " as a critical success"
	case syntax.CriticalFailure:
		return "mark " + point + " as a critical failure"
	case syntax.Sort:
		if m.Descending {
			return "sort high to low"
		}
		return "sort low to high"
	}
	return m.String()
}

func pointOn(m *syntax.Modifier, shape syntax.Shape) string {
	switch {
	case m.Point.IsSet() || !shape.IsZero():
		return Point(m.PointFor(shape))
	case m.Kind == syntax.Reroll || m.Kind == syntax.CriticalFailure:
		return "the lowest face"
	}
	return "the highest face"
}

func explosion(m *syntax.Modifier, point string) string {
	reading := "explode on " + point
	if m.Compound {
		reading += " into one die"
	}
	if m.Penetrate {
		reading += ", each extra roll 1 less"
	}
	// Whoever typed !=3, rather than the shorter !3, may have meant "not equal".
	if m.Point.Comparison == syntax.Equal && !m.Penetrate && m.End-m.Start >= len(m.String()) {
		reading += fmt.Sprintf(` ("not %s" is <>%[1]s)`, point)
	}
	return reading
}

func once(m *syntax.Modifier) string {
	if m.Once {
		return " once"
	}
	return ""
}

func howMany(m *syntax.Modifier) string {
	if m.N == 1 {
		return ""
	}
	return " " + text.Number(m.N)
}
