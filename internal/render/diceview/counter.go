package diceview

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/ledger"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// mostNamed is how many counters and decks one report names.
const mostNamed = 12

// Resetting reports what the resets and shuffles of a line did, or is "" if it has none.
func Resetting(t *render.Theme, result *session.LineResult) string {
	var reports []string
	for _, reset := range result.Resets {
		var found []string
		for _, balance := range reset.Found {
			name := t.Accent.Draw("@" + balance.Name)
			if balance.Counter != nil {
				name += t.Muted.Draw(" (was " + text.Number(balance.Counter.Value) + ")")
			}
			found = append(found, name)
		}
		switch names := text.List(someOf(found, mostNamed), "and"); {
		case found == nil: // the line is being rerolled
		case reset.IsIdle:
			reports = append(reports, names+" has no card out")
		case reset.IsShuffle:
			reports = append(reports, "shuffled "+names)
		default:
			reports = append(reports, "reset "+names)
		}
	}
	return strings.Join(reports, "; ")
}

// Undoing reports what an undo took back, and what that leaves.
func Undoing(t *render.Theme, undone *session.Undone) string {
	report := "undid " + t.Strong.Draw(text.Shorten(text.Clean(undone.String()), 60))
	if len(undone.Shifts) > 0 {
		report += ": " + t.Accent.Draw(Shifts(undone.Shifts, mostNamed))
	}
	return report
}

// Shifts says what becomes of some counters and decks, naming at most so many.
func Shifts(shifts []session.Shift, most int) string {
	said := make([]string, len(shifts))
	for i, shift := range shifts {
		said[i] = shift.String()
	}
	return strings.Join(someOf(said, most), ", ")
}

func someOf(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(slices.Clip(items[:most]), text.Grouped(len(items)-most)+" more")
}

// mostPips is how many steps can be counted at a glance.
const mostPips = 12

// Gauge draws a counter as ●●○○○○ if it has at most so many steps, or else as 30/44 or 30,
// and a deck as 49/52. A slash is always before a maximum.
func Gauge(t *render.Theme, balance ledger.Balance, pips int) string {
	if deck := balance.Deck; deck != nil {
		return t.Strong.Draw(text.Number(float64(deck.Left()))) + "/" + text.Number(float64(deck.Size))
	}
	value, bounds := balance.Counter.Value, balance.Counter.Bounds
	number := t.Strong.Draw(text.Number(value))
	if bounds == nil {
		return number
	}
	steps, filled := bounds.Max-bounds.Min, value-bounds.Min
	if steps < 1 || steps > float64(min(pips, mostPips)) || steps != math.Floor(steps) || filled != math.Floor(filled) {
		return number + "/" + text.Number(bounds.Max)
	}
	drawn := t.Strong.Draw(strings.Repeat("●", int(filled))) + t.Muted.Draw(strings.Repeat("○", int(steps-filled)))
	if bounds.Min != 0 { // they do not count the value
		return drawn + " " + number
	}
	return drawn
}

// Sheet draws as many of the first counters and decks as fit, in order of name, and says
// how many more there are.
func Sheet(t *render.Theme, balances []ledger.Balance, width, height int) (lines []string) {
	type phrase struct{ key, drawn string }
	var phrases []phrase
	for room := (width + len(" | ")) * height; len(phrases) < len(balances) && room > 0; {
		balance := balances[len(phrases)]
		drawn := t.Accent.Draw(text.Shorten(balance.Name, max(width/2, 1))) + " " + Gauge(t, balance, mostPips)
		phrases, room = append(phrases, phrase{text.Fold(balance.Name), drawn}), room-render.Width(drawn)-len(" | ")
	}
	for shown := len(phrases); shown >= 0; shown-- {
		var inOrder []string
		for _, each := range slices.SortedFunc(slices.Values(phrases[:shown]), func(a, b phrase) int { return strings.Compare(a.key, b.key) }) {
			inOrder = append(inOrder, each.drawn)
		}
		if more := len(balances) - shown; more > 0 {
			inOrder = append(inOrder, t.Muted.Draw(text.Grouped(more)+" more"))
		}
		if lines = render.Flow(inOrder, width); len(lines) <= height {
			return lines
		}
	}
	return nil
}
