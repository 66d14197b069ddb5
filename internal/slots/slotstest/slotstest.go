// Package slotstest has what tests of the reels share: random small games, and a
// plain player to hold the real one against.
package slotstest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
)

// Game returns the game in the text of a file.
func Game(t require.TestingT, file string) *slots.Game {
	game, err := gamefile.Parse("game.toml", []byte(file))
	require.NoError(t, err, file)
	return game
}

// Board scores a typed grid as a paid spin.
func Board(t require.TestingT, game *slots.Game, typed string) slots.Board {
	board, err := game.ParseBoard(typed, game.LowestMode(slots.Paid))
	require.NoError(t, err)
	return board
}

var names = []string{"a", "b", "c", "wild", "star", "moon"}

// DrawGame makes a small game with any mix of the rules, by way of its file.
func DrawGame(t *rapid.T) *slots.Game {
	reels := rapid.IntRange(2, 4).Draw(t, "reels")
	rows, cells := drawRows(t, reels)
	cascades, freeCascades := drawCascades(t), drawCascades(t)
	shortestRun, stops := 1, rapid.SliceOfN(rapid.SampledFrom(append([]string{"star", "wild"}, names...)), 1, 5)
	if cascades+freeCascades != "" && rapid.IntRange(0, 4).Draw(t, "may cascade for ever") < 4 {
		shortestRun, stops = 2, rapid.Map(rapid.Permutation(append([]string{"star"}, names...)), func(all []string) []string { return all[:8-reels] })
	}
	file := rows + "bet = 2.5\n" + cascades + drawLine(t, "cap", "1", "3", "40", "1500") + drawStrips(t, reels, stops)
	for _, name := range names {
		shortest, longest := shortestRun, reels
		file += fmt.Sprintf("[[symbol]]\nname = %q\n", name)
		switch name {
		case "wild":
			file += "wild = true\n" + drawLine(t, "except", `["a"]`, `["b", "c"]`) + drawWildMultiplier(t, "multiplier")
		case "star", "moon":
			file += "scatter = true\n"
			shortest, longest = 1, cells
		}
		for _, length := range rapid.SliceOfNDistinct(rapid.IntRange(shortest, longest), 0, 4, rapid.ID).Draw(t, "lengths") {
			file += fmt.Sprintf("pays.%d = %s\n", length, rapid.SampledFrom([]string{"1", "0.1", "7", "0", "250"}).Draw(t, "pay"))
		}
	}
	if rapid.IntRange(0, 3).Draw(t, "has no feature") == 3 {
		return Game(t, file)
	}
	file += "[free_spins]\nscatter = 'star'\n" + freeCascades + drawAwards(t, cells) +
		drawLine(t, "needs_reels", "[1]", "[2, 1]") + drawLine(t, "multiplier", "3", "{ 1 = 2, 2 = 5 }") + drawWildMultiplier(t, "wild_multiplier")
	if rapid.Bool().Draw(t, "has free strips") {
		file += drawStrips(t, reels, stops)
	}
	game := Game(t, file)
	for _, scatters := range drawScatters(t, cells) {
		retrigger := &game.FreeSpins.Retrigger
		*retrigger = append(*retrigger, make([]int, max(scatters+1-len(*retrigger), 0))...)
		(*retrigger)[scatters] = rapid.IntRange(1, 3).Draw(t, "retrigger")
	}
	if MeanRetrigger(game) > 0.8 {
		game.FreeSpins.Retrigger = nil
	}
	return game
}

// drawRows returns their line, and the cells of the largest grid.
func drawRows(t *rapid.T, reels int) (line string, cells int) {
	if rapid.Bool().Draw(t, "is a rectangle") {
		rows := rapid.IntRange(1, 3).Draw(t, "rows")
		return fmt.Sprintf("rows = %d\n", rows), reels * rows
	}
	heights := make([]string, reels)
	for reel := range heights {
		rows := rapid.IntRange(1, 3).Draw(t, "rows")
		heights[reel], cells = strconv.Itoa(rows), cells+rows
		if rows > 1 && rapid.IntRange(0, 2).Draw(t, "is drawn") == 2 {
			heights[reel] = fmt.Sprintf("{ 1 = 2, %d = 3 }", rows)
		}
	}
	return "rows = [" + strings.Join(heights, ", ") + "]\n", cells
}

func drawCascades(t *rapid.T) string {
	if !rapid.Bool().Draw(t, "cascades") {
		return ""
	}
	return drawLine(t, "cascades", "{ multipliers = [2, 3, 5] }", "{ step = 1, carry = true }", "{}",
		"{ multipliers = [1, 4, 2], step = 2, carry = true }", "{ multipliers = [3, 1], step = 2 }", "{ multipliers = [1, 3], carry = true }")
}

func drawStrips(t *rapid.T, reels int, stops *rapid.Generator[[]string]) string {
	strips := make([]string, reels)
	for reel := range strips {
		strips[reel] = `["` + strings.Join(stops.Draw(t, "strip"), `", "`) + `"]`
	}
	return "reels = [" + strings.Join(strips, ", ") + "]\n"
}

// drawLine gives a key one of some values, or leaves it out.
func drawLine(t *rapid.T, key string, values ...string) string {
	value := rapid.SampledFrom(append(values, "")).Draw(t, key)
	if value == "" {
		return ""
	}
	return key + " = " + value + "\n"
}

func drawWildMultiplier(t *rapid.T, key string) string {
	return drawLine(t, key, "{ 1 = [2, 2, 5], 2 = 3 }", "2", "{ 2 = 4 }", "[1, 3]")
}

func drawAwards(t *rapid.T, cells int) (lines string) {
	for _, scatters := range drawScatters(t, cells) {
		lines += fmt.Sprintf("spins.%d = %d\n", scatters, rapid.IntRange(1, 3).Draw(t, "award"))
	}
	return lines
}

func drawScatters(t *rapid.T, cells int) []int {
	return rapid.SliceOfNDistinct(rapid.IntRange(1, min(cells, 5)), 1, 3, rapid.ID).Draw(t, "scatters")
}
