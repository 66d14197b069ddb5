package diceview

import (
	"iter"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// TileSize is how many rows a die takes.
type TileSize int

// The sizes. A die that takes one row is only its face and marks.
const (
	NoTile    TileSize = 1
	SmallTile TileSize = 3
	LargeTile TileSize = 5
)

// Tiles is a working with its dice drawn as tiles, and its text between them.
type Tiles struct {
	Theme   *render.Theme
	Working engine.Working
	Size    TileSize
	Tumble  int // while the dice are in the air, the frame from 1: nothing shows how they land

	// With Picked, each die shows its letter. It is for a whole line, in which First
	// is the place of this working's first die.
	Picked []bool
	First  int
}

// Draw fills at most width by height cells, and reports whether that holds it all.
// It reads no further than that, however long the working is.
func (t Tiles) Draw(width, height int) (lines []string, whole bool) {
	if isLoop(t.Working) && height > 1 && t.Tumble == 0 {
		return t.drawRounds(width, height)
	}
	if t.Size == NoTile {
		return wrap(t.fragments(), width, height)
	}
	var row tileRow
	for run := range t.runs(width) {
		if row.width+run.width > width && run.width <= width && row.width > 0 {
			lines = append(lines, row.lines(t.Size)...)
			row = tileRow{}
		}
		for _, part := range run.parts {
			if row.width+part.width > width {
				lines = append(lines, row.lines(t.Size)...)
				row = tileRow{}
			}
			row.add(part)
			if row.width > width || len(lines)+row.height() > height {
				return nil, false
			}
		}
	}
	return append(lines, row.lines(t.Size)...), true
}

// brick is a tile, or a word on one line.
type brick struct {
	lines []string
	width int
}

// tileRow is bricks side by side.
type tileRow struct {
	parts []brick
	width int
}

func (r *tileRow) add(part brick) {
	if r.width == 0 && (part.lines[0] == " " || part.lines[0] == ",") {
		return
	}
	r.parts = append(r.parts, part)
	r.width += part.width
}

func (r *tileRow) height() (rows int) {
	for _, part := range r.parts {
		rows = max(rows, len(part.lines))
	}
	return rows
}

// lines puts the words level with the faces.
func (r *tileRow) lines(size TileSize) []string {
	lines := make([]string, r.height())
	for _, part := range r.parts {
		for i := range lines {
			switch {
			case len(part.lines) == int(size):
				lines[i] += part.lines[i]
			case i == len(lines)/2:
				lines[i] += part.lines[0]
			default:
				lines[i] += render.Spaces(part.width)
			}
		}
	}
	return lines
}

// runs yields the bricks in runs that are best kept on one row: each starts at a
// step, or once the one before is wider than a row. One that is too wide first
// parts with the words that lead it, so that a pool is not split for its name.
func (t Tiles) runs(width int) iter.Seq[tileRow] {
	return func(yield func(tileRow) bool) {
		var run tileRow
		for part, isFirst := range t.bricks() {
			if isFirst || run.width > width {
				if !yield(run) {
					return
				}
				run = tileRow{}
			}
			run.parts = append(run.parts, part)
			run.width += part.width
			if isTile(part) && run.width > width && !yield(run.cutWords()) {
				return
			}
		}
		yield(run)
	}
}

func isTile(part brick) bool { return len(part.lines) > 1 }

// cutWords removes and returns what stands before the first tile.
func (r *tileRow) cutWords() (words tileRow) {
	first := slices.IndexFunc(r.parts, isTile)
	words.parts, r.parts = r.parts[:first], r.parts[first:]
	for _, word := range words.parts {
		words.width += word.width
	}
	r.width -= words.width
	return words
}

// bricks yields each tile and word, and whether it belongs with what follows it
// rather than with what went before.
func (t Tiles) bricks() iter.Seq2[brick, bool] {
	space := brick{[]string{" "}, 1}
	return func(yield func(brick, bool) bool) {
		chosen := false
		for i, piece := range t.Working {
			chosen = chosen || piece.Kind == engine.Arrow || piece.Kind == engine.Round
			for word := range strings.FieldsSeq(piece.Text) {
				leads := piece.Kind == engine.Arrow || piece.Kind == engine.Sign
				isComma := word[0] == ','
				if !isComma && !yield(space, leads) || !yield(t.word(word), isComma) {
					return
				}
			}
			if piece.Kind != engine.Pool {
				continue
			}
			if !yield(space, false) || len(piece.Dice) == 0 && !yield(t.word("[]"), false) {
				return
			}
			for place := range piece.Dice {
				tile := t.tile(i, place)
				if t.Tumble > 0 && chosen && !piece.Dice[place].Flags.Has(engine.Held|engine.Picked|engine.Turned) { // that they were rolled at all would tell
					tile.lines = slices.Repeat([]string{render.Spaces(tile.width)}, len(tile.lines))
				}
				if !yield(tile, false) {
					return
				}
			}
		}
	}
}

func (t Tiles) word(word string) brick {
	width := render.Width(word)
	if t.Tumble > 0 {
		word = render.Spaces(width)
	}
	return brick{[]string{word}, width}
}

// fragments is the working as text, with the faces that were replaced. Of one that
// tumbles, it is only the first pool.
func (t Tiles) fragments() iter.Seq[fragment] {
	if t.Tumble > 0 {
		return fragments(t.Theme, t.firstPoolTumbled())
	}
	return func(yield func(fragment) bool) {
		place := t.First
		for f := range fragments(t.Theme, t.Working) {
			if f.die != nil && f.die.Past != nil && len(f.die.Replaced) > 0 && !f.die.Flags.Has(engine.Picked|engine.Turned) { // those say so already
				f.text = text.Number(f.die.Replaced[0]) + "→" + f.text
			}
			if f.die != nil && t.Picked != nil {
				f = t.lettered(f, place)
				place++
			}
			if !yield(f) {
				return
			}
		}
	}
}

func (t Tiles) lettered(die fragment, place int) fragment {
	die.text = syntax.Letter(place) + ":" + die.text
	if t.Picked[place] {
		die.text, die.pen = die.text+pickedMark, t.Theme.Picked
	}
	die.text = spot(place, render.Width(die.text)) + die.text
	return die
}

func (t Tiles) firstPoolTumbled() engine.Working {
	first := t.Working.FirstPool()
	if first < 0 {
		return nil
	}
	pool := engine.Piece{Kind: engine.Pool, Shape: t.Working[first].Shape}
	for place := range min(len(t.Working[first].Dice), syntax.MaxCount) {
		pool.Dice = append(pool.Dice, t.tumbled(first, place))
	}
	return engine.Working{pool}
}
