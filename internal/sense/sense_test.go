package sense

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAVerdictHasTheSenseOfItsWords(t *testing.T) {
	t.Parallel()
	for want, verdicts := range map[Sense][]string{
		Good:    {"extreme success", "Hit", "messy critical", "success with fear", "strong hit with a match", "yes, but"},
		Mixed:   {"weak hit", "partial success", "tie"},
		Bad:     {"failure with hope", "no", "not a success", "pushed failure, 1 trauma, 0 gear damage"},
		Dire:    {"bestial failure", "critical glitch", "fumble", "snake eyes"},
		Unknown: {"", "heads", "no encounter", "19 to hit", "a bard who has had one hit song", "blue eyes", "a dead end", "mountain pass", "Miss Reed"},
	} {
		for _, verdict := range verdicts {
			assert.Equal(t, want, Of(verdict), verdict)
		}
	}
}
