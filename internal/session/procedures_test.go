package session

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
)

// procedure is a line with the faces drawn. What is nil is not checked.
type procedure struct {
	Saved    []string
	Notation string
	Faces    []float64
	Total    *float64 // of the last roll
	Totals   []float64
	Verdict  string
	Check    *engine.Check
	Error    bool
	Warning  *bool
	Says     string // in the error or a warning
}

func TestProcedures(t *testing.T) {
	t.Parallel()
	systems, err := library.Open(library.Options{})
	require.NoError(t, err)
	for _, c := range dicetest.ReadCases[procedure](t, "testdata/procedures.jsonl") {
		given := &engine.Given{Faces: c.Faces}
		roller := &engine.Roller{Source: given}
		if c.Faces == nil {
			roller.Source = ones{}
		}
		plan, err := Read(c.Notation, resolve.World{Definitions: resolve.Chain{definitions(t, c.Saved...), systems}})
		var rolls []history.Roll
		if err == nil {
			rolls, err = plan.Roll(roller)
		}
		if c.Error {
			require.ErrorContains(t, err, c.Says, c.Notation)
			require.ErrorAs(t, err, new(*parser.Error), "%s: the error has its place", c.Notation)
			continue
		}
		require.NoError(t, err, c.Notation)
		require.NoError(t, given.Leftover(), c.Notation)
		c.assertGives(t, rolls)
	}
}

func (c procedure) assertGives(t *testing.T, rolls []history.Roll) {
	last := rolls[len(rolls)-1]
	if c.Total != nil {
		assert.InDelta(t, *c.Total, last.Total, 0, c.Notation)
	}
	for i, total := range c.Totals {
		assert.InDelta(t, total, rolls[i].Total, 0, c.Notation)
	}
	assert.Equal(t, c.Verdict, last.Verdict, c.Notation)
	assert.Equal(t, c.Check, last.Check, c.Notation)
	if c.Warning != nil {
		assert.Equal(t, *c.Warning, len(last.Warnings) > 0, c.Notation)
		assert.Contains(t, strings.Join(last.Warnings, "\n"), c.Says, c.Notation)
	}
}

// ones is a Source that never runs out, and so causes no error of its own.
type ones struct{}

func (ones) Draw(shape syntax.Shape) (float64, error) { return shape.Lowest(), nil }
