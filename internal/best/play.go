package best

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// This file follows the chances forwards through what is held of each hand.

// play is what is done with each full hand at each reroll.
type play struct {
	*hands
	goal  *Goal
	holds [][]int32 // for each reroll in turn, by place: the hand to hold, or stop
}

const stop = -1

var errRankedAside = errors.New("highest and lowest cannot look ahead to the dice in a label, a row or a sorted group")

// scored returns a play that has decided nothing yet.
func (r *roll) scored(ctx context.Context, picks []syntax.Pick, goal *Goal) (*play, error) {
	h, err := r.hands(picks)
	if err != nil {
		return nil, err
	}
	p := &play{hands: h, goal: goal}
	if err := h.score(ctx); err != nil {
		return nil, p.orTooLarge(err)
	}
	isSorted := func(node syntax.Expr) bool {
		return syntax.Is[*syntax.Group](node) && syntax.ModifiersOf(node).Find(syntax.Sort) != nil
	}
	if (h.hasMore || syntax.Contains(r.expr, isSorted)) && ranks(picks) {
		return nil, errRankedAside
	}
	if h.lettersMayMove(picks) {
		return nil, ErrLettersMove
	}
	return p, nil
}

func ranks(picks []syntax.Pick) bool {
	return slices.ContainsFunc(picks, func(pick syntax.Pick) bool { return pick.Ranked != 0 })
}

func (p *play) orTooLarge(err error) error {
	return (&TooLargeError{float64(p.size), true}).orElse(err)
}

// decide notes what is held of the dice that each full hand shows, at the reroll before those so far.
func (p *play) decide(ctx context.Context, hold func(place int, shown hand) int32) {
	holds := make([]int32, p.size)
	for place, counts := range p.each(ctx, upwards) {
		if holds[place] = stop; p.open(counts) == nil && p.endings[place] != failed {
			holds[place] = hold(place, p.shown(place, counts))
		}
	}
	p.holds = slices.Insert(p.holds, 0, holds)
}

func (r *roll) fixedPlay(ctx context.Context, change syntax.Change) (*play, error) {
	if lettersIn(change.Picks) != nil {
		return nil, ErrLetters
	}
	p, err := r.scored(ctx, change.Picks, r.goalOfTotals(forHigh))
	if err == nil {
		err = p.refuseIdlePicks(change.Picks)
	}
	if err != nil {
		return nil, err
	}
	p.decide(ctx, func(_ int, held hand) int32 {
		dice, kinds := p.lineDice(held)
		picks, fault := engine.PicksOf(dice, change)
		if err = cmp.Or(err, fault); !slices.ContainsFunc(picks, func(pick engine.Pick) bool { return pick.How != 0 }) {
			return stop
		}
		for i, pick := range picks {
			if pick.How != 0 {
				held[kinds[i]]--
			}
			if pick.How == engine.Turned {
				err = cmp.Or(err, p.turn(held, p.kinds[kinds[i]], pick.Face))
			}
		}
		return int32(p.place(held))
	})
	return p, cmp.Or(err, p.orTooLarge(ctx.Err()))
}

var errUnforeseen = errors.New("looking ahead needs faces that a roll can give, and a die is turned to another")

// turn adds a die to a hand, which was of some kind before it was turned to a face.
func (p *play) turn(held hand, was kind, face float64) error {
	turned := engine.Die{Past: &engine.Past{Side: int(face)}}
	if was.die.Past == nil {
		values, _ := engine.HeldValues(p.written[placeOf(p.written, was.ID)].modifiers, was.Shape, []syntax.DrawnDie{{Face: face}})
		turned = engine.Die{Value: values[0]}
	}
	place := faceOf(was.Term, turned)
	if place < 0 {
		return errUnforeseen
	}
	held[was.kindOf[place]]++
	return nil
}

func (p *play) worthAt(place int) worth {
	if p.endings[place] == failed {
		return worth{canFail: true}
	}
	return p.goal.worthOfOne(p.distinct.Items[p.endings[place]])
}

// follow returns how the play ends if it starts by holding a hand, and the chance that it
// makes its first reroll.
func (p *play) follow(ctx context.Context, start int) (advice Advice, err error) {
	chances, next := make([]float64, p.size), make([]float64, p.size)
	ends, endings := make([]float64, len(p.distinct.Items)), odds.Endings{Inexact: p.fresh.Inexact}
	chances[start] = 1
	for reroll := range len(p.holds) + 1 {
		for place, counts := range p.each(ctx, upwards) {
			here := chances[place]
			switch open := p.open(counts); {
			case here == 0:
			case open != nil:
				p.rollOne(counts, open, func(more int, q float64) { chances[more] += max(here*q, chance.Tiny) })
			case p.endings[place] == failed:
				endings.Cause = p.cause
			case reroll == len(p.holds) || p.holds[reroll][place] == stop:
				ends[p.endings[place]] += here
			default:
				next[p.holds[reroll][place]] += here
			}
		}
		if reroll == 0 {
			advice.Uses = chanceOf(chance.Sum(next), chance.Sum(ends) == 0 && endings.Cause == nil)
		}
		chances, next = next, chances
		clear(next)
	}
	for i, ending := range p.distinct.Items {
		if ends[i] > 0 {
			endings.Add(ending, ends[i])
		}
	}
	advice.Goal, advice.Value, advice.Odds = p.goal, p.goal.value(p.goal.worthOf(&endings)), endings.Odds(p.expr)
	if ctx.Err() == nil && endings.All == nil {
		return advice, endings.Cause
	}
	return advice, p.orTooLarge(ctx.Err())
}

func (p *play) fromFresh(ctx context.Context) (Advice, error) {
	advice, err := p.follow(ctx, 0)
	advice.Without, advice.Before = p.goal.value(p.goal.worthOf(&p.fresh)), new(p.fresh.Odds(p.expr))
	return advice, err
}

func (p *play) fromRolled(ctx context.Context, dice []engine.LineDie) (Advice, error) {
	if slices.ContainsFunc(dice, p.isUnforeseen) {
		return Advice{}, errUnforeseen
	}
	counts, ofKind := make(hand, len(p.kinds)), make([][]int, len(p.kinds))
	for place, die := range dice {
		if pool := p.poolOf(place, die); pool != nil {
			kind := pool.kindOf[faceOf(pool.Term, die.Die)]
			counts[kind], ofKind[kind] = counts[kind]+1, append(ofKind[kind], place)
		}
	}
	for open := p.open(counts); open != nil; open = p.open(counts) {
		counts[open.first]++ // it has not been reached, so any face will do
	}
	start := p.place(counts)
	advice, err := p.follow(ctx, start)
	advice.Without, advice.Uses = p.goal.value(p.worthAt(start)), 0
	if err != nil || p.holds[0][start] == stop {
		return advice, err
	}
	for kind, held := range p.at(int(p.holds[0][start])) {
		term, places := p.kinds[kind].Term, ofKind[kind]
		slices.SortStableFunc(places, func(a, b int) int { return faceOf(term, dice[a].Die) - faceOf(term, dice[b].Die) })
		advice.Picks = append(advice.Picks, places[:len(places)-held]...)
	}
	slices.Sort(advice.Picks)
	return advice, nil
}
