package slots

import (
	"cmp"
	"slices"

	"dicetui/internal/random"
)

// Stack is some stops of one symbol, one after another.
type Stack struct {
	Symbol SymbolID
	Height int
}

// Stacks returns those of a strip. One may run round from its end to its start.
func (s Strip) Stacks() (stacks []Stack) {
	for stop, symbol := range s {
		if stop == 0 || symbol != s[stop-1] {
			stacks = append(stacks, Stack{Symbol: symbol})
		}
		stacks[len(stacks)-1].Height++
	}
	if last := len(stacks) - 1; last > 0 && stacks[0].Symbol == stacks[last].Symbol {
		stacks[0].Height += stacks[last].Height
		return stacks[:last]
	}
	return stacks
}

// CompareStacks orders stacks by their symbols, and then the tallest first.
func CompareStacks(a, b Stack) int { return cmp.Or(cmp.Compare(a.Symbol, b.Symbol), b.Height-a.Height) }

// LayOut makes a strip of some stacks, whatever their order. It spreads each symbol
// round the ring, so that no two of its stacks touch and no window of some rows has two
// scatters, where the counts allow it. The strip is part of what a seed gives, so no step
// of this may change.
func (r *Rules) LayOut(stacks []Stack, rows int) (strip Strip) {
	l := layout{r.Symbols, rows}
	for _, stack := range l.mend(l.spread(stacks)) {
		strip = append(strip, slices.Repeat(Strip{stack.Symbol}, stack.Height)...)
	}
	return strip
}

// layout is what laying out a strip depends on.
type layout struct {
	symbols []Symbol
	rows    int
}

// spread takes at each place the symbol that is most overdue, of those that would
// crowd nothing. The nth of a symbol's k stacks is due (n-½)/k of the way round.
func (l layout) spread(stacks []Stack) (ring []Stack) {
	bySymbol := make([][]Stack, len(l.symbols))
	stopsLeft := 0
	for _, stack := range slices.SortedFunc(slices.Values(stacks), CompareStacks) {
		bySymbol[stack.Symbol] = append(bySymbol[stack.Symbol], stack)
		stopsLeft += stack.Height
	}
	placed := make([]int, len(l.symbols))
	// A symbol cannot wait if the rest of the ring has only just room for it.
	isPressed := func(id int) bool {
		left := len(bySymbol[id]) - placed[id]
		if l.symbols[id].Scatter && left*l.rows >= stopsLeft {
			return true
		}
		if len(ring) > 0 && ring[0].Symbol == SymbolID(id) {
			left++ // the ring closes on it
		}
		return 2*left > len(stacks)-len(ring)
	}
	isSooner := func(a, b int) bool {
		if isPressed(a) != isPressed(b) {
			return isPressed(a)
		}
		return (2*placed[a]+1)*len(bySymbol[b]) < (2*placed[b]+1)*len(bySymbol[a])
	}
	behind := trail{last: -1, sinceScatter: l.rows}
	for len(ring) < len(stacks) {
		next, least := -1, 0
		for id, own := range bySymbol {
			if placed[id] == len(own) {
				continue
			}
			ahead := behind
			if crowding := l.pass(&ahead, own[placed[id]]); next < 0 || crowding < least || crowding == least && isSooner(id, next) {
				next, least = id, crowding
			}
		}
		stack := bySymbol[next][placed[next]]
		ring = append(ring, stack)
		l.pass(&behind, stack)
		stopsLeft -= stack.Height
		placed[next]++
	}
	return ring
}

// trail is what lies behind a place on a ring.
type trail struct {
	last         SymbolID
	sinceScatter int // stops
}

// pass moves a trail over a stack, and returns how much that crowds what is behind
// it: 1 for touching its own symbol, and 1 for each window with an earlier scatter.
func (l layout) pass(behind *trail, stack Stack) (crowding int) {
	if stack.Symbol == behind.last {
		crowding++
	}
	behind.last = stack.Symbol
	if !l.symbols[stack.Symbol].Scatter {
		behind.sinceScatter += stack.Height
		return crowding
	}
	crowding += max(l.rows-1-behind.sinceScatter, 0)
	behind.sinceScatter = 0
	return crowding
}

// crowding returns that of a whole ring, and the places where it arises.
func (l layout) crowding(ring []Stack) (total int, places []int) {
	behind := trail{last: -1, sinceScatter: l.rows}
	for _, stack := range ring[max(len(ring)-l.rows, 0):] {
		l.pass(&behind, stack)
	}
	for place, stack := range ring {
		if crowding := l.pass(&behind, stack); crowding > 0 {
			total += crowding
			places = append(places, place)
		}
	}
	return total, places
}

// mend undoes the crowding that spread leaves, mostly where the ring closes. It moves
// or swaps stacks in a fixed, seeded order. When no single change has helped for long,
// it goes on from rings that are merely no worse.
func (l layout) mend(ring []Stack) (best []Stack) {
	const mostTries, mostWork = 20_000, 10_000_000 // some crowding cannot be undone
	const patience = 500
	stream := random.Seed(0).Reels()
	best = ring
	least, crowded := l.crowding(ring)
	for try := 0; least > 0 && try < min(mostTries, mostWork/len(ring)); try++ {
		from, to := crowded[stream.IntN(len(crowded))], stream.IntN(len(ring))
		if stream.IntN(2) == 0 {
			from = stream.IntN(len(ring))
		}
		tried := slices.Clone(ring)
		if stream.IntN(2) == 0 {
			tried[from], tried[to] = tried[to], tried[from]
		} else {
			tried = slices.Insert(slices.Delete(tried, from, from+1), to, ring[from])
		}
		crowding, places := l.crowding(tried)
		if crowding < least {
			best = tried
		}
		if crowding < least || crowding == least && try >= patience {
			ring, least, crowded = tried, crowding, places
		}
	}
	return best
}
