package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// keyed returns line's changes for a line with dice, which may replace another.
func keyed(key, replaces LineKey, texts ...string) Changes {
	changes := line(texts...)
	for i := range changes.Entries {
		changes.Entries[i].Key = key
		changes.Entries[i].Whole.JSON = "whole " + texts[i]
	}
	changes.Entries[0].Replaces, changes.Entries[0].Replay = replaces, []byte(texts[0])
	return changes
}

// listing lists the lines, oldest first, with their sizes and a ~ if they are replaced.
func listing(t *testing.T, store *Store) (lines string) {
	rows, err := store.Older(t.Context(), Page{From: Newest, Limit: 9, Folded: true})
	require.NoError(t, err)
	for _, row := range rows {
		if row.Standing == Replaced {
			lines = "~" + lines
		}
		lines = row.Record.JSON + string(rune('0'+row.Rolls)) + lines
	}
	return lines
}

func TestALineIsFoundFromAnyOfItsRolls(t *testing.T) {
	t.Parallel()
	store := withLines(t, tempPath(t), "a")
	require.NoError(t, store.Write(keyed(1, 0, "b", "c")))
	require.NoError(t, store.Write(Changes{Entries: []Draft{DraftNote("note")}}))
	require.NoError(t, store.Write(line("no dice")))
	last, err := store.LastWithDice()
	require.NoError(t, err)
	for _, id := range []ID{last, 3} {
		entries, replay, err := store.Line(id)
		require.NoError(t, err)
		require.Len(t, entries, 2)
		assert.Equal(t, "whole c", entries[1].Record.JSON)
		assert.Equal(t, "b", string(replay))
	}
	_, _, err = store.Line(99)
	require.ErrorIs(t, err, ErrRemoved)
}

func TestRemovingALineGivesBackWhatItReplaced(t *testing.T) {
	t.Parallel()
	store := NewStore(tempPath(t))
	for _, changes := range []Changes{keyed(1, 0, "a", "a"), keyed(2, 1, "b", "b"), keyed(3, 2, "c", "c"), line("d")} {
		require.NoError(t, store.Write(changes))
	}
	assert.Equal(t, "a2~b2~c2d1", listing(t, store))
	for _, step := range []struct {
		remove ID
		want   string
	}{{4, "a2~c2d1"}, {4, "a2~c2d1"}, {5, "a2d1"}, {7, "a2"}} {
		require.NoError(t, store.RemoveLine(step.remove))
		assert.Equal(t, step.want, listing(t, store))
	}
	long, err := oneValue[int](store, "SELECT count(*) FROM long_records")
	require.NoError(t, err)
	assert.Equal(t, 2, long)
}
