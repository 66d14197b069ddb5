package reelview

import (
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
)

// What an edit did to a game's figures.

// ReturnChange says what an edit did to a game's return.
func ReturnChange(t *render.Theme, before, after float64) string {
	if Share(before) == Share(after) {
		return "return " + t.Strong.Draw(Share(after)) + t.Muted.Draw(", as before")
	}
	return fmt.Sprintf("return %s %s %s %s", Share(before), t.Arrow(), t.Strong.Draw(Share(after)),
		t.Muted.Draw(fmt.Sprintf("(%+.4f points)", (after-before)*100)))
}

// Watched returns the figures that a designer keeps in view, named to stand alone.
func Watched(rules *slots.Rules, figures []Statement) []Statement {
	if rules.FreeSpins == nil {
		figures = withKeys(figures, "rtp", "uncapped_rtp", "hit_rate", "stddev", "cap_chance", "max_win")
	} else {
		figures = withKeys(figures, "rtp", "base_rtp", "free_rtp", "uncapped_rtp", "round_hit_rate", "hit_rate", "stddev",
			"trigger_chance", "spins_per_feature", "feature_mean_win", "cap_chance", "max_win")
	}
	for i, figure := range figures {
		figures[i] = standingAlone(rules, figure)
		if figure.Key == "trigger_chance" || figure.Key == "cap_chance" {
			figures[i].Shown = figure.Remark
		}
		if figure.Value.Margin > 0 && figure.Value.Unit == analysis.Chance {
			figures[i].Shown = roughly(render.OneIn(figure.Value.Number))
		}
	}
	return figures
}

// standingAlone names a figure for a list that lacks the sheet's headings.
func standingAlone(rules *slots.Rules, figure Statement) Statement {
	switch {
	case figure.Key == "uncapped_rtp":
		figure.Name = "  before the cap"
	case figure.Key == "cap_chance":
		figure.Name = "Cap reached"
	case figure.Of == analysis.OfPaidSpin && rules.FreeSpins != nil:
		figure.Name += ", paid spin"
	}
	return figure
}

// BeforeAndAfter draws each figure after what it was. One that is new stands alone.
func BeforeAndAfter(t *render.Theme, before, after []Statement, width int) []string {
	table := render.Table{Align: "<><><", Gap: 2, Flex: map[int]render.Flex{0: {Least: 12}, 4: {Drop: true}}}
	for _, now := range after {
		i := slices.IndexFunc(before, func(f Statement) bool { return f.Key == now.Key })
		if i < 0 {
			table.Add(now.Name, "", "", t.Strong.Draw(now.Shown))
			continue
		}
		was := before[i]
		pen, change := t.Strong, ""
		switch {
		case was.Shown == now.Shown:
			pen, change = render.Pen{}, "as before"
		case strings.HasSuffix(was.Shown, "%"):
			change = fmt.Sprintf("%+.4f points", (now.Value.Number-was.Value.Number)*100)
		}
		table.Add(now.Name, was.Shown, t.Arrow(), pen.Draw(now.Shown), t.Muted.Draw(change))
	}
	return table.Fit(width)
}
