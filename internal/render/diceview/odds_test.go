package diceview

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
)

var unstyled = render.NewTheme(render.Plain, true)

func chartOf(t *testing.T, notation string) Chart {
	o, err := odds.Of(t.Context(), dicetest.Parse(t, notation))
	require.NoError(t, err)
	return Chart{Name: notation, Odds: o}
}

func TestLargeTotalsAreWrittenInFull(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "1000000000001 to 1000000000006", Range(chartOf(t, "1000000000000+d6").Odds))
}

func TestChart(t *testing.T) {
	t.Parallel()
	chart := chartOf(t, "2d4")
	chart.Rolled = new(7.0)
	assert.Equal(t, []string{
		" 25%       ▃▃ ▆▆ ▃▃       ",
		"     ▄▄ ▇▇ ██ ██ ██ ▇▇ ▄▄ ",
		"     2  3  4  5  6  ▲  8  ",
	}, drawChart(unstyled, chart, 26, 3))

	chart.AtLeast = true
	assert.Equal(t, []string{
		"100% ▆▆ ▅▅ ▃▃ ▁▁          ",
		"     ██ ██ ██ ██ ▅▅ ▃▃ ▁▁ ",
		"     2  3  4  5  6  ▲  8  ",
	}, drawChart(unstyled, chart, 26, 3))
}

func TestAFlatChartIsNoSlab(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{
		" 25% ▄▄▄ ▄▄▄ ▄▄▄ ▄▄▄ ",
		"      1   2   3   4  ",
	}, drawChart(unstyled, chartOf(t, "d4"), 21, 9))
}

func TestAComparisonHasOneScale(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{
		"2d2 · mean 3",
		" 50%         ▆▆▆     ",
		"         ▇▇▇ ███ ▇▇▇ ",
		"d4 · mean 2.5",
		" 50%                 ",
		"     ▇▇▇ ▇▇▇ ▇▇▇ ▇▇▇ ",
		"      1   2   3   4  ",
	}, drawComparison(unstyled, []Chart{chartOf(t, "2d2"), chartOf(t, "d4")}, 21, 7))
}

func TestABarListKeepsTheRolledRowInView(t *testing.T) {
	t.Parallel()
	var o odds.Odds
	for row := range 4 {
		o.Verdicts = append(o.Verdicts, odds.Verdict{Label: "row " + strconv.Itoa(row+1), P: float64(row+1) / 20})
	}
	assert.Equal(t, []string{
		"  row 3 15.0% ▆▆▆▆▆▆",
		"▸ row 4 20.0% ▆▆▆▆▆▆▆▆",
		"3 more · 65.0%",
	}, Verdicts(o).Marking("row 4").Draw(unstyled, 22, 3))
	assert.Equal(t, []string{"▸ otherwise 50%"}, Verdicts(o).Marking("").Draw(unstyled, 22, 1))
}

func TestDrawingSuitsAnyRangeAndRoom(t *testing.T) {
	t.Parallel()
	styled := render.NewTheme(render.Colour, true)
	list := BarList{Rows: []odds.Verdict{{Label: "成功", P: 0.5}, {Label: "a long row of a table", P: 0.4}, {Label: "x", P: 0.1}}, Rolled: "x"}
	other := chartOf(t, "2d6")
	for _, notation := range []string{"3", "d2", "d100", "4dF", "100d100", "d6!-d6!", "3d6/d8", "d6*1000", "10^(d100*3)*dF", "floor(d1000/1000)"} {
		chart := chartOf(t, notation)
		o := chart.Odds
		chart.Rolled = new(o.Highest())
		for width := 1; width < 120; width += 7 {
			height := 2 + width%9
			chart.AtLeast = width%2 == 0
			lines := drawChart(styled, chart, width, height)
			require.Contains(t, lines[len(lines)-1], "▲", notation)
			for _, lines := range [][]string{lines, drawComparison(styled, []Chart{chart, other, other}, width, height), list.Draw(styled, width, height-1)} {
				require.LessOrEqual(t, render.Widest(lines), width, notation)
				require.LessOrEqual(t, len(lines), height, notation)
			}
		}
		bins := roundBins(o, 40)
		require.LessOrEqual(t, len(bins), 41, notation)
		covered := o.Chance(syntax.Compare{Comparison: syntax.Less, Value: bins[0].From}) +
			o.Chance(syntax.Compare{Comparison: syntax.Greater, Value: bins[len(bins)-1].To})
		for _, chance := range binChances(o, bins) {
			covered += chance
		}
		assert.InDelta(t, 1, covered, 1e-9, notation)
	}
}
