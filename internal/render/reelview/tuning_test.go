package reelview

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"dicetui/internal/slots/tune"
)

func TestTheAdviceFitsTheDirectionOfWhatIsFarOff(t *testing.T) {
	t.Parallel()
	reached := tune.Figures{tune.Return: 0.9598, tune.Trigger: 0.02}
	for _, c := range []struct {
		trigger float64
		farOff  []tune.Figure
		want    string
	}{
		{0.5, []tune.Figure{tune.Trigger}, "for free spins more often, award them for fewer scatters, or make them worth less"},
		{0.001, []tune.Figure{tune.Trigger}, "for rarer free spins, lengthen the strips or ask for more scatters"},
		{0, []tune.Figure{tune.Trigger}, "a figure stays about as it is unless you give it a target too"},
		{0.02, nil, "they are very near, so try another seed, or longer strips for finer steps"},
	} {
		brief := tune.Brief{Targets: tune.Figures{tune.Return: 0.96, tune.Trigger: c.trigger}}
		assert.Equal(t, c.want, TuningAdvice(brief, tune.Result{After: reached, FarOff: c.farOff}))
	}
}
