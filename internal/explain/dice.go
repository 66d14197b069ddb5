package explain

import (
	"cmp"
	"fmt"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

func dice(term *syntax.Dice) string {
	count, dice := fmt.Sprint(term.Count), "dice"
	if term.CountFrom != nil {
		count = value(term.CountFrom)
	} else if term.Count == 1 {
		dice = "die"
	}
	switch {
	case term.SidesFrom != nil:
		return fmt.Sprintf("%s %s of %s sides", count, dice, value(term.SidesFrom))
	case term.Shape == syntax.Fate:
		return fmt.Sprintf("%s Fate %s", count, dice)
	case term.Shape == syntax.FateBlanks:
		return fmt.Sprintf("%s Fate %s with four blank faces", count, dice)
	}
	return count + " " + text.Shorten(term.Shape.String(), 60)
}

func group(expr *syntax.Group) string {
	if expr.RanksDice() {
		return steps(expr.SubRolls[0]) + loneSubRollModifiers(expr.Modifiers)
	}
	reading := "roll " + values(expr.SubRolls) + modifiers(expr.Modifiers, syntax.Shape{}, "totals")
	if expr.Modifiers.Find(syntax.Target) == nil && !keepsOne(expr.Modifiers) {
		reading += ", add them up"
	}
	return reading
}

func keepsOne(modifiers syntax.Modifiers) bool {
	keep := cmp.Or(modifiers.Find(syntax.KeepHighest), modifiers.Find(syntax.KeepLowest))
	return keep != nil && keep.N == 1
}

func resultDice(term *syntax.ResultDice) string {
	count := fmt.Sprintf("%d dice", term.Count)
	if term.CountFrom != nil {
		count = value(term.CountFrom) + " dice"
	} else if term.Count == 1 {
		count = "1 die"
	}
	if faces := faces(term.Faces); faces != "" {
		return fmt.Sprintf("roll %s for %s", count, faces)
	}
	return fmt.Sprintf("roll %s of %d listed faces", count, len(term.Faces))
}

// faces returns nothing if there are too many to read out.
func faces(listed []syntax.Expr) string {
	const most = 6
	var readings []string
	for face, copies := range syntax.Runs(listed) {
		if len(readings) == most {
			return ""
		}
		read := value
		if labelled, isLabelled := face.(*syntax.Labelled); isLabelled && labelled.Formula == nil {
			read = result
		}
		readings = append(readings, read(face))
		if copies > 1 {
			readings[len(readings)-1] += fmt.Sprintf(" (%d of %d)", copies, len(listed))
		}
	}
	return text.List(readings, "or")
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
