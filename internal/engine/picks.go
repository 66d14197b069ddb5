package engine

import (
	"fmt"
	"slices"

	"dicetui/internal/syntax"
)

// Pick is what is to become of a die when its roll is worked out again.
type Pick struct {
	How  Flags // Picked or Turned, and otherwise it is held
	Face float64
}

// Picks is the dice of an identified roll, and what is to become of each.
type Picks struct {
	working Working
	picked  map[string]picked // by identity
}

type picked struct {
	Pick
	was Die
}

func identity(pool *syntax.Drawn, place Place) string { return fmt.Sprint(pool.ID, pool.Turns, place) }

// Pick takes a pick for each die, in the order that they are shown.
func (w Working) Pick(picks []Pick) Picks {
	p := Picks{w, map[string]picked{}}
	for _, piece := range w {
		for _, die := range piece.Dice {
			if picks[0].How != 0 {
				p.picked[identity(piece.Drawn, die.Place)] = picked{picks[0], die}
			}
			picks = picks[1:]
		}
	}
	return p
}

// Held returns the dice that stay. Those that a picked die set off go with it, and
// so do those that were rolled for its face.
func (p Picks) Held() (held []*syntax.Drawn) {
	for _, piece := range p.working {
		if piece.Kind != Pool || p.isOnPickedFace(piece.Drawn) {
			continue
		}
		pool := *piece.Drawn
		pool.Chains = slices.Clone(pool.Chains)
		for first, chain := range pool.Chains {
			if extra, pick := p.firstInChain(&pool, first, len(chain)); pick.How == Turned {
				pool.Chains[first] = append(slices.Clip(chain[:extra]), syntax.DrawnDie{Face: pick.Face})
			} else {
				pool.Chains[first] = chain[:extra]
			}
		}
		held = append(held, &pool)
	}
	return held
}

// firstInChain returns the place of the first picked die in a chain, or its length.
func (p Picks) firstInChain(pool *syntax.Drawn, first, length int) (extra int, pick picked) {
	for extra := range length {
		if pick, found := p.picked[identity(pool, Place{uint16(first), uint16(extra)})]; found {
			return extra, pick
		}
	}
	return length, pick
}

func (p Picks) isOnPickedFace(pool *syntax.Drawn) bool {
	for ; pool.Within != nil; pool = pool.Within {
		if extra, _ := p.firstInChain(pool.Within, int(pool.Turns[len(pool.Within.Turns)]), 1); extra == 0 {
			return true
		}
	}
	return false
}

// Mark finds the picked dice in the roll that came of them, and notes what they were.
func (p Picks) Mark(again Working) {
	for _, piece := range again {
		for i := range piece.Dice {
			die := &piece.Dice[i]
			extra, pick := p.firstInChain(piece.Drawn, int(die.Place.First), int(die.Place.Extra)+1)
			if extra != int(die.Place.Extra) {
				continue
			}
			die.Flags = die.Flags&^Held | pick.How
			if pick.was.Past == nil || pick.was.Side == 0 {
				die.past().Replaced = slices.Insert(die.past().Replaced, 0, pick.was.Value)
			}
		}
	}
}
