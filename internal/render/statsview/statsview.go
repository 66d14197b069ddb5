// Package statsview draws how the dice and the reels have treated a player, for
// the screen and the commands.
package statsview

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"dicetui/internal/render"
	"dicetui/internal/stats"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// The chances below which a result is remarked on.
const (
	unusual    = 0.05
	suspicious = 0.001
)

// mostDice is how many kinds of die are drawn. Computed sides can make thousands.
const mostDice = 12

// Draw draws the answer first, then a row for each kind of die, each game, and the
// faces of the dice that were rolled often enough to judge those.
func Draw(t *render.Theme, report stats.Report, width int) []string {
	const screen, evening = 22, 2000 // in lines, and in dice
	width = min(width, 100)
	lines := render.Wrap(t.Strong, answer(report), width)
	if report.Rolls > 0 {
		lines = append(lines, render.Wrap(t.Muted, counted(report), width)...)
	}
	if naturals := naturals(report); naturals != "" {
		lines = append(lines, render.Wrap(render.Pen{}, naturals, width)...)
	}
	if report.Damaged > 0 {
		lines = append(lines, render.Wrap(t.Bad, "Left out as damaged: "+text.Count(report.Damaged, "result")+".", width)...)
	}
	shown := report.Dice[:min(len(report.Dice), mostDice)]
	if len(shown) > 0 {
		lines = slices.Concat(lines, []string{""}, drawDice(t, shown, width))
	}
	if rest := len(report.Dice) - len(shown); rest > 0 {
		lines = append(lines, t.Muted.Draw("and "+text.Count(rest, "more kind")+" of die"))
	}
	for _, spins := range report.Games {
		lines = slices.Concat(lines, []string{""}, drawSpins(t, spins, width))
	}
	for i := range shown {
		if !shown[i].FacesAreJudged() {
			continue
		}
		chart := slices.Concat([]string{"", t.Heading.Draw(name(&shown[i]))}, drawFaces(t, shown[i].Faces, width))
		if len(lines)+len(chart) <= screen || diceIn(report) > evening {
			lines = append(lines, chart...)
		}
	}
	return lines
}

func answer(report stats.Report) string {
	die, chance := report.Strangest()
	switch {
	case len(report.Dice) == 0 && len(report.Games) == 0:
		return "No dice or spins to count."
	case len(report.Dice) == 0:
		return "No dice, only spins."
	case die == nil:
		return "Too few dice to tell luck from a curse."
	case chance >= unusual:
		return "Not cursed: these dice fell as fair dice do."
	case chance >= suspicious:
		return fmt.Sprintf("Your %s %s, which may be luck: fair dice do something this strange, in one way or another, %s.", name(die), oddity(die), howOften(chance))
	}
	return fmt.Sprintf("Your %s %s, beyond ordinary luck: fair dice do something this strange, in one way or another, %s.", name(die), oddity(die), howOften(chance))
}

func oddity(die *stats.Die) string {
	switch {
	case die.FacesAreJudged() && die.AsUneven < die.AsFar():
		return "favoured some faces"
	case die.Mean < die.Expected:
		return "ran low"
	}
	return "ran high"
}

func diceIn(report stats.Report) (dice int64) {
	for _, die := range report.Dice {
		dice += die.Count
	}
	return dice
}

func counted(report stats.Report) string {
	return fmt.Sprintf("%s in %s, as they fell: dropped and rerolled ones count too.", text.Count(diceIn(report), "die"), text.Count(report.Rolls, "roll"))
}

func naturals(report stats.Report) string {
	for _, die := range report.Dice {
		if die.Shape == syntax.Numbered(20) {
			one, twenty := die.Faces[0], die.Faces[len(die.Faces)-1]
			return fmt.Sprintf("%s and %s, where fair d20s give %s of each.",
				text.Count(twenty.Count, "natural 20"), text.Count(one.Count, "natural 1"), render.Decimal(one.Expected))
		}
	}
	return ""
}

func name(die *stats.Die) string { return text.Shorten(die.Shape.String(), 24) }

// howOften puts a chance as "1 time in 40", with no more digits than it deserves.
func howOften(chance float64) string {
	times := 1 / chance
	switch {
	case times > 1e6:
		return "less than once in a million"
	case times < 1.5:
		return "most of the time"
	case times >= 100:
		unit := math.Pow10(int(math.Log10(times)) - 1)
		times = math.Round(times/unit) * unit
	}
	return "1 time in " + text.Grouped(int64(math.Round(times)))
}

func drawDice(t *render.Theme, dice []stats.Die, width int) []string {
	const judgement = 4
	table := render.Table{Align: "<>>><", Gap: 2, Flex: map[int]render.Flex{0: {Least: 6}, judgement: {Least: 16, Wrap: true}}}
	table.Add(t.Muted.Each("die", "rolled", "mean", "expected", "against fair dice")...)
	for i := range dice {
		die := &dice[i]
		table.Add(t.Heading.Draw(name(die)), text.Grouped(die.Count), render.Decimal(die.Mean), t.Muted.Draw(render.Decimal(die.Expected)), judgeMean(die)+judgeFaces(die))
	}
	return table.Fit(width)
}

func judgeMean(die *stats.Die) string {
	side, chance := "low", die.AsLow
	if die.Mean > die.Expected {
		side, chance = "high", die.AsHigh
	}
	switch {
	case die.Count < stats.FewestToJudge:
		return "too few to judge"
	case die.AsFar() > 0.5:
		return "about average"
	case die.AsFar() >= unusual:
		return side + " but ordinary: " + howOften(chance)
	case die.AsFar() >= suspicious:
		return "unusually " + side + ": " + howOften(chance)
	}
	return "extremely " + side + ": " + howOften(chance)
}

func judgeFaces(die *stats.Die) string {
	if !die.FacesAreJudged() || die.AsUneven >= unusual {
		return ""
	}
	return "; uneven faces: " + howOften(die.AsUneven)
}

// drawFaces joins neighbouring faces if there are more than a d20's.
func drawFaces(t *render.Theme, faces []stats.Face, width int) []string {
	const mostRows, joinedRows, longestBar = 20, 10, 40
	perRow := 1
	if len(faces) > mostRows {
		perRow = (len(faces) + joinedRows - 1) / joinedRows
	}
	chart := render.BarChart{Table: render.Table{Align: ">", Gap: 2}}
	chart.AddBar(0, t.Bar, t.Muted.Each("face", "came up", "expected")...)
	for row := range slices.Chunk(faces, perRow) {
		var count int64
		var expected float64
		for _, face := range row {
			count += face.Count
			expected += face.Expected
		}
		label := text.Number(row[0].Value)
		if len(row) > 1 {
			label += " to " + text.Number(row[len(row)-1].Value)
		}
		chart.AddBar(float64(count), t.Bar, label, text.Grouped(count), t.Muted.Draw(humanize.FormatFloat("#,###.#", expected)))
	}
	return render.Indent(chart.Draw(min(width-2, render.Widest(chart.Lines())+longestBar)), 2)
}

func drawSpins(t *render.Theme, spins stats.Spins, width int) []string {
	coins := func(amount float64) string { return humanize.Commaf(math.Round(amount*100) / 100) }
	figures := fmt.Sprintf(" · %s · bet %s · won %s", text.Count(spins.Count, "spin"), coins(spins.Staked()), coins(spins.Won))
	lines := []string{render.Cut(t.Heading.Draw(text.Clean(spins.Name))+figures, width)}
	return append(lines, render.Wrap(render.Pen{}, judgeSpins(spins), width)...)
}

func judgeSpins(spins stats.Spins) string {
	returned := "Returned " + render.Percent(spins.Return(), 1)
	if !spins.Known {
		return returned + ". The game's exact return was not stored with these spins."
	}
	low, high := spins.LikelyRange()
	place := "within"
	if spins.Return() < low {
		place = "below"
	} else if spins.Return() > high {
		place = "above"
	}
	judgement := fmt.Sprintf("%s, against an exact return of %s. That is %s the likely range for %s, %s to %s.", returned,
		render.Percent(spins.Exact.RTP, 2), place, text.Count(spins.Count, "spin"), render.Percent(low, 0), render.Percent(high, 0))
	if spins.Exact.DeviationMargin > 0 {
		judgement += " The range is an estimate, since the game's deviation was sampled."
	}
	if spins.Exact.BeforeCap {
		judgement += " Both leave out the game's cap."
	}
	if spins.IsRough() {
		judgement += " With so few the range is rough: one big win outweighs all the rest."
	}
	return judgement
}
