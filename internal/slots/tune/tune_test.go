package tune

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/random"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/slots/slotstest"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 40) }

func quietly(Progress) {}

// drawGame gives a small game strips that are long enough to tune.
func drawGame(t *rapid.T) *slots.Game {
	game := slotstest.DrawGame(t)
	game.Cap = min(game.Cap, 40)
	stream := random.Seed(rapid.Uint64().Draw(t, "strips")).Reels()
	for _, strips := range [][]slots.Strip{game.Strips, game.FreeStrips} {
		for reel := range strips {
			for range 20 {
				strips[reel] = slices.Insert(strips[reel], stream.IntN(len(strips[reel])), slots.SymbolID(stream.IntN(3)))
			}
		}
	}
	if feature := game.FreeSpins; feature != nil {
		if feature.Ladder != nil || feature.Retrigger.Mean(game.ScatterChances(slots.Free, feature.Scatter, feature.NeedsReels)) > 0.9 {
			feature.Retrigger = nil
		}
		if game.Carries() {
			feature.Ladder = &slots.Ladder{Multipliers: []int{2, 3}} // sampling the deviation would take too long
		}
	}
	return game
}

// onTheSheet returns the figures that rtp gives for a game's file.
func onTheSheet(t require.TestingT, game *slots.Game) Figures {
	var file strings.Builder
	require.NoError(t, gamefile.Write(&file, "", game))
	read := slotstest.Game(t, file.String())
	require.Equal(t, game, read)
	sheet := analysis.SheetOf(read)
	if read.Cap > 0 {
		sheet.Return = analysis.RoundsOf(sheet).Return
	}
	return Figures{sheet.RTP, sheet.HitRate, sheet.TriggerChance, sheet.StdDev}
}

func requireAlike(t require.TestingT, rules *slots.Rules, reel int, keep []slots.SymbolID, old, now slots.Strip) {
	require.InDelta(t, len(old), len(now), float64(len(old))/5)
	tallest := rules.Heights[reel].Tallest()
	for _, stack := range old.Stacks() {
		tallest = max(tallest, stack.Height)
	}
	for _, stack := range now.Stacks() {
		require.LessOrEqual(t, stack.Height, tallest)
	}
	for id := range slots.SymbolID(len(rules.Symbols)) {
		require.Equal(t, old.Count(id) > 0, now.Count(id) > 0)
		for other, symbol := range rules.Symbols {
			if better := rules.Symbols[id]; !better.Scatter && !symbol.Scatter && symbol.FormsWays() && better.Pay(rules.Reels) > symbol.Pay(rules.Reels) && old.Count(id) < old.Count(slots.SymbolID(other)) {
				require.LessOrEqual(t, now.Count(id), now.Count(slots.SymbolID(other)), "what pays more stays rarer")
			}
		}
		others := func(stack slots.Stack) bool { return stack.Symbol != id }
		if slices.Contains(keep, id) {
			require.ElementsMatch(t, slices.DeleteFunc(old.Stacks(), others), slices.DeleteFunc(now.Stacks(), others))
		}
		if rules.Symbols[id].Scatter {
			chances := func(strip slots.Strip) []float64 {
				return (&slots.Game{Rules: slots.Rules{Heights: rules.Heights[reel:]}, Strips: []slots.Strip{strip}}).ScatterChances(slots.Paid, id, nil)
			}
			require.LessOrEqual(t, lastPossible(chances(now)), lastPossible(chances(old)))
		}
	}
}

func lastPossible(chances []float64) (last int) {
	for n, chance := range chances {
		if chance > 0 {
			last = n
		}
	}
	return last
}

func TestTuningKeepsItsPromises(t *testing.T) {
	t.Parallel()
	met := 0
	rapid.Check(t, func(t *rapid.T) {
		game := drawGame(t)
		before := onTheSheet(t, game)
		brief := Brief{Keep: rapid.SliceOfN(rapid.SampledFrom([]slots.SymbolID{0, 3, 4}), 0, 2).Draw(t, "keep")}
		aimed := Figure(rapid.IntRange(0, 3).Draw(t, "figure"))
		brief.Targets[aimed] = before[aimed] * rapid.SampledFrom([]float64{0.9, 0.97, 1.05}).Draw(t, "factor")
		tune := func() Result {
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			result, err := Tune(ctx, game, brief, 1, func(p Progress) {
				if p.Steps == 25 {
					stop()
				}
			})
			require.NoError(t, err)
			return result
		}
		result := tune()
		require.Equal(t, before, result.Before)
		require.Equal(t, before, onTheSheet(t, game), "the old game is left alone")
		require.Equal(t, onTheSheet(t, result.Game), result.After)
		require.Equal(t, game.Rules, result.Game.Rules)
		require.Len(t, result.Game.FreeStrips, len(game.FreeStrips))
		tuned := slices.Concat(result.Game.Strips, result.Game.FreeStrips)
		for i, old := range slices.Concat(game.Strips, game.FreeStrips) {
			requireAlike(t, &game.Rules, i%game.Reels, brief.Keep, old, tuned[i])
		}
		if result.Missed != nil || brief.Targets[aimed] == 0 {
			return
		}
		met++
		require.Equal(t, result, tune(), "a seed gives the same game")
		want := before
		want[aimed] = brief.Targets[aimed]
		within := Figures{0.0001, 0.005, 0.02 * want[Trigger], 0.15 * want[Deviation]}
		within[aimed] = Figures{0.0001, 0.001, 0.01 * want[Trigger], 0.02 * want[Deviation]}[aimed]
		for figure := range want {
			require.InDelta(t, want[figure], result.After[figure], within[figure]+1e-15)
		}
	})
	assert.Positive(t, met)
}

func TestWithoutCascadesAnEditsEstimateHasTheExactReturnAndTrigger(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.OneOf(rapid.Custom(slotstest.DrawGame), rapid.Custom(drawGame)).Draw(t, "game")
		if game.Ladder = nil; game.FreeSpins != nil {
			game.FreeSpins.Ladder = nil
		}
		d, stream := newDraft(game, nil), random.Seed(1).Reels()
		for range 30 {
			if e, isAnEdit := d.randomEdit(stream); isAnEdit {
				if figures, ends := d.try(e); ends {
					d.become(d.edited(e))
					sheet := analysis.SheetOf(d.game)
					require.InDelta(t, sheet.RTP, figures[Return], 1e-9*(1+sheet.RTP))
					require.InDelta(t, sheet.TriggerChance, figures[Trigger], 1e-9)
				}
			}
		}
	})
}

func TestAVariantTakesFewEdits(t *testing.T) {
	t.Parallel()
	for _, game := range gamefile.BuiltIns() {
		for _, rtp := range []float64{0.94, 0.88} {
			steps := 0
			result, err := Tune(t.Context(), game, Brief{Targets: Figures{Return: rtp}}, 1, func(p Progress) { steps = p.Steps })
			require.NoError(t, err)
			assert.Empty(t, result.Missed)
			assert.InDelta(t, rtp, result.After[Return], 0.0001)
			assert.Less(t, steps, map[bool]int{false: 6, true: 60}[game.HasCascades()], "an edit changes two stops at most")
		}
	}
}

func tuneTheBrief(t testing.TB, seed random.Seed) {
	game, err := gamefile.NewSource("testdata/brief.toml").Load()
	require.NoError(t, err)
	wild, _ := game.Wild()
	result, err := Tune(t.Context(), game, Brief{Figures{0.96, 0.30, 1.0 / 120, 8}, []slots.SymbolID{wild}}, seed, quietly)
	require.NoError(t, err)
	require.Empty(t, result.Missed)
}

func TestADraftIsTunedToItsBrief(t *testing.T) {
	t.Parallel()
	tuneTheBrief(t, 1)
}

func TestABolderTargetOutOfReachLeadsAsFar(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	game := slotstest.Game(t, `rows = 2
bet = 10
reels = [{ a = 8, b = 9, s = 4 }, { a = 8, b = 9, s = 4 }]
symbol = [{ name = "a", pays.2 = 10 }, { name = "b" }, { name = "s", scatter = true }]
free_spins.spins.2 = 1`)
	var reached []float64
	for _, oneIn := range []float64{5000, 1e6} {
		result, err := Tune(t.Context(), game, Brief{Targets: Figures{Trigger: 1 / oneIn}}, 1, quietly)
		require.NoError(t, err)
		require.Contains(t, result.Missed, Trigger)
		require.Less(t, result.After[Trigger], result.Before[Trigger]/2)
		reached = append(reached, result.After[Trigger])
	}
	assert.LessOrEqual(t, reached[1], reached[0])
}

// TestWhatASeedTunes fails on a machine that fuses multiply-adds, if rounding decides a tie.
// Any change to the search changes the sum.
func TestWhatASeedTunes(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	sum := crc32.NewIEEE()
	for seed := range random.Seed(20) {
		result, err := Tune(t.Context(), gamefile.BuiltIn(), Brief{Targets: Figures{Return: 0.9, HitRate: 0.4}}, seed, quietly)
		require.NoError(t, err)
		require.NoError(t, gamefile.Write(sum, "", result.Game))
	}
	assert.Equal(t, uint32(0x5958f9f), sum.Sum32())
}

func TestAGameThatCanOnlyBeEstimatedIsRefused(t *testing.T) {
	t.Parallel()
	game := gamefile.BuiltIns()[1]
	game.Cap = 100
	game.Symbols[0].Pays[3]++ // by a millionth of a coin
	_, err := Tune(t.Context(), game, Brief{Targets: Figures{Return: 0.9}}, 1, quietly)
	assert.ErrorContains(t, err, "the capped return of Night Market can only be estimated")
}

// BenchmarkVariants runs on the built-in games, and on any files that match DICETUI_GAMES.
func BenchmarkVariants(b *testing.B) {
	more, _ := filepath.Glob(os.Getenv("DICETUI_GAMES"))
	for _, path := range append(gamefile.BuiltInNames(), more...) {
		game, err := gamefile.NewSource(path).Load()
		require.NoError(b, err)
		for _, rtp := range []float64{0.94, 0.92, 0.88} {
			b.Run(fmt.Sprintf("%s/%v", filepath.Base(path), rtp), func(b *testing.B) {
				for seed := random.Seed(0); b.Loop(); seed++ {
					result, err := Tune(b.Context(), game, Brief{Targets: Figures{Return: rtp}}, seed, quietly)
					require.NoError(b, err)
					require.Empty(b, result.Missed)
				}
			})
		}
	}
}

func BenchmarkBrief(b *testing.B) {
	for seed := random.Seed(0); b.Loop(); seed++ {
		tuneTheBrief(b, seed)
	}
}
