package cli

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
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

var onlyStored = []string{"-", "", "hand", "words_only", "passed_over", "cut"}

// The encoder is written by hand, so a new field of a roll could be left out unnoticed.
func TestEveryStoredFieldOfARollIsInItsJSON(t *testing.T) {
	t.Parallel()
	for _, field := range reflect.VisibleFields(reflect.TypeFor[history.Roll]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if slices.Contains(onlyStored, name) {
			assert.True(t, name != "" || field.Anonymous, "%s needs a name to be stored by", field.Name)
			continue
		}
		var roll history.Roll
		fill(reflect.ValueOf(&roll).Elem().FieldByIndex(field.Index))
		var encoded bytes.Buffer
		require.NoError(t, (&rollEncoder{writer: &encoded}).encode(&roll))
		assert.Contains(t, encoded.String(), `"`+name+`":`, "add %s to rollEncoder.encode, or to onlyStored", field.Name)
	}
}

func TestEveryStoredFieldOfARollIsInItsOutcome(t *testing.T) {
	t.Parallel()
	shownApart := []string{"notation", "expanded", "descriptions", "changes", "total", "warnings", "columns", "follow_up"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[history.Roll]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if slices.Contains(onlyStored, name) || slices.Contains(shownApart, name) {
			continue
		}
		var roll history.Roll
		fill(reflect.ValueOf(&roll).Elem().FieldByIndex(field.Index))
		assert.NotEmpty(t, roll.Outcome(), "give %s a part in Roll.Outcome, or add it to the list above", field.Name)
	}
}

// fill gives a field some value other than zero.
func fill(field reflect.Value) {
	switch field.Kind() {
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		fill(field.Elem())
	case reflect.Struct:
		for _, member := range field.Fields() {
			fill(member)
		}
	case reflect.Slice:
		field.Set(reflect.MakeSlice(field.Type(), 1, 1))
	case reflect.String:
		field.SetString("a")
	case reflect.Bool:
		field.SetBool(true)
	default:
		field.Set(reflect.ValueOf(1).Convert(field.Type()))
	}
}
