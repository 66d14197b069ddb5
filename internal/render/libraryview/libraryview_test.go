package libraryview

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"dicetui/internal/library"
	"dicetui/internal/library/tables"
	"dicetui/internal/render"
)

func TestNamesFitTheWidth(t *testing.T) {
	t.Parallel()
	files := []library.File{{Path: "a\x1b.dice", Items: []library.Item{
		{Name: "a.axe", Help: "swing the greataxe with both hands at once"},
		{Name: "a.volley", Parameters: []string{"@arrows = 1", "@distance = 30", "@cover = 0"}, Notation: "d20"},
	}}}
	theme := render.NewTheme(render.Plain, true)
	assert.Equal(t, []string{
		"a␛.dice",
		"  @a.axe  swing the greataxe with both",
		"          hands at once",
		"  @a.volley(@arrows = 1, @distance =",
		"    30, @cover = 0)",
		"          d20",
	}, Names(theme, files, 40))
	assert.Len(t, Names(theme, files, 0), 3)
	assert.LessOrEqual(t, render.Widest(Names(theme, files, 20)), 20)
}

func TestTheRowsOfATableWrapBesideTheirRanges(t *testing.T) {
	t.Parallel()
	listing := library.Listing{
		Item: library.Item{Name: "inn", Kind: library.Table, Path: "inn.md", Line: 3},
		Die:  "d6",
		Rows: []tables.Row{{Range: tables.Range{Low: 1, High: 6}, Cells: []tables.Cell{{Text: "a bed by the fire"}}}},
	}
	assert.Equal(t, []string{"@inn inn.md:3", "d6", "1-6  a bed by", "     the fire"}, Listing(render.NewTheme(render.Plain, true), listing, 15))
}
