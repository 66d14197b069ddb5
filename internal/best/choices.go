package best

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// This file finds the best single reroll of dice that have been rolled.

// mostChoices is more than the quickest rolls get through in the time.
const mostChoices = 100_000

// candidate is a die that may be chosen.
type candidate struct {
	place, term int
	face        float64
}

func (c candidate) compare(other candidate) int {
	return cmp.Or(c.term-other.term, cmp.Compare(c.face, other.face))
}

// stack is dice that the roll cannot tell apart, in order. Only how many of them are picked matters.
type stack []candidate

// choice is some dice to reroll, in order, and what that is worth.
type choice struct {
	dice  []candidate
	worth worth
}

func (c choice) places() (places []int) {
	for _, die := range c.dice {
		places = append(places, die.place)
	}
	slices.Sort(places)
	return places
}

func (g *Goal) prefers(a, b choice) bool {
	order := cmp.Or(g.compare(option{a.worth, len(a.dice)}, option{b.worth, len(b.dice)}), slices.CompareFunc(a.dice, b.dice, candidate.compare))
	return order < 0 || order == 0 && slices.Compare(a.places(), b.places()) < 0
}

// choices is the ways to take at most so many dice off some stacks.
type choices struct {
	stacks []stack
	most   int
	count  float64
}

func (q *Question) choicesOf(dice []engine.LineDie) choices {
	stacks, most := q.stacks(dice), min(q.rule.Most, q.rule.Times*len(dice))
	return choices{stacks, most, countChoices(stacks, most)}
}

func (q *Question) tryEach(ctx context.Context, all choices, rolled engine.Working) (Advice, error) {
	tooLarge := &TooLargeError{Choices: all.count}
	if tooLarge.Choices > mostChoices {
		return Advice{}, tooLarge
	}
	holding := func(c choice) syntax.Expr {
		picks := make([]engine.Pick, rolled.DiceCount())
		for _, die := range c.dice {
			picks[die.place].How = engine.Picked
		}
		expr, _ := engine.Identify(q.expr, rolled.Pick(picks).Held()) // it has been once already
		return expr
	}
	var none, best choice
	for c := range all.each {
		endings, err := odds.EndingsOf(ctx, holding(c))
		if err = cmp.Or(err, ctx.Err()); errors.Is(err, odds.ErrNotExact) {
			return Advice{}, fmt.Errorf("among %s choices of dice, some have no exact odds", manyInWords(tooLarge.Choices))
		} else if err != nil {
			return Advice{}, tooLarge.orElse(err)
		}
		if c.worth = q.goal.worthOf(&endings); c.dice == nil {
			none, best = c, c
		} else if q.goal.prefers(c, best) {
			best = c
		}
	}
	after, err := odds.Exact(ctx, holding(best))
	return Advice{Goal: q.goal, Value: q.goal.value(best.worth), Without: q.goal.value(none.worth), Odds: after, Picks: best.places()}, tooLarge.orElse(err)
}

// stacks returns the dice that may be chosen, by term and then by face.
func (q *Question) stacks(dice []engine.LineDie) (stacks []stack) {
	type likeness struct {
		drawn *syntax.Drawn
		face  float64 // the lowest that is like it
	}
	var candidates []candidate
	term := 0
	for place, isFree := range q.free(dice, q.rule.Among) {
		die := dice[place]
		if place > 0 && die.Drawn != dice[place-1].Drawn {
			term++
		}
		if c := (candidate{place, term, die.Value}); isFree {
			if die.Past != nil && die.Side != 0 {
				c.face = float64(die.Side)
			}
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, candidate.compare)
	places, isForeseen := map[likeness]int{}, !slices.ContainsFunc(dice, q.isUnforeseen)
	for _, c := range candidates {
		die := dice[c.place]
		term := q.termOf(die.Drawn)
		if !isForeseen || term == nil || !term.IsAlike || len(die.Drawn.Chains[die.Place.First]) > 1 {
			stacks = append(stacks, stack{c})
			continue
		}
		like := likeness{die.Drawn, c.face}
		for face := faceOf(term, die.Die); face >= 0; face-- {
			if like.face = float64(face); term.Faces[face].IsApart {
				break
			}
		}
		if _, isKnown := places[like]; !isKnown {
			places[like], stacks = len(stacks), append(stacks, nil)
		}
		stacks[places[like]] = append(stacks[places[like]], c)
	}
	return stacks
}

// isUnforeseen reports whether a die has been turned to a face that no roll gives it. What the
// formulas found out about a fresh roll may then not hold.
func (r *roll) isUnforeseen(die engine.LineDie) bool {
	term := r.termOf(die.Drawn)
	return term != nil && term.IsAlike && term.Faces != nil && len(die.Drawn.Chains[die.Place.First]) == 1 && faceOf(term, die.Die) < 0
}

func countChoices(stacks []stack, most int) float64 {
	ways := []float64{1} // for each number of dice
	for _, s := range stacks {
		more := make([]float64, min(len(ways)+len(s), most+1))
		for sofar := range ways {
			for dice := sofar; dice < min(sofar+len(s)+1, len(more)); dice++ {
				more[dice] += ways[sofar]
			}
		}
		ways = more
	}
	return chance.Sum(ways)
}

// each starts with no dice.
func (all choices) each(yield func(choice) bool) {
	var from func(first int, taken []candidate) bool
	from = func(first int, taken []candidate) bool {
		goesOn := yield(choice{dice: slices.SortedStableFunc(slices.Values(taken), candidate.compare)})
		for i := first; i < len(all.stacks) && len(taken) < all.most; i++ {
			for count := 1; goesOn && count <= min(len(all.stacks[i]), all.most-len(taken)); count++ {
				goesOn = from(i+1, slices.Concat(taken, all.stacks[i][:count]))
			}
		}
		return goesOn
	}
	from(0, nil)
}
