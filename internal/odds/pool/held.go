package pool

import (
	"math"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// A term that holds some dice from an earlier roll is made of independent parts:
// a die for each value that is known, and terms for what is still to be rolled.

// Rolls reports whether any of the first rolls is not held.
func (t *Term) Rolls() bool {
	for first := range t.Count {
		if len(t.Held.Chain(first)) == 0 {
			return true
		}
	}
	return false
}

// parts returns those that are known, and then the others.
func (t *Term) parts() (known []chance.Value, open []Term) {
	fresh := *t
	fresh.Held, fresh.HeldResults, fresh.among = nil, nil, t.Count
	one := fresh
	one.Count = 1
	for first := range t.Count {
		chain := t.Held.Chain(first)
		if len(chain) == 0 {
			continue
		}
		fresh.Count--
		if t.Shape.IsZero() {
			if one.Results = t.HeldResults[first]; len(one.Results) == 1 && one.Results[0].P == 1 {
				known = append(known, one.Results[0].Value)
			} else {
				open = append(open, one)
			}
			continue
		}
		values, goesOn := engine.HeldValues(t.Modifiers, t.Shape, chain)
		if goesOn {
			rest := one
			if rest.goesOnFrom = new(0.0); !t.spreads() {
				rest.goesOnFrom, values = &values[0], nil
				rest.Modifiers = only(t.Modifiers, syntax.Explode, syntax.Target, syntax.Failure) // a held die is not rerolled
			}
			open = append(open, rest)
		}
		for _, value := range values {
			known = append(known, chance.Value{Number: value})
		}
	}
	if fresh.Count > 0 {
		open = append(open, fresh)
	}
	return known, open
}

func only(modifiers syntax.Modifiers, kinds ...syntax.Kind) syntax.Modifiers {
	return slices.DeleteFunc(slices.Clone(modifiers), func(m syntax.Modifier) bool { return !slices.Contains(kinds, m.Kind) })
}

// partByPart is dieByDie for a term that holds dice.
func (t *Term) partByPart(in Inquiry) *chance.Values {
	known, open := t.parts()
	answers := chance.Sure(make([]chance.Value, in.Width()))
	for _, die := range known {
		answers = t.together(in, answers, t.observeDie(in, chance.Dist{{Value: die, P: 1}}))
	}
	for _, part := range open {
		answers = t.together(in, answers, part.Observe(in))
	}
	return answers
}

// rolledParts is rolled for a term that holds dice.
func (t *Term) rolledParts(sign float64, share int) []Makeup {
	known, open := t.parts()
	makeups := []Makeup{{chance: 1}}
	if len(known) > 0 {
		makeups[0].batches = []batch{t.heldBatch(known, sign, share)}
	}
	for _, part := range open {
		part.dealt = known
		makeups = t.Together(makeups, part.rolled(sign, share))
	}
	return makeups
}

// deal is a batch that comes off a deck, without the cards that are held.
func (t *Term) deal(cards int, sign float64, share int) batch {
	left := t.faces()
	for i := range left {
		copies := math.Round(left[i].P * float64(cards))
		for _, card := range t.dealt {
			if card == left[i].Value {
				copies--
			}
		}
		left[i].P = copies
	}
	left = slices.DeleteFunc(left, func(card chance.Outcome) bool { return card.P <= 0 })
	deal := t.batchOf(t.Count, left.Normalised(), sign, share)
	deal.cards = int(left.Mass())
	return deal
}
