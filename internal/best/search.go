package best

import (
	"cmp"
	"context"
	"slices"
)

// This file works backwards from the last reroll to the first.

// search finds the best dice to hold. It remembers the best part of each hand, which
// the hands with one die more share.
type search struct {
	*play
	worths []worth // of holding each hand
	known  []found
}

// found is the best hand that has fewer dice than some other, within limits.
type found struct {
	limits
	held, dice int32 // none has no dice
}

type limits struct {
	floor int32 // the place of the dice that must stay
	most  int32 // how many may go
}

func (q *Question) bestPlay(ctx context.Context) (*play, error) {
	p, err := q.scored(ctx, q.rule.Among, q.goal)
	if err != nil {
		return nil, err
	}
	among := withoutLetters(q.rule.Among)
	s := search{p, make([]worth, p.size), make([]found, p.size)}
	for place, counts := range p.each(ctx, upwards) {
		if p.open(counts) == nil {
			s.worths[place] = p.worthAt(place)
		}
	}
	for range q.rule.Times {
		s.weighHolds(ctx)
		clear(s.known)
		p.decide(ctx, func(place int, shown hand) int32 {
			free, floor := make(hand, len(shown)), slices.Clone(shown)
			dice, kinds := p.lineDice(shown)
			for i, isFree := range q.free(dice, among) {
				if isFree || p.kinds[kinds[i]].isLettered && !q.spares(dice[i]) {
					free[kinds[i]]++
					floor[kinds[i]]--
				}
			}
			best := s.fewer(shown, free, limits{int32(p.place(floor)), int32(min(q.rule.Most, sum(free)))})
			if s.worths[place] = p.worthAt(place); best.dice == 0 || p.goal.compare(s.option(best), option{worth: s.worths[place]}) >= 0 {
				return stop
			}
			s.worths[place] = s.worths[best.held]
			return best.held
		})
	}
	return p, p.orTooLarge(ctx.Err())
}

// weighHolds finds the worth of the other hands from that of the full ones.
func (s *search) weighHolds(ctx context.Context) {
	for place, counts := range s.each(ctx, downwards) {
		if open := s.open(counts); open != nil {
			s.worths[place] = worth{}
			s.rollOne(counts, open, func(next int, p float64) { s.worths[place].add(s.worths[next], p) })
		}
	}
}

func (s *search) option(f found) option { return option{s.worths[f.held], int(f.dice)} }

// fewer returns the best that is left once some of the free dice are taken from a hand.
func (s *search) fewer(counts, free hand, within limits) found {
	known := &s.known[s.place(counts)]
	if within.most == 0 {
		return found{}
	} else if known.limits == within {
		return *known
	}
	best := found{limits: within}
	consider := func(f found) { // the earlier place lacks earlier terms and lower faces
		if best.dice == 0 || cmp.Or(s.goal.compare(s.option(f), s.option(best)), int(f.held-best.held)) < 0 {
			best.held, best.dice = f.held, f.dice
		}
	}
	for i := range counts {
		if free[i] == 0 {
			continue
		}
		counts[i], free[i] = counts[i]-1, free[i]-1
		consider(found{held: int32(s.place(counts)), dice: 1})
		if further := s.fewer(counts, free, limits{within.floor, within.most - 1}); further.dice > 0 {
			consider(found{held: further.held, dice: further.dice + 1})
		}
		counts[i], free[i] = counts[i]+1, free[i]+1
	}
	*known = best
	return best
}
