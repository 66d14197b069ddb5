// Package slots plays and analyses "ways" slot games: it counts the ways on a
// grid, reads game files, spins, and computes a game's exact return.
package slots

import (
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/text"
)

// The limits of a game.
const (
	MinReels   = 2
	MaxReels   = 8
	MaxRows    = 6
	MaxSymbols = 32
	MaxStops   = 10_000  // on one reel
	MaxFile    = 1 << 20 // bytes in a game or strips file
)

// Rules is all that it takes to score and show a grid. It leaves out the
// strips, so that it is small enough to store with every spin.
type Rules struct {
	Name      string   `json:"name"`
	Reels     int      `json:"reels"`
	Rows      int      `json:"rows"`
	Bet       Coins    `json:"bet"`
	Symbols   []Symbol `json:"symbols"`
	WildReels []bool   `json:"wild_reels"` // whether each reel's strip has the wild
}

// SymbolID is the place of a symbol in Rules.Symbols.
type SymbolID int

// Symbol is one of the things that a cell can show.
type Symbol struct {
	Name    string     `json:"name"`
	Glyph   string     `json:"glyph,omitempty"`
	Pays    []Coins    `json:"pays,omitempty"` // by run, or for a scatter by how many show
	Wild    bool       `json:"wild,omitempty"`
	Except  []SymbolID `json:"except,omitempty"` // what a wild does not stand in for
	Scatter bool       `json:"scatter,omitempty"`
}

// Pay returns the pay table's entry for a run, or for a number of scatters.
func (s *Symbol) Pay(n int) Coins {
	if n >= len(s.Pays) {
		return 0
	}
	return s.Pays[n]
}

// FormsWays is false for a scatter, and for a wild without pays of its own.
func (s *Symbol) FormsWays() bool { return !s.Scatter && (!s.Wild || len(s.Pays) > 0) }

// Wild returns the game's wild, if it has one.
func (r *Rules) Wild() (SymbolID, bool) {
	id := slices.IndexFunc(r.Symbols, func(s Symbol) bool { return s.Wild })
	return SymbolID(id), id >= 0
}

// CountsFor reports whether a cell that shows one symbol counts for another.
func (r *Rules) CountsFor(cell, symbol SymbolID) bool {
	shown := &r.Symbols[cell]
	return cell == symbol || shown.Wild && !r.Symbols[symbol].Scatter && !slices.Contains(shown.Except, symbol)
}

// MostWays returns the ways of a symbol that fills the grid.
func (r *Rules) MostWays() int {
	return Counts(slices.Repeat([]int{r.Rows}, r.Reels)).Reach().Ways
}

// vocabulary finds a game's symbols by name or glyph, in any letter case.
type vocabulary struct {
	ids   map[string]SymbolID
	names []string
}

func (r *Rules) vocabulary() vocabulary {
	v := vocabulary{ids: map[string]SymbolID{}}
	for id, symbol := range r.Symbols {
		v.add(SymbolID(id), symbol)
	}
	return v
}

func (v *vocabulary) add(id SymbolID, symbol Symbol) {
	v.names = append(v.names, symbol.Name)
	v.ids[spelling(symbol.Name)] = id
	if symbol.Glyph != "" {
		v.ids[spelling(symbol.Glyph)] = id
	}
}

func spelling(word string) string {
	const emojiStyle = "\ufe0f" // keyboards add it to some glyphs
	return text.Fold(strings.TrimSpace(strings.ReplaceAll(word, emojiStyle, "")))
}

func (v *vocabulary) knows(word string) bool {
	_, known := v.ids[spelling(word)]
	return known
}

func (v *vocabulary) find(word string) (SymbolID, error) {
	if id, known := v.ids[spelling(word)]; known {
		return id, nil
	}
	hint := "the game declares " + text.List(v.names, "and")
	if closest, found := text.Closest(word, v.names); found {
		hint = fmt.Sprintf("did you mean %q?", closest)
	}
	return 0, fmt.Errorf("unknown symbol %q; %s", text.Shorten(word, 40), hint)
}
