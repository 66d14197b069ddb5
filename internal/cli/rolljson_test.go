package cli

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/syntax"
)

func TestARollOfManyChunksIsOneObject(t *testing.T) {
	t.Parallel()
	roll := history.Roll{
		Notation: `a "b" \ é`,
		Result: engine.Result{Working: engine.Working{
			{Text: strings.Repeat(`→"`, chunkSize)},
			{Kind: engine.Pool, Shape: syntax.Fate, Dice: make([]engine.Die, 10_000)},
		}},
	}
	var written bytes.Buffer
	require.NoError(t, (&rollEncoder{writer: &written}).encode(&roll))
	var read struct {
		Notation, Detail, Output string
		Dice                     []struct{ Die string }
	}
	require.NoError(t, json.Unmarshal(written.Bytes(), &read))
	assert.Equal(t, roll.Notation, read.Notation)
	assert.Equal(t, roll.Working.String(), read.Detail)
	assert.Equal(t, roll.Output(), read.Output)
	assert.Len(t, read.Dice, 10_000)
}
