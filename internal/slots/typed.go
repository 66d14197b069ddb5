package slots

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dicetui/internal/text"
)

// Gap is what is typed under a reel that is shorter than the tallest.
const Gap = "."

// ParseBoard scores a grid as people type it: rows separated by "/" or line breaks,
// and in each the names or glyphs of its symbols, separated by commas or spaces.
// A wild may have a multiplier, as in wild×3, which replaces that of the mode.
func (r *Rules) ParseBoard(typed string, mode Mode) (Board, error) {
	symbols := r.Vocabulary()
	words := symbols.splitRows(typed)
	names := make([][]string, len(words))
	multipliers := map[Cell]string{}
	for row := range words {
		for reel, word := range words[row] {
			name, multiplier := symbols.cutMultiplier(word)
			if symbols.isGap(name) {
				name = ""
			}
			names[row] = append(names[row], name)
			multipliers[Cell{row, reel}] = multiplier
		}
	}
	grid, err := r.gridOf(names, symbols)
	if err != nil {
		return Board{}, err
	}
	mode.WildMultipliers = slices.Clone(mode.WildMultipliers)
	for reel := range r.Reels {
		earlier := ""
		for row := range grid[reel] {
			cell := Cell{row, reel}
			if multipliers[cell] == "" {
				continue
			}
			if err := r.setMultiplier(&mode, grid, cell, multipliers[cell], earlier); err != nil {
				return Board{}, fmt.Errorf("row %d, reel %d: %w", row+1, reel+1, err)
			}
			earlier = multipliers[cell]
		}
	}
	return r.Score(mode, grid), nil
}

// setMultiplier gives a reel the multiplier that was typed in one of its cells.
func (r *Rules) setMultiplier(mode *Mode, grid Grid, cell Cell, typed, earlier string) error {
	var allowed []string
	for _, choice := range slices.Sorted(slices.Values(r.WildsIn(mode.Kind).Choices(cell.Reel))) {
		allowed = append(allowed, strconv.Itoa(choice))
	}
	switch symbol := r.Symbols[grid.At(cell)]; {
	case !symbol.Wild:
		return fmt.Errorf("only a wild has a multiplier, and %q is not one", symbol.Name)
	case !slices.Contains(allowed, typed):
		return fmt.Errorf("in a %s, a wild on this reel multiplies by %s, not %s", mode.Kind, text.List(slices.Compact(allowed), "or"), typed)
	case earlier != "" && earlier != typed:
		return fmt.Errorf("the wilds on a reel share one multiplier, and the one above has %s", earlier)
	}
	if mode.WildMultipliers != nil {
		mode.WildMultipliers[cell.Reel], _ = strconv.Atoi(typed) // it is one of those allowed
	}
	return nil
}

// GridOf returns the grid with those rows of names, as Board.Names gives them.
func (r *Rules) GridOf(names [][]string) (Grid, error) { return r.gridOf(names, r.Vocabulary()) }

func (r *Rules) gridOf(rows [][]string, symbols Vocabulary) (Grid, error) {
	if err := r.checkRows(rows); err != nil {
		return nil, err
	}
	grid := make(Grid, r.Reels)
	for row, words := range rows {
		for reel, word := range words {
			if word == "" {
				continue
			}
			id, err := symbols.Find(word)
			if err != nil && strings.Trim(word, "-_·–") == "" {
				err = fmt.Errorf("unknown symbol %q%s", word, cmp.Or(r.gapHint(), "; this game has no short reels"))
			}
			if err == nil && reel < r.Reels && len(grid[reel]) < row && !r.IsRectangle() {
				err = fmt.Errorf("%q is under a gap; a reel starts in row 1, and has %q only under its last cell", word, Gap)
			}
			if err != nil {
				return nil, fmt.Errorf("row %d, reel %d: %w", row+1, reel+1, err)
			}
			if reel < r.Reels {
				grid[reel] = append(grid[reel], id)
			}
		}
		if len(words) != r.Reels {
			return nil, fmt.Errorf("row %d has %s, and the game has %d reels%s", row+1, text.Count(len(words), "symbol"), r.Reels, r.gapHint())
		}
	}
	for reel, heights := range r.Heights {
		rows, hint := len(grid[reel]), ""
		if rows > heights.Tallest() {
			hint = r.gapHint()
		}
		if !heights.Has(rows) {
			return nil, fmt.Errorf("reel %d has %s, and in this game it has %s%s", reel+1, text.Count(rows, "cell"), heights, hint)
		}
	}
	return grid, nil
}

func (r *Rules) checkRows(rows [][]string) error {
	fewest, most := slices.Max(r.Lowest()), r.MostRows()
	if fewest <= len(rows) && len(rows) <= most {
		return nil
	}
	wanted, hint := text.Count(most, "row"), `separate the rows with "/" or line breaks`
	if fewest < most {
		wanted = fmt.Sprintf("%d to %s", fewest, wanted)
	}
	if len(rows) == r.Reels && r.Heights[0].Has(len(rows[0])) {
		hint = "a row runs across the reels, not down one"
	}
	if !r.IsRectangle() && len(rows) > 1 && len(rows) < fewest {
		hint = "its tallest reel fills them all" + r.gapHint()
	}
	return fmt.Errorf("the grid has %s, and the game has %s of %d symbols; %s", text.Count(len(rows), "row"), wanted, r.Reels, hint)
}

func (r *Rules) gapHint() string {
	if r.IsRectangle() {
		return ""
	}
	return fmt.Sprintf("; write %q under a short reel", Gap)
}

// splitRows cuts a grid into rows of words. A line that starts with // or # is a
// comment, unless the # belongs to a symbol.
func (v Vocabulary) splitRows(typed string) (rows [][]string) {
	for line := range strings.Lines(text.Normalize(typed)) {
		var inLine [][]string
		for row := range strings.SplitSeq(line, "/") {
			if words := v.splitRow(row); len(words) > 0 {
				inLine = append(inLine, words)
			}
		}
		line = strings.TrimSpace(line)
		isComment := strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#") && !v.isCell(inLine[0][0])
		if !isComment {
			rows = append(rows, inLine...)
		}
	}
	return rows
}

// splitRow cuts a row into cells. A name may have spaces in it, and glyphs need
// none between them.
func (v Vocabulary) splitRow(row string) (cells []string) {
	const longestName = 8 // in words
	for part := range strings.SplitSeq(row, ",") {
		for words := strings.Fields(part); len(words) > 0; {
			length := min(len(words), longestName)
			for length > 1 && !v.isCell(strings.Join(words[:length], " ")) {
				length--
			}
			cells = append(cells, v.splitGlyphs(strings.Join(words[:length], " "))...)
			words = words[length:]
		}
	}
	return cells
}

func (v Vocabulary) splitGlyphs(word string) []string {
	if v.Knows(word) {
		return []string{word}
	}
	glyphs := strings.Split(Fold(word), "")
	for _, glyph := range glyphs {
		if !v.Knows(glyph) && glyph != Gap {
			return []string{word}
		}
	}
	return glyphs
}

func (v Vocabulary) isGap(word string) bool { return word == Gap && !v.Knows(word) }

func (v Vocabulary) isCell(word string) bool {
	name, _ := v.cutMultiplier(word)
	return v.Knows(name)
}

var multiplierSuffix = regexp.MustCompile(`^[×xX*]([0-9]{1,9})$`)

// cutMultiplier parts a word such as wild×3, wildx3 or wild*3.
func (v Vocabulary) cutMultiplier(word string) (name, multiplier string) {
	sign := strings.LastIndexAny(word, "×xX*")
	if sign < 0 || v.Knows(word) || !v.Knows(word[:sign]) {
		return word, ""
	}
	suffix := multiplierSuffix.FindStringSubmatch(word[sign:])
	if suffix == nil {
		return word, ""
	}
	return word[:sign], suffix[1]
}

// IsGrid reports whether some text is meant as a grid, since it has two symbols or
// more, and they are most of its words.
func (r *Rules) IsGrid(typed string) bool {
	const enough = 1000 // bytes to tell by
	symbols := r.Vocabulary()
	words := slices.DeleteFunc(slices.Concat(symbols.splitRows(typed[:min(len(typed), enough)])...), symbols.isGap)
	all := len(words)
	known := len(slices.DeleteFunc(words, func(word string) bool { return !symbols.isCell(word) }))
	return known >= 2 && 2*known > all
}

// countsAtEnd parts "fish 2,1,2,1,1" or "2×1×2×1×1" into any name, and the counts.
var countsAtEnd = regexp.MustCompile(`^\s*(?:([^/\n]*?)\s+)??(-?\d[\d.]*(?:[, ×xX*]+-?\d[\d.]*)+)[,\s]*$`)

// ParseWhatIf is like ParseBoard, but also makes up a grid from counts. Those are of
// the symbol that is named before them, or else of the game's first.
func (r *Rules) ParseWhatIf(typed string, mode Mode) (WhatIf, error) {
	board, err := r.ParseBoard(typed, mode)
	if err == nil {
		return WhatIf{board, board.standout()}, nil
	}
	parts := countsAtEnd.FindStringSubmatch(typed)
	if parts == nil {
		return WhatIf{}, err
	}
	counts, err := r.ParseCounts(parts[2])
	if err != nil {
		return WhatIf{}, err
	}
	symbol := append(r.plainSymbols(), 0)[0]
	if name := parts[1]; name != "" {
		if symbol, err = r.Vocabulary().Find(name); err != nil {
			return WhatIf{}, err
		}
	}
	grid, err := r.gridWith(symbol, counts)
	if err != nil {
		return WhatIf{}, err
	}
	board = r.Score(mode, grid)
	if _, scored := board.ScoreOf(symbol); !scored {
		symbol = board.standout()
	}
	return WhatIf{board, symbol}, nil
}

var timesSign = regexp.MustCompile(`(\d) *[×xX*]`)

// ParseCounts reads one symbol's count on each reel, such as 2,1,2,1,1 or 2×1×2×1×1.
func (r *Rules) ParseCounts(typed string) (Counts, error) {
	var counts Counts
	for word := range strings.FieldsFuncSeq(timesSign.ReplaceAllString(typed, "$1,"), func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
		count, err := strconv.Atoi(word)
		if most := r.Heights[min(len(counts), r.Reels-1)].Tallest(); err != nil || count < 0 || count > most && len(counts) < r.Reels {
			return nil, fmt.Errorf("reel %d: a count is a whole number from 0 to %d, not %q",
				len(counts)+1, most, text.Shorten(word, 20))
		}
		counts = append(counts, count)
	}
	if len(counts) != r.Reels {
		return nil, fmt.Errorf("%s given, and the game has %d reels", text.Count(len(counts), "count"), r.Reels)
	}
	return counts, nil
}
