package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/play"
	"dicetui/internal/present"
	"dicetui/internal/text"
)

const showsAll = "ctrl+o shows all"

// resultLines draws the last result in at most the room given.
func resultLines(theme *present.Theme, rolls []play.Roll, room size) []string {
	switch {
	case len(rolls) == 0 || room.height < 1:
		return nil
	case len(rolls) == 1:
		return oneRoll(theme, &rolls[0], room)
	}
	return severalRolls(theme, rolls, room)
}

// oneRoll draws the total large, with the dice beside it if they fit there.
func oneRoll(theme *present.Theme, roll *play.Roll, room size) []string {
	const gap, leastBeside = 2, 14
	total, pen := text.Number(roll.Total), theme.TotalPen(roll)
	lines, notation := bigDigits(total), theme.Muted.Draw(text.Shorten(roll.Title(), room.width))
	beside := room.width - present.Widest(lines) - gap
	if !theme.Unicode || room.height < bigDigitRows || beside < leastBeside {
		lines = []string{theme.Selected.Draw(" "+total+" ") + " " + cmp.Or(theme.Verdict(roll), notation)}
		return append(lines, diceLines(theme, roll, size{room.width, room.height - 1})...)
	}
	lines, sum := pen.Each(lines...), "= "+total
	if len(roll.Detail)+1+len(sum) <= beside {
		return present.Beside(lines, []string{notation, theme.Detail(roll, beside) + " " + sum, theme.Verdict(roll)}, gap)
	}
	if room.height == bigDigitRows {
		return present.Beside(lines, []string{notation, theme.Detail(roll, beside), cmp.Or(theme.Verdict(roll), theme.Muted.Draw(showsAll))}, gap)
	}
	lines = present.Beside(lines, []string{notation, sum, theme.Verdict(roll)}, gap)
	return append(lines, diceLines(theme, roll, size{room.width, room.height - bigDigitRows})...)
}

func diceLines(theme *present.Theme, roll *play.Roll, room size) []string {
	lines, whole := theme.DetailLines(roll, room.width, room.height)
	if !whole && room.height > 1 {
		lines, _ = theme.DetailLines(roll, room.width, room.height-1)
		lines = append(lines, theme.Muted.Draw(text.Grouped(len(roll.Dice))+" dice · "+showsAll))
	}
	return lines
}

// severalRolls gives each roll a line, or else shows only the totals.
func severalRolls(theme *present.Theme, rolls []play.Roll, room size) (lines []string) {
	if len(rolls) > room.height {
		return totalsOnly(theme, rolls, room)
	}
	repeats := !slices.ContainsFunc(rolls, func(roll play.Roll) bool { return label(&roll) != label(&rolls[0]) })
	for _, verdict := range []func(*play.Roll) string{theme.Verdict, theme.ShortVerdict} {
		table := present.Table{Align: "><", Gap: 2}
		for i := range rolls {
			roll := &rolls[i]
			row := []string{theme.TotalPen(roll).Draw(text.Number(roll.Total)), verdict(roll), theme.Detail(roll, room.width)}
			if !repeats {
				row = append(row, theme.Muted.Draw(text.Shorten(label(roll), room.width)))
			}
			table.Add(row...)
		}
		lines = table.Lines()
		if present.Widest(lines) <= room.width {
			break
		}
	}
	return lines
}

// rollCount counts rolls, and those of them that met a check.
func rollCount(rolls []play.Roll) string {
	checks, successes := 0, 0
	for _, roll := range rolls {
		if roll.Check != nil {
			checks++
		}
		if roll.Check != nil && roll.Check.Success {
			successes++
		}
	}
	if checks < len(rolls) {
		return text.Count(len(rolls), "roll")
	}
	return fmt.Sprintf("%d of %d pass", successes, checks)
}

// label tells a roll from others on its line.
func label(roll *play.Roll) string {
	return cmp.Or(strings.Join(roll.Descriptions, ", "), roll.Expanded, roll.Notation)
}

func totalsOnly(theme *present.Theme, rolls []play.Roll, room size) []string {
	lines, used := []string{""}, 0
	for i := range rolls {
		total := text.Number(rolls[i].Total)
		if used+len(total) > room.width && len(lines) >= room.height-1 {
			lines[len(lines)-1] += theme.Muted.Draw("…")
			break
		}
		if used+len(total) > room.width {
			lines, used = append(lines, ""), 0
		}
		lines[len(lines)-1] += theme.TotalPen(&rolls[i]).Draw(total) + " "
		used += len(total) + 1
	}
	lines = append(lines, theme.Muted.Draw(rollCount(rolls)+" · "+showsAll))
	return lines[:min(len(lines), room.height)]
}
