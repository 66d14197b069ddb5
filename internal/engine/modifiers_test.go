package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"dicetui/internal/syntax"
)

func TestEveryKindHasAStep(t *testing.T) {
	t.Parallel()
	for _, form := range syntax.ModifierForms {
		assert.True(t, int(form.Kind) < len(steps) && steps[form.Kind].run != nil, "add a step for %s", form.Spelling)
	}
}
