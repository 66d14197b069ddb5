package history

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/random"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/slots/slotstest"
)

const gameWithFreeSpins = `
rows = 1
bet = 1
reels = [["star"], ["a", "wild"], ["a", "wild"]]
symbol = [
  { name = "a", pays.3 = 0.5 },
  { name = "wild", wild = true, multiplier = [2, 3] },
  { name = "star", scatter = true, pays.1 = 2 },
]
free_spins = { spins.1 = 40, multiplier = 3, retrigger.1 = 1, reels = [["a", "a", "star"], ["wild"], ["a"]] }`

func storedRound(t *testing.T) (*Game, slots.Round) {
	played := slotstest.Game(t, gameWithFreeSpins)
	stored := Game{Rules: played.Rules, Return: &analysis.Return{RTP: 0.5, StdDev: 2}}
	game, err := decodeGame(stored.Encode())
	require.NoError(t, err)
	require.Equal(t, &stored, game)
	return game, played.Play(random.Seed(1).Reels())
}

func TestARoundIsStoredWholeAndListedShort(t *testing.T) {
	t.Parallel()
	game, round := storedRound(t)
	draft := DraftRound(round, "")
	read, err := game.DecodeRound(draft.Whole.JSON)
	require.NoError(t, err)
	assert.Equal(t, round, read)

	listed, err := game.DecodeRound(draft.Record.JSON)
	require.NoError(t, err)
	round.Free = round.Free[:30]
	assert.Equal(t, round, listed)
}

func TestAnyRoundReadsBackTheSame(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		played := slotstest.DrawGame(t)
		game, err := decodeGame((&Game{Rules: played.Rules}).Encode())
		require.NoError(t, err)
		round := played.Play(random.Seed(rapid.Uint64().Draw(t, "seed")).Reels())
		draft := DraftRound(round, "")
		read, err := game.DecodeRound(cmp.Or(draft.Whole.JSON, draft.Record.JSON))
		require.NoError(t, err)
		require.Equal(t, round, read)
	})
}

func TestAChangeOfRulesDoesNotRewriteARound(t *testing.T) {
	t.Parallel()
	game, round := storedRound(t)
	draft := DraftRound(round, "")
	game.Symbols[0].Pays[3] *= 10
	game.Symbols[2].Pays[1] = 0
	game.FreeSpins.Spins[1] = 5
	read, err := game.DecodeRound(draft.Whole.JSON)
	require.NoError(t, err)
	assert.Equal(t, round.Win, read.Win)
	assert.Equal(t, 40, read.Paid.Awarded)
	assert.Equal(t, round.Paid.First().Scores, read.Paid.First().Scores)
	assert.Equal(t, round.Free[0].First().Scores, read.Free[0].First().Scores)
}

func TestASpinOfFormat1ShowsItsStoredWin(t *testing.T) {
	t.Parallel()
	game, err := decodeGame(`{"name":"Old","reels":2,"rows":1,"bet":1,"symbols":[{"name":"x","pays":[0,0,3]}],"wild_reels":[false,false]}`)
	require.NoError(t, err)
	assert.Nil(t, game.Return)
	round, err := game.DecodeRound(`{"grid":[["x","x"]],"stops":[0,0],"win":7.5}`)
	require.NoError(t, err)
	assert.Equal(t, "7.5", round.Win.String())
	assert.Equal(t, "7.5", round.Paid.Win.String())
	assert.Len(t, round.Paid.First().Winners(), 1)
}

func TestDamagedRoundsAreRefused(t *testing.T) {
	t.Parallel()
	game, round := storedRound(t)
	for _, c := range []struct{ old, new, want string }{
		{`"reels":3`, `"reels":4`, "its game has no shape"},
		{`"rows":1`, `"rows":0`, "its game has no shape"},
		{`"reels":3`, `"reels":3,"ladder":{}`, "its ladder has no rungs"},
		{`"scatter":2`, `"scatter":9`, "its free spins do not fit its game"},
		{`"scatter":2`, `"scatter":2,"needs_reels":[3]`, "its free spins do not fit its game"},
	} {
		_, err := decodeGame(strings.Replace(game.Encode(), c.old, c.new, 1))
		require.EqualError(t, err, c.want)
	}
	brief := DraftRound(round, "").Record.JSON
	_, err := game.DecodeRound(strings.Replace(brief, `"wild_multipliers":[`, `"wild_multipliers":[1,`, 1))
	require.EqualError(t, err, "its multipliers do not fit its reels")
	game.FreeSpins = nil
	_, err = game.DecodeRound(brief)
	require.EqualError(t, err, "its game has no free spins")
}
