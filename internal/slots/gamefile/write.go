package gamefile

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// Write writes a game as one file, under some comments, with every strip in full.
func Write(out io.Writer, comments string, game *slots.Game) error {
	w := gameWriter{game: game}
	if comments != "" {
		for line := range strings.SplitSeq(strings.TrimSpace(comments), "\n") {
			w.WriteString(text.Clean(line) + "\n")
		}
		w.WriteString("\n")
	}
	w.key("name", strconv.Quote(game.Name))
	w.key("rows", rows(game.Heights))
	w.key("bet", amount(game.Bet))
	if game.Cap > 0 {
		w.key("cap", strconv.FormatInt(game.Cap, 10))
	}
	w.key(cascadesKey, cascades(game.Ladder))
	w.reels(game.Strips)
	for id := range game.Symbols {
		w.symbol(&game.Symbols[id])
	}
	if game.FreeSpins != nil {
		w.freeSpins(game.FreeSpins)
	}
	if w.Len() > maxFile {
		return errors.New("with its strips written out, the game is over the limit of 1 MB for a file; give its symbols shorter names")
	}
	_, err := io.WriteString(out, w.String())
	return err
}

type gameWriter struct {
	strings.Builder
	game *slots.Game
}

// key writes a line, unless there is no value.
func (w *gameWriter) key(key, value string) {
	if value != "" {
		fmt.Fprintf(&w.Builder, "%s = %s\n", key, value)
	}
}

func (w *gameWriter) name(id slots.SymbolID) string { return strconv.Quote(w.game.Symbols[id].Name) }

func (w *gameWriter) reels(strips []slots.Strip) {
	const stopsOnALine = 10
	w.WriteString("\nreels = [\n")
	for reel, strip := range strips {
		fmt.Fprintf(&w.Builder, "  [ # reel %d, %s\n", reel+1, text.Count(len(strip), "stop"))
		for stops := range slices.Chunk(strip, stopsOnALine) {
			fmt.Fprintf(&w.Builder, "    %s,\n", joined(stops, w.name))
		}
		w.WriteString("  ],\n")
	}
	w.WriteString("]\n")
}

func (w *gameWriter) symbol(symbol *slots.Symbol) {
	w.WriteString("\n[[symbol]]\n")
	w.key("name", strconv.Quote(symbol.Name))
	if symbol.Glyph != "" {
		w.key("glyph", strconv.Quote(symbol.Glyph))
	}
	if symbol.Wild {
		w.key("wild", "true")
		w.key("except", list(symbol.Except, w.name))
		w.key("multiplier", byReel(w.game.WildMultipliers))
	}
	if symbol.Scatter {
		w.key("scatter", "true")
	}
	w.key("pays", numbered(symbol.Pays, amount))
}

func (w *gameWriter) freeSpins(feature *slots.FreeSpins) {
	w.WriteString("\n[free_spins]\n")
	w.key("scatter", w.name(feature.Scatter))
	w.key("spins", numbered(feature.Spins, strconv.Itoa))
	w.key("needs_reels", list(feature.NeedsReels, func(reel int) string { return strconv.Itoa(reel + 1) }))
	if always := feature.Multipliers.At(0); always > 0 {
		w.key("multiplier", strconv.Itoa(always))
	} else {
		w.key("multiplier", numbered(feature.Multipliers, strconv.Itoa))
	}
	w.key("retrigger", numbered(feature.Retrigger, strconv.Itoa))
	if !reflect.DeepEqual(feature.WildMultipliers, w.game.WildMultipliers) {
		w.key("wild_multiplier", byReel(feature.WildMultipliers))
	}
	if !reflect.DeepEqual(feature.Ladder, w.game.Ladder) {
		w.key(cascadesKey, cascades(feature.Ladder))
	}
	if w.game.FreeStrips != nil {
		w.reels(w.game.FreeStrips)
	}
}

func amount(coins slots.Coins) string { return text.Number(coins.Float()) }

func joined[Item any](items []Item, write func(Item) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return strings.Join(written, ", ")
}

func list[Item any](items []Item, write func(Item) string) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + joined(items, write) + "]"
}

// numbered writes a table such as { 3 = 5, 4 = 20 }. A last entry of 0 stays, since a
// wild with any pays forms ways of its own.
func numbered[Entry int | slots.Coins](entries []Entry, write func(Entry) string) string {
	var pairs []string
	for n, entry := range entries {
		if entry != 0 || n == len(entries)-1 {
			pairs = append(pairs, fmt.Sprintf("%d = %s", n, write(entry)))
		}
	}
	if pairs == nil {
		return ""
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// rows writes the heights of each reel, or once if they are all the same.
func rows(byReel []slots.Heights) string {
	write := func(heights slots.Heights) string {
		if !heights.IsDrawn() {
			return strconv.Itoa(heights.Tallest())
		}
		return "{ " + joined(heights, func(height slots.Height) string { return fmt.Sprintf("%d = %d", height.Rows, height.Weight) }) + " }"
	}
	if len(slices.CompactFunc(slices.Clone(byReel), slices.Equal)) == 1 {
		return write(byReel[0])
	}
	return list(byReel, write)
}

func cascades(ladder *slots.Ladder) string {
	if ladder == nil {
		return ""
	}
	table := "{ multipliers = " + list(ladder.Multipliers, strconv.Itoa)
	if ladder.Step > 0 {
		table += ", step = " + strconv.Itoa(ladder.Step)
	}
	if ladder.Carry {
		table += ", carry = true"
	}
	return table + " }"
}

// byReel writes a wild's multipliers.
func byReel(multipliers [][]int) string {
	var pairs []string
	for reel, choices := range multipliers {
		if len(choices) > 1 {
			pairs = append(pairs, fmt.Sprintf("%d = %s", reel+1, list(choices, strconv.Itoa)))
		} else if choices[0] > 1 {
			pairs = append(pairs, fmt.Sprintf("%d = %d", reel+1, choices[0]))
		}
	}
	switch {
	case multipliers == nil:
		return ""
	case pairs == nil:
		return "1"
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}
