package diceview

import (
	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

// Room is where a result is drawn. It keeps to the preferred rows unless its dice
// need more.
type Room struct {
	Width           int
	Preferred, Most int
	Tumble          int    // while the dice are in the air, the frame from 1
	More            string // says how to see what does not fit
}

// hidden blanks lines that would tell how the dice land, and keeps their room.
func (r Room) hidden(lines []string) []string {
	for i := 0; r.Tumble > 0 && i < len(lines); i++ {
		lines[i] = render.Spaces(render.Width(lines[i]))
	}
	return lines
}

// ShownWorking returns a roll's working, without a last step that only repeats the total.
func ShownWorking(roll *history.Roll) engine.Working {
	if last := len(roll.Working) - 1; last >= 0 && roll.Working[last].Kind == engine.Total {
		return roll.Working[:max(last-1, 0)]
	}
	return roll.Working
}

// InBrief draws a roll's name, cut to a width, and its total or else its words.
func InBrief(t *render.Theme, roll NamedRoll, width int) string {
	outcome := headlinePen(t, roll.Roll).Draw(text.Number(roll.Total))
	switch {
	case isWords(roll.Roll):
		outcome = verdictPen(t, roll.Verdict).Draw(text.Shorten(roll.Verdict, width))
	case roll.Verdict == "" && roll.Check == nil:
		outcome = t.Strong.Draw(text.Number(roll.Total))
	}
	if roll.Name == "" {
		return outcome
	}
	return text.Shorten(roll.Name, width) + roll.Number + ": " + outcome
}

// Order draws rolls in brief, one after another.
func Order(t *render.Theme, rolls []NamedRoll, width int, isNumbered bool) []string {
	var items []string
	for i, roll := range rolls[:min(len(rolls), width)] {
		place := ""
		if isNumbered {
			place = t.Muted.Draw(text.Grouped(i+1) + ". ")
		}
		items = append(items, place+InBrief(t, roll, width/2))
	}
	return render.Flow(items, width)
}
