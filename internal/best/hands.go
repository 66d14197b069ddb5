package best

import (
	"context"
	"iter"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/syntax"
)

// This file goes through the ways that the dice of a roll can stand, whatever their order.

// hand is how many dice there are of each kind. It is full if no die is still to be rolled.
type hand []int

// kind is a run of faces of one pool that neither the roll nor the picks can tell apart.
type kind struct {
	*pool
	die   engine.Die // the first of them
	chain []syntax.DrawnDie
	p     float64
}

// pool is the dice of one term: those that letters name, or the others.
type pool struct {
	*odds.Term
	count      int
	start      int // the place on the line of the term's first die
	isLettered bool
	drawn      *syntax.Drawn // which the engine takes them from
	name       string
	first, end int   // the places of its kinds
	kindOf     []int // each face
	ways       [][]int
	stride     int
}

// hands is all those of a roll. Their places are in lexicographic order, so a hand comes after
// any that it has more dice than.
type hands struct {
	*roll
	pools   []*pool
	kinds   []kind
	size    int
	letters letters

	// These are by place, and only of the full hands.
	endings []int32  // among the distinct ones, or failed
	seen    []uint32 // a bit for each pool that is reached

	distinct random.Weighted[odds.Ending]
	cause    error
	missed   uint32 // a bit for each pool that some hand does not reach
	hasMore  bool   // dice that make no difference, as in a label
}

const failed = -1

// The limits of the hands, and of those times their kinds.
const mostHands, mostCells = 1_000_000, 30_000_000

// hands lays them out for a play with some picks.
func (r *roll) hands(picks []syntax.Pick) (*hands, error) {
	if r.terms == nil {
		return nil, errNoFormula
	}
	h, size, dice := &hands{roll: r, letters: lettersIn(picks)}, 1.0, 0
	slices.SortStableFunc(r.terms, func(a, b odds.Term) int { return placeOf(r.written, a.ID) - placeOf(r.written, b.ID) })
	for i := range r.terms {
		switch term := &r.terms[i]; {
		case term.Count == 0:
		case !term.IsAlike || !term.IsSingle || slices.ContainsFunc(r.written, func(w writtenTerm) bool { return w.isInFill && w.id == term.ID }):
			return nil, ErrNotFixed
		case term.Faces == nil:
			size *= handsOf(term.Count, float64(term.Shape.Sides()))
			return nil, &TooLargeError{size, true}
		default:
			drawn, lettered := &syntax.Drawn{ID: term.ID, Shape: term.Shape}, h.letters.among(dice, term.Count)
			for _, p := range []*pool{{count: lettered, isLettered: true}, {count: term.Count - lettered}} {
				if p.Term, p.drawn, p.start = term, drawn, dice; p.count > 0 {
					h.addPool(p, picks)
					size *= handsOf(p.count, float64(p.end-p.first))
				}
			}
			dice += term.Count
		}
	}
	if h.letters.reach(dice) {
		return nil, ErrLettersMove
	}
	if size > mostHands || size*float64(len(h.kinds)) > mostCells {
		return nil, &TooLargeError{size, true}
	}
	h.size = 1
	for _, p := range slices.Backward(h.pools) {
		p.ways, p.stride = countWays(p.count, p.end-p.first), h.size
		h.size *= p.ways[p.end-p.first][p.count]
	}
	return h, nil
}

// handsOf returns in how many ways up to so many dice can be of some kinds.
func handsOf(dice int, kinds float64) float64 {
	count := 1.0
	for i := 1.0; i <= float64(dice); i++ {
		count *= (kinds + i) / i
	}
	return count
}

// countWays is a table of handsOf, by kinds and then by dice.
func countWays(dice, kinds int) [][]int {
	ways := [][]int{slices.Repeat([]int{1}, dice+1)}
	for k := range kinds {
		sums := slices.Clone(ways[k])
		for i := range dice {
			sums[i+1] += sums[i]
		}
		ways = append(ways, sums)
	}
	return ways
}

func (h *hands) addPool(p *pool, picks []syntax.Pick) {
	p.first = len(h.kinds)
	for i, face := range p.Faces {
		k := kind{pool: p, die: engine.Die{Value: face.Value}}
		// The redraw keeps min and max from changing a value that a reroll gave.
		k.chain = []syntax.DrawnDie{{Face: face.Value, Redraws: []syntax.Redraw{{Face: face.Value, For: syntax.Reroll}}}}
		if face.Side != 0 {
			k.die.Past, k.chain = &engine.Past{Side: face.Side}, []syntax.DrawnDie{{Face: float64(face.Side)}}
		}
		if face.IsWords {
			k.die.Label = "words"
		}
		if i == 0 || face.IsApart || slices.ContainsFunc(picks, func(pick syntax.Pick) bool { return tellsApart(pick, face, p.Faces[i-1]) }) {
			h.kinds = append(h.kinds, k)
		}
		h.kinds[len(h.kinds)-1].p += face.P
		p.kindOf = append(p.kindOf, len(h.kinds)-1)
	}
	p.end, h.pools = len(h.kinds), append(h.pools, p)
}

func tellsApart(pick syntax.Pick, a, b odds.Face) bool {
	return pick.Ranked != 0 || pick.Test != nil && (pick.Test(a.Value) != pick.Test(b.Value) || a.IsWords != b.IsWords)
}

func (h *hands) place(counts hand) (place int) {
	for _, p := range h.pools {
		room, before := p.count, 0
		for i := p.first; i < p.end; i++ {
			ways := p.ways[p.end-i]
			before += ways[room] - ways[room-counts[i]]
			room -= counts[i]
		}
		place += before * p.stride
	}
	return place
}

// at undoes place.
func (h *hands) at(place int) hand {
	counts := make(hand, len(h.kinds))
	for _, p := range h.pools {
		room, before := p.count, place/p.stride
		for i := p.first; i < p.end; i++ {
			for later := p.ways[p.end-i-1]; before >= later[room]; room-- {
				before, counts[i] = before-later[room], counts[i]+1
			}
		}
		place %= p.stride
	}
	return counts
}

// open returns the first pool that has a die to roll, or nil if the hand is full.
func (h *hands) open(counts hand) *pool {
	for _, p := range h.pools {
		if sum(counts[p.first:p.end]) < p.count {
			return p
		}
	}
	return nil
}

// rollOne visits the hands that one more die of a pool can make.
func (h *hands) rollOne(counts hand, open *pool, visit func(place int, p float64)) {
	for i := open.first; i < open.end; i++ {
		counts[i]++
		visit(h.place(counts), h.kinds[i].p)
		counts[i]--
	}
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// The directions of each.
const (
	upwards   = 1
	downwards = -1
)

// each yields every hand with its place, until ctx is done. The hand must be left as it was.
func (h *hands) each(ctx context.Context, direction int) iter.Seq2[int, hand] {
	return func(yield func(int, hand) bool) {
		counts, place := make(hand, len(h.kinds)), 0
		if direction == downwards {
			place = h.size - 1
		}
		var from func(i, room int) bool
		from = func(i, room int) bool {
			if i == len(counts) {
				place += direction
				return (place%256 != 0 || ctx.Err() == nil) && yield(place-direction, counts)
			}
			if i == h.kinds[i].first {
				room = h.kinds[i].count
			}
			for step := range room + 1 {
				if counts[i] = step; direction == downwards {
					counts[i] = room - step
				}
				if !from(i+1, room-counts[i]) {
					return false
				}
			}
			return true
		}
		from(0, 0)
	}
}

// score has the engine work out each full hand.
func (h *hands) score(ctx context.Context) error {
	var held []*syntax.Drawn
	for _, p := range h.pools {
		held = append(held, p.drawn)
	}
	expr, _ := engine.Identify(h.expr, held) // it has been once already
	others := &otherDice{Random: engine.Random{Rand: random.Seed(0).Dice()}}
	roller, fillings := &engine.Roller{Source: others}, map[string]bool{}
	for _, ending := range h.fresh.All {
		fillings[ending.Filled] = true
	}
	h.endings, h.seen = make([]int32, h.size), make([]uint32, h.size)
	var named uint32
	for place, counts := range h.each(ctx, upwards) {
		if h.open(counts) != nil {
			continue
		}
		h.hold(counts)
		roller.NextLine()
		roller.Recycle()
		result, err := roller.Roll(expr)
		if h.hasMore = others.drew; err != nil && h.hasMore {
			return ErrNotFixed // those may be why
		} else if err != nil {
			h.endings[place], h.cause = failed, err
			continue
		}
		ending := odds.EndingOf(expr, &result)
		if !fillings[ending.Filled] { // it may rest on more than the kinds tell
			ending.Filled = ""
		}
		h.endings[place], h.seen[place] = int32(h.distinct.Add(ending, 0)), h.reached(roller.Reached())
		h.missed |= ^h.seen[place]
		if h.seen[place]&^named != 0 {
			named |= h.seen[place]
			result, _ = roller.RollInFull(expr) // as it has just been
			h.name(result.Working)
		}
	}
	return ctx.Err()
}

// otherDice is the source of any that are in no pool.
type otherDice struct {
	engine.Random
	drew bool
}

func (o *otherDice) Draw(shape syntax.Shape) (float64, error) {
	o.drew = true
	return o.Random.Draw(shape)
}

func (h *hands) hold(counts hand) {
	for _, p := range h.pools {
		p.drawn.Chains = p.drawn.Chains[:0]
	}
	for i, count := range counts {
		for k := &h.kinds[i]; count > 0; count-- {
			k.drawn.Chains = append(k.drawn.Chains, k.chain)
		}
	}
}

// poolOf returns that of the die at a place on the line, or nil.
func (h *hands) poolOf(place int, die engine.LineDie) *pool {
	term := h.termOf(die.Drawn)
	for _, p := range h.pools {
		if p.Term == term && p.isLettered == h.letters.name(place) {
			return p
		}
	}
	return nil
}

func (h *hands) reached(all []*syntax.Drawn) (pools uint32) {
	for _, drawn := range all {
		term := h.termOf(drawn)
		for i, p := range h.pools {
			if p.Term == term {
				pools |= 1 << i
			}
		}
	}
	return pools
}

func (h *hands) name(working engine.Working) {
	for place, die := range working.LineDice() {
		if p := h.poolOf(place, die); p != nil {
			p.name = die.Pool
		}
	}
}

// shown returns the dice of a full hand that its roll reaches. The others are as good as unrolled.
func (h *hands) shown(place int, counts hand) hand {
	shown := slices.Clone(counts)
	for i, p := range h.pools {
		if h.seen[place]&(1<<i) == 0 {
			clear(shown[p.first:p.end])
		}
	}
	return shown
}

// lineDice returns the dice of a hand for picks to name, and the kind of each.
func (h *hands) lineDice(counts hand) (dice []engine.LineDie, kinds []int) {
	dice, kinds = make([]engine.LineDie, 0, sum(counts)), make([]int, 0, sum(counts))
	for i, count := range counts {
		for k := &h.kinds[i]; count > 0; count-- {
			dice, kinds = append(dice, engine.LineDie{Die: k.die, Shape: k.Shape, Pool: k.name, Drawn: k.drawn}), append(kinds, i)
		}
	}
	return dice, kinds
}

// refuseIdlePicks returns a *parser.Error without its line.
func (h *hands) refuseIdlePicks(picks []syntax.Pick) error {
	if slices.ContainsFunc(h.terms, func(term odds.Term) bool { return term.Count == 0 }) {
		return nil // they may be for that one, as for some value of a sweep
	}
	dice, _ := h.lineDice(slices.Repeat(hand{1}, len(h.kinds)))
	for _, pick := range withoutLetters(picks) {
		if engine.Matching(dice, pick) == nil {
			return &parser.Error{Span: pick.Span, Message: "this picks no die of the roll, however they land"}
		}
	}
	return nil
}
