// Package diceview draws rolls and their odds, for the screen and the commands.
package diceview

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// Roll draws a roll on one line, as its Output reads.
func Roll(t *render.Theme, roll *history.Roll) string {
	working, sign := roll.Working, " = "
	if working.EndsInTotal() {
		working, sign = working[:len(working)-1], ""
	}
	detail, _ := wrap(fragments(t, working), math.MaxInt, 1)
	line := roll.Title() + ": " + detail[0] + sign + t.Strong.Draw(text.Number(roll.Total))
	return strings.Join(append([]string{line}, Phrases(t, roll.Ending())...), ", ")
}

// SavedRoll draws a saved roll as the line that saves it.
func SavedRoll(t *render.Theme, roll history.SavedRoll) string {
	return t.Accent.Draw("@"+roll.Name) + roll.Parameters + " = " + roll.Notation
}

// Saving reports that a line saved a roll.
func Saving(t *render.Theme, result *session.LineResult) string {
	report := "saved " + SavedRoll(t, result.Save)
	if result.Replaced != "" {
		report += t.Muted.Draw(", in place of " + result.Replaced)
	}
	if result.Cleared != nil {
		report += ", and removed its counter" + t.Muted.Draw(" (was "+text.Number(result.Cleared.Value)+")")
	}
	return report
}

// TotalPen returns the pen for a roll's total.
func TotalPen(t *render.Theme, roll *history.Roll) render.Pen {
	switch {
	case roll.Check == nil:
		return t.Strong
	case roll.Check.Success:
		return t.Good
	}
	return t.Bad
}

// fragment is a part of a working that has one pen.
type fragment struct {
	text  string
	pen   render.Pen
	die   *engine.Die // if it is one
	leads int         // cells that must follow it on its line, such as for a die's comma
}

// fragments yields a working bit by bit, so that a huge one costs only what is read.
func fragments(t *render.Theme, working engine.Working) iter.Seq[fragment] {
	return func(yield func(fragment) bool) {
		for _, piece := range working {
			if piece.Kind != engine.Pool {
				if !yield(fragment{text: piece.Text}) {
					return
				}
				continue
			}
			if !yield(fragment{text: "[", leads: 3}) {
				return
			}
			for i, die := range piece.Dice {
				if i > 0 && !yield(fragment{text: ", "}) || !yield(fragment{string(die.AppendText(nil)), DiePen(t, die), &piece.Dice[i], 1}) {
					return
				}
			}
			if !yield(fragment{text: "]"}) {
				return
			}
		}
	}
}

// DetailWidth returns the width of a roll's working, or just over limit.
func DetailWidth(roll *history.Roll, limit int) (width int) {
	for f := range fragments(&render.Theme{}, roll.Working) {
		width += render.Width(f.text)
		if width > limit {
			return limit + 1
		}
	}
	return width
}

// Detail draws the working of a roll on one line of at most width cells.
func Detail(t *render.Theme, roll *history.Roll, width int) string {
	lines, _ := DetailLines(t, roll, width, 1)
	return strings.Join(lines, "")
}

// DetailLines draws the working of a roll on at most height lines of width cells,
// and reports whether it all fits.
func DetailLines(t *render.Theme, roll *history.Roll, width, height int) (lines []string, whole bool) {
	if isLoop(roll.Working) && height > 1 {
		return Tiles{Theme: t, Working: roll.Working, Size: NoTile}.drawRounds(width, height)
	}
	return wrap(fragments(t, roll.Working), width, height)
}

func wrap(fragments iter.Seq[fragment], width, height int) (lines []string, whole bool) {
	if height < 1 {
		return nil, false
	}
	width = max(width, 1)
	var line strings.Builder
	used := 0
	for f := range fragments {
		for f.text != "" {
			size := render.Width(f.text)
			if size <= width-used && (size+f.leads <= width-used || used == 0 || len(lines) == height-1) {
				line.WriteString(f.pen.Draw(f.text))
				used += size
				break
			}
			if len(lines) == height-1 {
				return append(lines, render.Cut(line.String()+f.pen.Draw(f.text), width)), false
			}
			if f.leads == 0 || used == 0 { // a die moves to the next line whole, if it can
				head := ansi.Truncate(f.text, width-used, "")
				if space := strings.LastIndexByte(head, ' '); space >= 0 && f.text[len(head)] != ' ' {
					head = head[:space]
				}
				if head == "" && used == 0 {
					head, _ = ansi.FirstGraphemeCluster(f.text, ansi.GraphemeWidth)
				}
				line.WriteString(f.pen.Draw(head))
				f.text = strings.TrimLeft(f.text[len(head):], " ")
			}
			lines = append(lines, line.String())
			used = 0
			line.Reset()
		}
	}
	return append(lines, line.String()), true
}

// DiePen returns the pen for what matters most about a die.
func DiePen(t *render.Theme, die engine.Die) render.Pen {
	switch flags := die.Flags; {
	case flags.Has(engine.Dropped):
		return t.Dropped
	case flags.Has(engine.CriticalSuccess):
		return t.CriticalGood
	case flags.Has(engine.CriticalFailure):
		return t.CriticalBad
	case flags.Has(engine.Failure | engine.Bane):
		return t.Bad
	case isSuccess(die):
		return t.Good
	case flags.Has(engine.Counted):
		return t.Heading
	case flags.Has(engine.AnyExplosion):
		return t.Exploded
	case flags.Has(engine.AnyChange):
		return t.Changed
	}
	return render.Pen{}
}

// isSuccess reports whether a die met a target, or the test of a count.
func isSuccess(die engine.Die) bool {
	return die.Flags.Has(engine.Success) || die.Flags.Has(engine.Tested) && die.Flags.Has(engine.Counted)
}

// DieStory tells what happened to a die, such as "rerolled; was 1".
func DieStory(die engine.Die) string {
	story := strings.ReplaceAll(strings.Join(slices.Compact(die.Flags.Names()), ", "), "_", " ")
	if die.Past == nil {
		return story
	}
	if die.Side > 0 {
		return strings.TrimSpace(fmt.Sprintf("%s face %d %s", story, die.Side, die.Label))
	}
	if len(die.Chain) > 0 {
		story += "; rolled " + numbers(die.Chain, " + ")
	}
	if len(die.Replaced) > 0 {
		story += "; was " + numbers(die.Replaced, ", then ")
	}
	return story
}

func numbers(values []float64, separator string) string {
	const most = 50
	var written []string
	for _, value := range values[:min(len(values), most)] {
		written = append(written, text.Number(value))
	}
	if len(values) > most {
		written = append(written, "…")
	}
	return strings.Join(written, separator)
}

// Pointer draws the part of a line around a fault, and marks the fault under it.
func Pointer(t *render.Theme, fault *parser.Error, width int) []string {
	before := fault.Line[:fault.Start]
	found := text.Shorten(fault.In(fault.Line), width/2)
	if excess := render.Width(before) - width/2; excess > 0 {
		before = ansi.TruncateLeft(before, excess+1, "…")
	}
	return []string{
		render.Cut(before+t.Mistake.Draw(found)+text.Shorten(fault.Line[fault.End:], width), width),
		render.Spaces(render.Width(before)) + t.Bad.Draw(strings.Repeat("^", max(render.Width(found), 1))),
	}
}
