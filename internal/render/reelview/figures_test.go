package reelview

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARareChanceHasOnlyTheDigitsThatAreKnown(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		times   float64
		samples int64
		want    string
	}{
		{21_215_065_938, 0, "1 in 21,000,000,000"},
		{3_174_647, 0, "1 in 3,174,650"},
		{17_288, 0, "1 in 17,288"},
		{2e12, 0, "under 1 in a trillion"},
		{666_667, 2_000_000, "1 in 670,000"},
		{9.14, 2_000_000, "1 in 9.1"},
	} {
		_, oneIn := roughChance(1/c.times, c.samples)
		assert.Equal(t, c.want, oneIn)
	}
}
