package gamefile

import (
	"maps"
	"slices"

	"dicetui/internal/slots"
	"dicetui/internal/text"
)

const rowsKey keyPath = "rows"

// readRows reads the heights of each reel. One entry for them all is repeated for as many
// as a game can have, until fitRows knows how many it has.
func (r *gameReader) readRows(rows union) {
	list, isList := rows.([]union)
	switch {
	case rows == nil:
		r.fail("", "rows is missing; add a line such as rows = 3 at the top")
	case !isList:
		r.game.Heights = slices.Repeat([]slots.Heights{r.readHeights(rowsKey, rows)}, slots.MaxReels)
	case checkReelCount(len(list)) != nil:
		r.fail(rowsKey, "a list of rows has a height for each reel, and %w", checkReelCount(len(list)))
	}
	for reel, heights := range list {
		r.game.Heights = append(r.game.Heights, r.readHeights(rowsKey.item(reel), heights))
	}
}

// tallest returns the most cells of a reel, even if fitRows is to refuse the game for having it.
func (r *gameReader) tallest(reel int) int {
	return r.game.Heights[min(reel, len(r.game.Heights)-1)].Tallest()
}

func (r *gameReader) fitRows(rows union) {
	if list, isList := rows.([]union); isList && len(list) != r.game.Reels {
		r.fail(rowsKey, "rows has %d heights, and the game has %d reels", len(list), r.game.Reels)
	}
	r.game.Heights = r.game.Heights[:r.game.Reels]
	if id, err := r.symbols.Find(slots.Gap); err == nil && !r.game.IsRectangle() {
		r.fail(symbolTables.item(int(id)), "%q stands under a short reel in a typed grid, so it cannot be a symbol", slots.Gap)
	}
}

// readHeights reads one height, or a table of heights and their weights.
func (r *gameReader) readHeights(path keyPath, value union) (heights slots.Heights) {
	weights, isTable := value.(map[string]union)
	if !isTable {
		return slots.Always(r.readWhole(path, value, "a reel's height", 1, slots.MaxRows))
	}
	for _, key := range slices.Sorted(maps.Keys(weights)) {
		rows, isValid := numberedKey(key, slots.MaxRows)
		if !isValid {
			r.fail(path.key(key), "rows has %q, which is not a height from 1 to %d; a table gives each height its weight, as in { 2 = 3, 4 = 1 }",
				text.Shorten(key, 20), slots.MaxRows)
		}
		heights = append(heights, slots.Height{Rows: rows, Weight: r.readWhole(path.key(key), weights[key], "the weight of height "+key, 1, slots.MaxWeight)})
	}
	switch len(heights) {
	case 0:
		r.fail(path, "this table has no heights; give each its weight, as in { 2 = 3, 4 = 1 }")
	case 1:
		return slots.Always(heights[0].Rows)
	}
	return heights
}
