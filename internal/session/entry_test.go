package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/stats"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 500) }

func TestResultsAreStoredWhole(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hit = 1d8 [slash]")
	rolls := mustPlay(t, s, "@hit vs 4; 999d6!!ro<3kh500")
	spin := s.Spin()
	require.NoError(t, s.Commit())
	mustPlay(t, s, "@hit = 2")

	entries := wholeHistory(t, s.History)
	require.Len(t, entries, 3)
	assert.Equal(t, spin.Spin, *entries[0].Spin)
	assert.Equal(t, spin.Key, entries[0].Key)
	for i := range rolls[1].Working[0].Dice {
		rolls[1].Working[0].Dice[i].Place = engine.Place{} // it is not stored
	}
	assert.Equal(t, rolls[1], *entries[1].Roll)
	assert.Equal(t, rolls[0], *entries[2].Roll)
	assert.Equal(t, "1d8 vs 4 [slash]", entries[2].Roll.Expanded)
	assert.Equal(t, "1d8 vs 4 [slash]", Again(entries[2].Roll, resolve.World{}), "its saved roll is gone")
}

func TestAnyRollComesBackAsItWasStored(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		step, err := dicetest.Rolls(3).Draw(t, "roll").Resolve()
		require.NoError(t, err)
		plan := Plan{Steps: []Step{step}}
		rolls, err := plan.Roll(&engine.Roller{Source: engine.Random{Rand: random.Seed(1).Dice()}})
		if err != nil {
			t.Skip(err)
		}
		draft := rolls[0].Draft()
		if draft.Whole.JSON != "" {
			draft.Record = draft.Whole
		}
		entry := draft.Decode()
		require.NoError(t, entry.Damage)
		assert.Equal(t, rolls[0].Output(), entry.Roll.Output())
		assert.Equal(t, kindsOf(rolls[0].Working), kindsOf(entry.Roll.Working), rolls[0].Output())
		assert.Equal(t, rolls[0].WordsOnly, entry.Roll.WordsOnly)
		assert.Equal(t, rolls[0].Working.DiceCount(), entry.Roll.Working.DiceCount())
	})
}

func kindsOf(working engine.Working) (kinds []engine.Kind) {
	for _, piece := range working {
		kinds = append(kinds, piece.Kind)
	}
	return kinds
}

// sessionOnCopyOf opens a file that a release wrote.
func sessionOnCopyOf(t testing.TB, name string) *Session {
	fixture, err := os.ReadFile("../history/testdata/" + name)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "history.db")
	require.NoError(t, os.WriteFile(path, fixture, 0o600))
	return sessionAt(t, path)
}

func TestFormat1Opens(t *testing.T) {
	t.Parallel()
	s := sessionOnCopyOf(t, "format-1.db")
	entries := wholeHistory(t, s.History)
	require.Len(t, entries, 4)
	assert.Equal(t, "2026-12-25", entries[0].Time.UTC().Format(time.DateOnly))
	assert.Equal(t, "Sunken Crown", entries[0].Spin.Paid.Rules.Name)
	assert.Equal(t, 400*slots.Coin, entries[0].Spin.Win)
	assert.Equal(t, 999, entries[1].Roll.Working.DiceCount())
	assert.Equal(t, "3d6!!r3dl1: [10!!, 2d, 5r] = 15", entries[2].Roll.Output())
	assert.Equal(t, &engine.Past{Replaced: []float64{3}}, entries[2].Roll.Working[0].Dice[2].Past)
	assert.Equal(t, "@épée vs 5 [slash]: [4]+3 = 7, success by 2", entries[3].Roll.Output())
	assert.Equal(t, []history.SavedRoll{{Name: "Épée", Notation: "1d8+3 # slash"}}, SavedIn(s.History).Sorted())

	mustPlay(t, s, "@épée")
	assert.NoError(t, s.Commit())
}

// TestEveryFormatHoldsWhatWasRolled plays again what each file holds: its lines
// from the seed 5, and then its spins.
func TestEveryFormatHoldsWhatWasRolled(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"format-1-modifiers.db", "format-2.db"} {
		stored := sessionOnCopyOf(t, name).History
		lines, err := stored.Lines()
		require.NoError(t, err)
		require.Greater(t, len(lines), 10)
		again := New(newSession(t).History, 5)
		again.Game = gamefile.BuiltIn()
		again.Library = SavedIn(stored)
		for _, line := range slices.Backward(lines) {
			mustPlay(t, again, line)
		}
		for range 6 {
			again.Spin()
		}
		require.NoError(t, again.Commit())

		got, want := wholeHistory(t, stored), wholeHistory(t, again.History)
		require.Len(t, got, len(want))
		for i := range want {
			if want[i].Roll == nil {
				assert.Equal(t, want[i].Spin.Paid.First().Names(), got[i].Spin.Paid.First().Names(), name)
				continue
			}
			assert.Equal(t, want[i].Roll.Output(), got[i].Roll.Output(), name)
			assert.Equal(t, diceOf(want[i].Roll), diceOf(got[i].Roll), want[i].Roll.Notation)
		}
		gotStats, err := stats.Of(t.Context(), stored, history.Filter{})
		require.NoError(t, err)
		wantStats, err := stats.Of(t.Context(), again.History, history.Filter{})
		require.NoError(t, err)
		assert.Equal(t, wantStats.Dice, gotStats.Dice, name)
		require.Len(t, gotStats.Games, 1)
		assert.InDelta(t, wantStats.Games[0].Exact.RTP, gotStats.Games[0].Exact.RTP, 1e-12, name)
	}
}

func diceOf(roll *history.Roll) (dice []string) {
	for shape, die := range roll.Working.Dice() {
		dice = append(dice, fmt.Sprint(shape, die.Value, die.Flags.Names(), die.Past))
	}
	return dice
}

func TestAListHasOnlyTheStartOfALongRoll(t *testing.T) {
	t.Parallel()
	fresh := newSession(t, "999d6")
	require.NoError(t, fresh.Commit())
	for _, s := range []*Session{fresh, sessionOnCopyOf(t, "format-1.db")} {
		entries, err := s.History.Older(t.Context(), history.Page{Filter: history.Filter{Search: "999d"}, From: history.Newest, Limit: 1})
		require.NoError(t, err)
		require.Len(t, entries, 1)
		assert.True(t, entries[0].Cut)
		assert.Regexp(t, `^\[\d\w*(, \d\w*){50,200}\]…$`, entries[0].Roll.Working.String())
	}
}
