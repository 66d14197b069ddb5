package reelview

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/text"
)

// Statement is a figure as people read it.
type Statement struct {
	analysis.Figure
	Shown, Remark string
}

// stated shows a figure by its unit.
func stated(figure analysis.Figure) Statement {
	shown := Share(figure.Value.Number)
	switch whole := figure.Value.Whole.(type) {
	case slots.Coins:
		shown = whole.String()
	case *big.Int:
		shown = humanize.BigComma(whole)
	}
	switch {
	case figure.Value.Unit == analysis.Mean:
		shown = strconv.FormatFloat(figure.Value.Number, 'f', 4, 64)
	case figure.Value.Unit == analysis.Amount && figure.Value.Whole == nil:
		shown = text.Grouped(int64(figure.Value.Number))
	}
	return Statement{Figure: figure, Shown: shown}
}

// roughChance is a chance that was sampled or, with no samples, came from the transform.
// It leaves out the digits that are only noise.
func roughChance(chance float64, samples int64) (shown, oneIn string) {
	noise := analysis.Noise
	switch {
	case samples > 0:
		noise = random.ChanceMargin(chance, samples)
	case chance < noise:
		return Share(noise), "under 1 in a trillion"
	case chance > 1-noise:
		return Share(1), render.OneIn(1)
	}
	if chance == 0 || chance > 0.01 {
		return Share(chance), render.OneIn(chance)
	}
	digits := max(math.Ceil(math.Log10(chance/noise)), 2)
	unit := math.Pow(10, math.Ceil(-math.Log10(chance))-digits)
	return Share(chance), render.OneIn(1 / (math.Round(1/chance/unit) * unit))
}

// roughly marks an estimate, unless it is only a bound.
func roughly(shown string) string {
	if strings.HasPrefix(shown, "<") {
		return shown
	}
	return "~" + shown
}

// marking returns how to mark the figures that come from some samples, or from none.
func marking(samples int64) func(shown string) string {
	if samples > 0 {
		return roughly
	}
	return func(shown string) string { return shown }
}

// likelyRange gives the 95% range of an estimate.
func likelyRange(value analysis.Value) string {
	end := func(number float64) string {
		return stated(analysis.Figure{Value: value.Unit.Of(max(number, 0))}).Shown
	}
	return "95% range " + end(value.Number-value.Margin) + " to " + end(value.Number+value.Margin)
}

// Statements puts the figures of a game in words. Rounds is nil while it is being computed.
func Statements(t *render.Theme, game *slots.Game, sheet analysis.Sheet, rounds *analysis.Rounds) (all []Statement) {
	remarks := remarksOn(game, sheet, rounds)
	for _, figure := range analysis.Figures(game, sheet, rounds) {
		s, chance := stated(figure), figure.Value.Number
		isEstimate := figure.Method == analysis.Estimate
		switch unit := figure.Value.Unit; {
		case figure.Method == analysis.Pending:
			all = append(all, Statement{Figure: figure, Shown: "…"})
			continue
		case figure.Value.Margin > 0:
			s.Remark = likelyRange(figure.Value)
			if remarks[figure.Key] != "" {
				s.Remark, remarks[figure.Key] = remarks[figure.Key]+"; "+s.Remark, ""
			}
		case unit == analysis.Chance && isEstimate:
			s.Remark, isEstimate = estimateLabel(t, analysis.EstimateSpins, "spin"), false
		case unit == analysis.RoundChance && isEstimate && chance == 0:
			s.Remark = "never in " + text.Count(rounds.Whole.Samples, RoundNoun(&game.Rules))
		case unit == analysis.RoundChance && isEstimate:
			s.Shown, s.Remark = roughChance(chance, rounds.Whole.Samples)
		case unit == analysis.RoundChance && game.FreeSpins != nil:
			s.Shown, s.Remark = roughChance(chance, 0)
		case unit == analysis.RoundChance, unit == analysis.Chance:
			s.Remark = render.OneIn(chance)
		}
		if s.Remark += remarks[figure.Key]; isEstimate {
			s.Shown = roughly(s.Shown)
		}
		all = append(all, s)
	}
	return all
}

// remarksOn returns what there is to add to the figures, by their keys.
func remarksOn(game *slots.Game, sheet analysis.Sheet, rounds *analysis.Rounds) map[string]string {
	method, ofRound, largest := "exact", "", render.Decimal(game.InBets(sheet.MaxWin))+" times the bet"
	uncapped := method
	if sheet.Samples > 0 {
		method, uncapped = "estimate", ""
	}
	if rounds != nil && !rounds.ReturnExact {
		method = "estimate; 95% range " + render.Percent(rounds.RTPRange[0], 3) + " to " + render.Percent(rounds.RTPRange[1], 3)
	}
	if game.FreeSpins != nil {
		ofRound = ", of a round"
	}
	if !sheet.MaxWinExact {
		largest = "or more: the search was cut short"
	}
	return map[string]string{
		"rtp":               method,
		"uncapped_rtp":      uncapped,
		"wild_rtp":          Share(sheet.RTP-sheet.WildRTP) + " if wilds were blanks",
		"round_hit_rate":    ofRound,
		"stddev":            "bets" + ofRound,
		"cap":               "times the bet, which is " + game.MostWin().String(),
		"spins_per_feature": "on average",
		"feature_mean_win":  "bets, without the paid spin's",
		"max_win":           largest,
	}
}

// withKeys returns the figures that have some keys, in the order of those.
func withKeys(figures []Statement, keys ...string) (found []Statement) {
	for _, key := range keys {
		if i := slices.IndexFunc(figures, func(s Statement) bool { return s.Key == key }); i >= 0 {
			found = append(found, figures[i])
		}
	}
	return found
}

// headline draws the figures of a game. Without free spins, a round is its paid
// spin, so that needs no part of its own.
func headline(t *render.Theme, game *slots.Game, figures []Statement, width int) []string {
	switch {
	case game.FreeSpins != nil:
		figures = slices.DeleteFunc(slices.Clone(figures), func(f Statement) bool { return f.Name == "" })
	case game.Cap > 0:
		figures = withKeys(figures, "rtp", "round_hit_rate", "stddev", "cap", "cap_chance",
			"uncapped_rtp", "ways_rtp", "scatter_rtp", "wild_rtp", "max_win", "combinations")
	default:
		figures = withKeys(figures, "rtp", "ways_rtp", "scatter_rtp", "wild_rtp", "hit_rate", "stddev", "max_win", "combinations")
	}
	table := render.Table{Align: "<>", Gap: 2}
	var remarks []string
	add := func(name, value, remark string) {
		table.Add(name, t.Strong.Draw(value))
		remarks = append(remarks, t.Muted.Draw(remark))
	}
	for i, figure := range figures {
		if figure.Key == "uncapped_rtp" {
			add("", "", "")
			add(t.Heading.Draw("Before the cap"), "", "")
		}
		if game.FreeSpins != nil && figure.Of == analysis.OfPaidSpin {
			if figures[i-1].Of != analysis.OfPaidSpin {
				add("The paid spin alone", "", "")
			}
			figure.Name = "  " + strings.ToLower(strings.Replace(figure.Name, "  ", "return ", 1))
		}
		add(figure.Name, figure.Shown, figure.Remark)
	}
	return withRemarks(table.Lines(), remarks, width)
}

// withRemarks puts each remark after its line, or under it if there is no room.
func withRemarks(lines, remarks []string, width int) (joined []string) {
	for i, line := range lines {
		if whole := strings.TrimRight(line+"  "+remarks[i], " "); remarks[i] == "" || render.Width(whole) <= width {
			joined = append(joined, whole)
		} else {
			joined = append(joined, line, render.Spaces(max(render.Width(line)-render.Width(remarks[i]), 2))+remarks[i])
		}
	}
	return joined
}

// estimateLabel marks a chance that was sampled, past the budget for an exact one.
func estimateLabel(t *render.Theme, samples int64, noun string) string {
	return fmt.Sprintf("estimate from %s, %s%s", text.Count(samples, noun), t.PlusMinus(), render.Percent(random.ChanceMargin(0.5, samples), 2))
}

// Share formats a share of the bets, or of the spins.
func Share(share float64) string {
	if share >= 0 {
		return render.Percent(share, 4)
	}
	return strings.NewReplacer("-<", ">-", "->", "<-").Replace("-" + render.Percent(-share, 4))
}
