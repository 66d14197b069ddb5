package analysis

import (
	"iter"
	"slices"

	"dicetui/internal/slots"
)

// A spin with cascades is still a function of its first draws. The head is the reels up to
// the longest run at which some symbol changes between paying and not paying. They settle
// which symbols win on every grid, so they cascade by themselves. A reel of the tail needs
// only the sequence of the sets of symbols that reach it.

// cascades follows the reels of one kind of spin as they tumble.
type cascades struct {
	*model
	head     int
	paths    [][]path // by reel, from each of its heights and stops
	windows  map[windowKey]*window
	scratch  []path // a stack of those that have just tumbled
	workLeft int
}

// window is how a reel stands on some grid. Each is made once, and remembers what it tumbles to.
type window struct {
	column
	tumbles []tumble
	slots.Window
}

type tumble struct {
	winners slots.SymbolSet
	to      *window
}

type windowKey struct {
	reel, top, rows int
	cells           [slots.MaxRows]uint8
}

// path is one way for a reel to start, and how it stands now.
type path struct {
	*window
	start  *window
	chance float64
}

func newCascades(first *model, work int) *cascades {
	c := &cascades{model: first, head: 1, paths: make([][]path, first.Reels), windows: map[windowKey]*window{}, workLeft: work}
	for reel := range first.Reels {
		if c.paysAt[reel+1] != c.paysAt[reel] {
			c.head = reel + 1
		}
		for stopped, chance := range first.starts(reel) {
			start := c.windowOf(reel, stopped)
			c.paths[reel] = append(c.paths[reel], path{start, start, chance})
		}
	}
	return c
}

// spend takes from the budget, and reports whether any is left.
func (c *cascades) spend(work int) bool {
	c.workLeft -= work
	return c.workLeft >= 0
}

func (c *cascades) windowOf(reel int, standing slots.Window) *window {
	const work = 500 // to bound their memory
	stops := len(c.StripsIn(c.kind)[reel])
	standing.Top = (standing.Top%stops + stops) % stops
	key := windowKey{reel: reel, top: standing.Top, rows: len(standing.Column)}
	for row, cell := range standing.Column {
		key.cells[row] = uint8(cell)
	}
	if c.windows[key] == nil {
		c.spend(work)
		c.windows[key] = &window{column: c.columnOf(reel, standing.Column), Window: standing}
	}
	return c.windows[key]
}

// tumbled returns a reel once the cells of some winners have gone.
func (c *cascades) tumbled(reel int, from *window, winners slots.SymbolSet) *window {
	if winners &= from.showing; winners == 0 {
		return from
	}
	for _, known := range from.tumbles {
		if known.winners == winners {
			return known.to
		}
	}
	to := c.windowOf(reel, c.Tumble(c.StripsIn(c.kind)[reel], from.Window, winners))
	from.tumbles = append(from.tumbles, tumble{winners, to})
	return to
}

// tumbleAll returns the paths a grid later. They are good until the scratch is cut back.
func (c *cascades) tumbleAll(reel int, paths []path, winners slots.SymbolSet) []path {
	first := len(c.scratch)
	for _, p := range paths {
		c.scratch = append(c.scratch, path{c.tumbled(reel, p.window, winners), p.start, p.chance})
	}
	return c.scratch[first:]
}

// groups reorders some paths, and yields together those that show the same of some symbols.
func (c *cascades) groups(paths []path, symbols slots.SymbolSet) iter.Seq2[slots.SymbolSet, []path] {
	return func(yield func(slots.SymbolSet, []path) bool) {
		for rest := paths; len(rest) > 0 && c.spend(len(rest)); {
			showing, size := rest[0].showing&symbols, 1
			for i := 1; i < len(rest); i++ {
				if rest[i].showing&symbols == showing {
					rest[size], rest[i] = rest[i], rest[size]
					size++
				}
			}
			if !yield(showing, rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// headScan visits every spin of the head. It keeps spins together, as a set of paths for each
// reel, for as long as the same symbols win in them.
type headScan struct {
	*cascades
	reels   [slots.MaxReels][]path
	winners []slots.SymbolSet // of the grids so far

	won   func(running *runs) // may be nil; the last of winners has just been added
	ended func()
}

// runs holds, by a number of reels, the symbols that run through them all.
type runs [slots.MaxReels + 1]slots.SymbolSet

func (s *headScan) scan() {
	copy(s.reels[:], s.paths[:s.head])
	s.scanGrid()
}

func (s *headScan) scanGrid() {
	// Paths are told apart only by the symbols that can win on some of them.
	var hopeful slots.SymbolSet
	running := s.paying
	for reel, paths := range s.reels[:s.head] {
		var anywhere slots.SymbolSet
		for _, p := range paths {
			anywhere |= p.showing
		}
		running &= anywhere
		hopeful |= running & s.paysAt[reel+1]
	}
	if len(s.winners) == slots.MaxCascades {
		hopeful = 0
	}
	s.scanReel(0, &runs{hopeful}, 0)
}

// scanReel parts the spins by the symbols that run on through a reel. Those that paid for a
// shorter run are the winners so far.
func (s *headScan) scanReel(reel int, running *runs, winners slots.SymbolSet) {
	if reel == s.head || running[reel] == 0 {
		clear(running[reel+1:])
		s.settle(running, winners|running[reel]&s.paysAt[reel])
		return
	}
	all := s.reels[reel]
	for showing, paths := range s.groups(all, running[reel]) {
		s.reels[reel], running[reel+1] = paths, showing
		s.scanReel(reel+1, running, winners|running[reel]&^showing&s.paysAt[reel])
	}
	s.reels[reel] = all
}

func (s *headScan) settle(running *runs, winners slots.SymbolSet) {
	const work = 10 // besides that on each path
	s.spend(work + len(slices.MaxFunc(s.reels[:s.head], func(a, b []path) int { return len(a) - len(b) })))
	if winners == 0 {
		s.ended()
		return
	}
	if s.winners = append(s.winners, winners); s.won != nil {
		s.won(running)
	}
	before, used := s.reels, len(s.scratch)
	for reel := range s.head {
		s.reels[reel] = s.tumbleAll(reel, before[reel], winners&running[reel+1])
	}
	s.scanGrid()
	s.reels, s.scratch, s.winners = before, s.scratch[:used], s.winners[:len(s.winners)-1]
}
