package history

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheBacklogGivesUpItsOldestResults(t *testing.T) {
	t.Parallel()
	var changes Changes
	for _, line := range []string{"a", "b", "c", "d", "e"} {
		changes.Entries = append(changes.Entries, Draft{Row: Row{Line: line}, Faces: make([]byte, maxBacklog/4)})
	}
	b := backlog{}.with(changes).trimmed()
	assert.Equal(t, 2, b.dropped)
	require.Len(t, b.Entries, 3)
	assert.Equal(t, "c", b.Entries[0].Line)
}

func TestRetriesTakeASmallShareOfTheTime(t *testing.T) {
	t.Parallel()
	full := errors.New("the disk is full")
	assert.Equal(t, 500*time.Millisecond, retryDelay(full, time.Millisecond))
	assert.Equal(t, 12*time.Second, retryDelay(full, 120*time.Millisecond))
	assert.Equal(t, 500*time.Millisecond, retryDelay(ErrLocked, time.Second))
}
