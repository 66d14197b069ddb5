package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/library"
)

func withSystems(t *testing.T) *Session {
	systems, err := library.Open(library.Options{})
	require.NoError(t, err)
	s := newSession(t)
	s.Library = systems
	return s
}

// messages returns the error of a line, or else its warnings.
func messages(result LineResult, err error) string {
	if err != nil {
		return err.Error()
	}
	return strings.Join(result.Warnings(), "\n")
}

func TestWhereFeaturesMeet(t *testing.T) {
	t.Parallel()
	type example struct {
		Notation, Verdict, Says string
		Saved                   []string
		Before                  [][2]any
		Faces, Totals           []float64
		Total                   *float64
		Warning                 *bool
		Error                   bool
	}
	for _, c := range slices.Concat(dicetest.ReadCases[example](t, "testdata/combined.jsonl"), dicetest.ReadCases[example](t, "testdata/meant.jsonl")) {
		s := withSystems(t)
		for _, line := range c.Saved {
			storeUnchecked(t, s, line)
		}
		for _, before := range c.Before {
			mustPlay(t, s, fmt.Sprint(before[0]))
		}
		if c.Faces != nil {
			s.Dice = &engine.Given{Faces: c.Faces}
		}
		result, err := s.Play(c.Notation)
		require.Equal(t, c.Error, err != nil, "%s: %v", c.Notation, err)
		assert.Contains(t, messages(result, err), c.Says, c.Notation)
		var totals []float64
		for _, roll := range result.Rolls {
			totals = append(totals, roll.Total)
			assert.True(t, c.Verdict == "" || c.Verdict == roll.Verdict, "%s: %s", c.Notation, roll.Verdict)
		}
		if c.Total != nil {
			c.Totals = []float64{*c.Total}
		}
		if c.Totals != nil {
			assert.Equal(t, c.Totals, totals, c.Notation)
		}
		if c.Warning != nil {
			assert.Equal(t, *c.Warning, result.Warnings() != nil, c.Notation)
		}
	}
}
