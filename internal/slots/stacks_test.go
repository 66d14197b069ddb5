package slots_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/slots"
	"dicetui/internal/slots/slotstest"
)

func stackRules(rows int) *slots.Rules {
	return &slots.Rules{Reels: 1, Heights: []slots.Heights{slots.Always(rows)}, Symbols: []slots.Symbol{{}, {}, {}, {Scatter: true}, {Scatter: true}}}
}

// isRoomy reports whether a strip has all its stacks apart, and no two scatters in a window.
func isRoomy(rules *slots.Rules, strip slots.Strip, stacks int) bool {
	for stop := range strip {
		scatters := 0
		for row := range min(rules.MostRows(), len(strip)) {
			if rules.Symbols[strip.At(stop+row)].Scatter {
				scatters++
			}
		}
		if scatters > 1 {
			return false
		}
	}
	return len(strip.Stacks()) == stacks
}

func TestALayoutIsRoomyWheneverItCanBe(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		// Any roomy strip proves that its counts allow one. Those built here are as tight as can be.
		rules := stackRules(rapid.IntRange(1, 6).Draw(t, "rows"))
		var strip slots.Strip
		for range rapid.IntRange(1, 12).Draw(t, "scatters") {
			strip = append(strip, slots.SymbolID(rapid.IntRange(3, 4).Draw(t, "scatter")))
			for end := len(strip) + max(rules.MostRows()-1, 1); len(strip) < end; {
				symbol := rapid.SampledFrom([]slots.SymbolID{0, 0, 1, 2}).Draw(t, "symbol")
				strip = append(strip, symbol)
			}
		}
		stacks := strip.Stacks()
		require.True(t, isRoomy(rules, strip, len(stacks)))
		laid := rules.LayOut(stacks, rules.MostRows())
		require.True(t, isRoomy(rules, laid, len(stacks)), laid)
		require.ElementsMatch(t, stacks, laid.Stacks())
		require.Equal(t, laid, rules.LayOut(rapid.Permutation(stacks).Draw(t, "order"), rules.MostRows()))
	})
}

func TestLongAndCrowdedLayouts(t *testing.T) {
	t.Parallel()
	rules := stackRules(3)
	for counts, roomy := range map[[4]int]bool{
		{5000, 3000, 1500, 500}: true, {3334, 3333, 0, 3333}: true, {4000, 3000, 2990, 10}: true, {20, 3, 2, 1}: false, {2, 2, 0, 5}: false, {1}: true,
		{200, 120, 50, 30}: true, {100, 70, 30, 100}: true, {450, 440, 10, 100}: true,
	} {
		var stacks []slots.Stack
		for id, count := range counts {
			stacks = append(stacks, slices.Repeat([]slots.Stack{{Symbol: slots.SymbolID(id), Height: 1}}, count)...)
		}
		strip := rules.LayOut(stacks, rules.MostRows())
		assert.Equal(t, roomy, isRoomy(rules, strip, len(stacks)), counts)
		for id, count := range counts {
			assert.Equal(t, count, strip.Count(slots.SymbolID(id)))
		}
	}
}

func TestWhatCountsGive(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `
rows = 3
bet = 1
reels = [{ A = 7, K = 7, g = 4, s = 2 }, { w = [2, 3], s = 2, g = 4, K = 8, A = 6 }, { A = 6, K = 2, g = 1, s = 3 }]
symbol = [{ name = "A" }, { name = "K" }, { name = "g" }, { name = "w", wild = true }, { name = "s", scatter = true }]`)
	var strips []string
	for _, strip := range game.Strips {
		var names strings.Builder
		for _, id := range strip {
			names.WriteString(game.Symbols[id].Name)
		}
		strips = append(strips, names.String())
	}
	assert.Equal(t, []string{"AKgAKsAKgAKgAKsAKAgK", "KAgKAwwwsKgAKAKgKAwwKsKgA", "KAsAgAsAKAsA"}, strips, "a released layout may not change")
}
