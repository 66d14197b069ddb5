package tune

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"dicetui/internal/slots"
)

// draft is the game as it is being changed.
type draft struct {
	game     *slots.Game // each edit makes a new one
	reels    []reel      // those of the paid spin, and then any of the free spins' own
	estimate *estimate
	keep     []slots.SymbolID
	tried    slots.Strip // reused by every try
}

// reel is a strip that may be edited, and how it was at the start.
type reel struct {
	number int
	rows   int          // at most
	kinds  []slots.Kind // the spins that use it
	shape
	doubt float64 // about the square of the strides by which the estimate of an edit here misses the return
}

// shape is what the edits of a strip are limited by.
type shape struct {
	stops    int
	counts   [slots.MaxSymbols]int
	tallest  int                       // stack
	scatters [slots.MaxSymbols + 1]int // the most in a window: of each, and last of all together
	kept     []slots.Stack
}

func newDraft(game *slots.Game, keep []slots.SymbolID) *draft {
	d := &draft{game: game, keep: keep, estimate: newEstimate(game)}
	uses := [][]slots.Kind{game.Kinds()}
	if game.FreeStrips != nil {
		uses = [][]slots.Kind{{slots.Paid}, {slots.Free}}
	}
	for _, kinds := range uses {
		for number, strip := range game.StripsIn(kinds[0]) {
			rows := game.Heights[number].Tallest()
			d.reels = append(d.reels, reel{number: number, rows: rows, kinds: kinds, shape: d.shapeOf(strip, rows)})
		}
	}
	return d
}

func (d *draft) strip(r *reel) slots.Strip { return d.game.StripsIn(r.kinds[0])[r.number] }

func (d *draft) shapeOf(strip slots.Strip, rows int) shape {
	s := shape{stops: len(strip)}
	for _, stack := range strip.Stacks() {
		s.counts[stack.Symbol] += stack.Height
		s.tallest = max(s.tallest, stack.Height)
		if slices.Contains(d.keep, stack.Symbol) {
			s.kept = append(s.kept, stack)
		}
	}
	slices.SortFunc(s.kept, slots.CompareStacks)
	for stop := range strip {
		var showing [len(s.scatters)]int
		for row := range rows {
			if id := strip.At(stop + row); d.game.Symbols[id].Scatter {
				for _, counted := range []slots.SymbolID{id, slots.MaxSymbols} {
					showing[counted]++
					s.scatters[counted] = max(s.scatters[counted], showing[counted])
				}
			}
		}
	}
	return s
}

// allows reports whether a strip is still like its old self after an edit.
func (d *draft) allows(e edit) bool {
	old, now := &e.reel.shape, d.shapeOf(e.on(d.strip(e.reel), nil), e.reel.rows)
	for i := range now.scatters {
		if now.scatters[i] > old.scatters[i] {
			return false
		}
	}
	return 5*max(now.stops-old.stops, old.stops-now.stops) <= old.stops && now.stops <= slots.MaxStops &&
		now.tallest <= max(old.tallest, e.reel.rows) && slices.Equal(now.kept, old.kept) && d.keepsSymbols(old, &now)
}

// keepsSymbols reports whether a strip has the symbols that it had, and none that was rarer
// than one that pays less has become commoner.
func (d *draft) keepsSymbols(old, now *shape) bool {
	for id := range d.game.Symbols {
		if (old.counts[id] > 0) != (now.counts[id] > 0) {
			return false
		}
		for other := range d.game.Symbols {
			if old.counts[id] < old.counts[other] && now.counts[id] > now.counts[other] && paysMore(&d.game.Symbols[id], &d.game.Symbols[other]) {
				return false
			}
		}
	}
	return true
}

// paysMore compares two symbols that form ways, by the longest run for which they differ.
func paysMore(symbol, other *slots.Symbol) bool {
	run := slots.MaxReels
	for run > 0 && symbol.Pay(run) == other.Pay(run) {
		run--
	}
	return symbol.FormsWays() && other.FormsWays() && symbol.Pay(run) > other.Pay(run)
}

// edit takes some stops out of a strip, and puts others in their place.
type edit struct {
	reel      *reel
	at, taken int
	put       slots.Strip
}

func (e edit) on(strip, buffer slots.Strip) slots.Strip {
	return append(append(append(buffer[:0], strip[:e.at]...), e.put...), strip[e.at+e.taken:]...)
}

// editKey is the same for edits that give the same strip.
type editKey struct {
	reel  *reel
	strip string
}

func (d *draft) key(e edit) editKey { return editKey{e.reel, fmt.Sprint(e.on(d.strip(e.reel), nil))} }

// randomEdit replaces, inserts or deletes a stop, or swaps two that are near.
func (d *draft) randomEdit(stream *rand.Rand) (e edit, isAnEdit bool) {
	const farthestSwap = 8
	r := &d.reels[stream.IntN(len(d.reels))]
	strip := d.strip(r)
	at := stream.IntN(len(strip))
	symbol := slots.SymbolID(stream.IntN(len(d.game.Symbols)))
	switch stream.IntN(8) {
	case 0:
		return edit{r, at, 1, nil}, len(strip) > 1
	case 1:
		put := slices.Clone(strip[at:min(at+2+stream.IntN(farthestSwap), len(strip))])
		last := len(put) - 1
		put[0], put[last] = put[last], put[0]
		return edit{r, at, len(put), put}, put[0] != put[last]
	case 2, 3:
		return edit{r, at, 0, slots.Strip{symbol}}, r.counts[symbol] > 0
	}
	return edit{r, at, 1, slots.Strip{symbol}}, r.counts[symbol] > 0 && symbol != strip[at]
}

// try estimates the figures after an edit, unless the free spins would then never end.
func (d *draft) try(e edit) (figures Figures, ends bool) {
	old := d.strip(e.reel)
	d.tried = e.on(old, d.tried)
	tried := *d.estimate
	var tallies [slots.Free + 1]tally
	for _, kind := range e.reel.kinds {
		t := &tallies[kind]
		*t = *tried.tallies[kind][e.reel.number]
		// Only the windows that overlap the edit differ.
		first, before, after := e.at-e.reel.rows+1, e.taken+e.reel.rows-1, len(e.put)+e.reel.rows-1
		if before > len(old) {
			first, before, after = 0, len(old), len(d.tried)
		}
		t.count(&tried, old, first, before, -1)
		t.count(&tried, d.tried, first, after, 1)
		tried.tallies[kind][e.reel.number] = t
	}
	return tried.figuresIfEnding()
}

// edited returns the game as it would be after an edit.
func (d *draft) edited(e edit) *slots.Game {
	game := *d.game
	game.Strips, game.FreeStrips = slices.Clone(game.Strips), slices.Clone(game.FreeStrips)
	game.StripsIn(e.reel.kinds[0])[e.reel.number] = e.on(d.strip(e.reel), nil)
	return &game
}

func (d *draft) become(game *slots.Game) { d.game, d.estimate = game, newEstimate(game) }
