package history

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilters(t *testing.T) {
	t.Parallel()
	changes := line("1d8 # Épée", "d% # ОГОНЬ", "@a_b", "@axb")
	for i := range changes.Entries {
		changes.Entries[i].Kind = KindNote
		changes.Entries[i].Time = time.Unix(int64(i+1), 0)
	}
	store := NewStore(tempPath(t))
	require.NoError(t, store.Write(changes))
	for filter, want := range map[Filter][]string{
		{Search: "éPÉE"}:                      {"1d8 # Épée"},
		{Search: "огонь"}:                     {"d% # ОГОНЬ"},
		{Search: "%"}:                         {"d% # ОГОНЬ"},
		{Search: "a_b"}:                       {"@a_b"},
		{Search: "épée  1D8"}:                 {"1d8 # Épée"},
		{Search: "' OR 1"}:                    nil,
		{Since: time.Unix(3, 0)}:              {"@axb", "@a_b"},
		{Until: time.Unix(2, 0)}:              {"1d8 # Épée"},
		{Search: "d", Since: time.Unix(2, 0)}: {"d% # ОГОНЬ"},
	} {
		assert.Equal(t, want, briefs(t)(store.Older(t.Context(), Page{Filter: filter, From: Newest, Limit: 9})), filter)
	}
}
