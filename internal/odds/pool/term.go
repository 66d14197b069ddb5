package pool

import (
	"math"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// Negligible is the usual Cutoff.
const Negligible = 1e-15

// modelled is the modifiers that the formulas take account of, or can ignore, as they are
// printed. A target has no spelling.
var modelled = []string{"min", "max", "!", "!!", "!p", "!!p", "r", "ro", "u", "uo", "kh", "kl", "dl", "dh", "", "f", "cs", "cf", "sa", "sd"}

// Models reports whether the formulas know a modifier. The engine must roll any other.
func Models(modifier syntax.Modifier) bool {
	return slices.Contains(modelled, modifier.Form().Spelling)
}

// Term is the dice of one term, once their number and faces are known.
type Term struct {
	*Observer
	Count     int
	Shape     syntax.Shape
	Modifiers syntax.Modifiers
	Results   chance.Dist // what one die shows, if the Shape is zero
	Cards     int         // in the deck that they are dealt from, or 0

	Held        *syntax.Drawn // from an earlier roll, or nil
	HeldResults []chance.Dist // what each of those shows, if the Shape is zero

	// These are of a part of a term that holds dice.
	among      int            // how many dice the whole has
	dealt      []chance.Value // what the rest of it shows
	goesOnFrom *float64       // if its first roll is an explosion, what that adds to
}

func (t *Term) faces() chance.Dist {
	if t.Shape.IsZero() {
		return slices.Clone(t.Results)
	}
	faces := t.NewOutcomes(int(min(t.Shape.Sides(), chance.MaxOutcomes+1)))
	for side := range t.Shape.Sides() {
		faces = append(faces, chance.Of(t.Shape.Face(side), 1/float64(t.Shape.Sides())))
	}
	if t.Shape.IsNumbered() {
		return faces
	}
	return chance.Collect(faces)
}

func (t *Term) explosion() *syntax.Modifier { return t.Modifiers.Find(syntax.Explode) }

// spreads reports whether explosions add dice to the pool.
func (t *Term) spreads() bool { return t.explosion() != nil && !t.explosion().Compound }

// isFree reports whether all the dice count, and are independent.
func (t *Term) isFree() bool {
	return !t.Modifiers.Selects() && t.Modifiers.Find(syntax.Unique) == nil && (t.Cards == 0 || t.Count == 1)
}

// die returns the value of one die after min, max, compounding and rerolls, for
// a term that does not spread.
func (t *Term) die() chance.Dist {
	if t.explosion() == nil {
		return t.FirstValues()
	}
	if !t.Shape.IsNumbered() && !chance.AreDense(t.faces(), 1) {
		bare := *t
		bare.Modifiers = only(t.Modifiers, syntax.Min, syntax.Max, syntax.Explode)
		return t.rerolled(t.Column(bare.observeChain(Inquiry{Total: true}), 0))
	}
	links := t.links()
	scale := t.MustScale(links[:]...)
	return t.rerolled(t.Sparse(t.chain(links, scale), scale))
}

func (t *Term) firstRoll() chance.Dist {
	if t.Modifiers.Find(syntax.Min) == nil && t.Modifiers.Find(syntax.Max) == nil {
		return t.faces()
	}
	return t.faces().Mapped(func(face float64) float64 {
		value, _ := engine.Clamp(t.Modifiers, face)
		return value
	})
}

func (t *Term) rerolled(d chance.Dist) chance.Dist {
	reroll := t.Modifiers.Find(syntax.Reroll)
	if reroll == nil {
		return d
	}
	unwanted := func(value float64) bool { return t.Modifiers.Match(syntax.Reroll, t.Shape, value) }
	redrawn, values := d.Split(unwanted)
	if len(redrawn) == 0 {
		return d
	}
	bad, good := t.faces().Split(unwanted)
	badWeight, goodWeight := redrawWeights(reroll, bad.Mass(), good.Mass())
	values = good.AppendWeighted(values, redrawn.Mass()*goodWeight)
	if badWeight > 0 {
		values = bad.AppendWeighted(values, redrawn.Mass()*badWeight)
	}
	return chance.Collect(values)
}

// redrawWeights is for a die that is drawn again while it is unwanted, as often
// as the modifier allows. From the chances of an unwanted and of a wanted face,
// it returns what multiplies the chance of ending on each.
func redrawWeights(modifier *syntax.Modifier, bad, good float64) (badWeight, goodWeight float64) {
	if good == 0 {
		return 1, 0
	}
	stuck := math.Pow(bad, float64(engine.Attempts(modifier)-1)) // until the last draw
	if stuck < Negligible/syntax.MaxCount {
		stuck = 0
	}
	return stuck, (1 - stuck*bad) / good
}

// Score returns what a value adds to its total under the modifiers' target, if they have one.
func Score(modifiers syntax.Modifiers, value float64) float64 {
	score, _ := engine.Score(modifiers, value)
	return score
}

func (t *Term) scoreOf(die chance.Value) float64 { return Score(t.Modifiers, die.Number) }

// links holds the four kinds of roll in a chain of explosions.
type links [4]chance.Dist

const (
	firstExplodes = iota
	firstStops
	extraExplodes
	extraStops
)

func (t *Term) links() (l links) {
	explodes := t.explosion().PointFor(t.Shape).Matches
	extra := func(face chance.Value) float64 { return engine.ExtraValue(t.explosion(), face.Number) }
	l[firstExplodes], l[firstStops] = t.firstRoll().Split(explodes)
	l[extraExplodes], l[extraStops] = t.faces().Split(explodes)
	l[extraExplodes], l[extraStops] = l[extraExplodes].Rescore(extra), l[extraStops].Rescore(extra)
	if t.goesOnFrom != nil {
		onTop := func(extra float64) float64 { return *t.goesOnFrom + extra }
		l[firstExplodes], l[firstStops] = l[extraExplodes].Mapped(onTop), l[extraStops].Mapped(onTop)
	}
	return l
}

// goesOn reports whether to follow chains of some chance to one more extra roll.
func (t *Term) goesOn(left float64) bool {
	if left < t.Cutoff/float64(t.Count) {
		t.Truncated = t.Truncated || left > 0
		return false
	}
	return true
}

// chain returns the sum of a first roll and all that it sets off.
func (t *Term) chain(l links, scale chance.Scale) chance.Vector {
	explodes, stops := t.Dense(l[extraExplodes], scale), t.Dense(l[extraStops], scale)
	done, going := t.Dense(l[firstStops], scale), t.Dense(l[firstExplodes], scale)
	left, spare := l[firstExplodes].Mass(), chance.Vector{}
	for range engine.MaxExtraRolls {
		if !t.goesOn(left) {
			return done
		}
		t.AddConvolved(&done, &going, &stops)
		t.Convolve(&going, &explodes, &spare)
		left *= l[extraExplodes].Mass()
	}
	t.AddShifted(&done, &going, 0, 1)
	return done
}

// Totals returns the total of the term, for a distribution of counts up to its own.
func (t Term) Totals(counts chance.Dist) chance.Dist {
	if t.Count == 0 {
		return counts
	}
	if t.isFree() && t.suitsVectors() {
		return t.sums(counts, t.scoreOf)
	}
	if len(counts) == 1 && counts[0].P == 1 {
		return t.total()
	}
	var totals []chance.Outcome
	for _, count := range counts {
		t.Count = int(count.Number)
		totals = t.total().AppendWeighted(totals, count.P)
		t.Reserve(len(totals), 0)
	}
	return chance.Collect(totals)
}

func (t *Term) total() chance.Dist {
	switch {
	case t.Count == 0:
		return chance.Certain(0)
	case t.isTangled():
		return t.Column(t.observeUnique(Inquiry{Total: true}), 0)
	case !t.isFree() && (t.Cards == 0 || !t.hasVerdicts()):
		return t.KeptSums(t.rolled(1, 0), t.Modifiers)
	case !t.isFree():
		return t.Column(t.sweep(t.rolled(1, 0), nil, Inquiry{Total: true}), 0)
	case t.suitsVectors():
		return t.sums(chance.Certain(float64(t.Count)), t.scoreOf)
	}
	return t.Column(t.dieByDie(Inquiry{Total: true}), 0)
}

// suitsVectors reports false for held dice, and for faces that have verdicts or are far apart.
func (t *Term) suitsVectors() bool {
	if t.Held != nil || t.Shape.IsNumbered() && !t.Shape.IsZero() {
		return t.Held == nil
	}
	return !t.hasVerdicts() && chance.AreDense(t.faces().Rescore(t.scoreOf), t.Count)
}

func (t *Term) hasVerdicts() bool {
	return slices.ContainsFunc(slices.Concat(t.Results, slices.Concat(t.HeldResults...)), func(face chance.Outcome) bool { return face.Verdict != chance.NoVerdict })
}

// sums adds up the scores of free dice, for a distribution of counts.
func (t *Term) sums(counts chance.Dist, score func(chance.Value) float64) chance.Dist {
	die, scale := t.scoredDie(score)
	if die.Size() == 0 {
		none, _ := counts.Split(func(count float64) bool { return count == 0 })
		return none
	}
	// Sums of explosions that were cut off have long tails that hold nothing.
	lowest, highest := die.Ends()
	isCutOff := func(end float64) bool { return t.Truncated && t.explosion() != nil && end < 1000*t.Cutoff }
	var sums chance.Vector
	largest := t.Count*(die.Size()-1) + 1
	sum, spare, dice := t.Room(largest), t.Room(largest), 0.0
	t.AddShifted(&sum, new(chance.Unit()), 0, 1)
	for _, count := range counts {
		for ; dice < count.Number; dice++ {
			t.Convolve(&sum, &die, &spare)
			sum.Trim(dice > 0 && isCutOff(lowest), dice > 0 && isCutOff(highest), t.Cutoff/float64(t.Count))
		}
		if len(counts) == 1 && count.P == 1 {
			return t.Sparse(sum, scale)
		}
		t.AddShifted(&sums, &sum, 0, count.P)
	}
	return t.Sparse(sums, scale)
}

// scoredDie returns what one die adds, together with those that it sets off.
func (t *Term) scoredDie(score func(chance.Value) float64) (chance.Vector, chance.Scale) {
	if !t.spreads() {
		die := t.die().Rescore(score)
		scale := t.MustScale(die)
		return t.Dense(die, scale), scale
	}
	links := t.links()
	for i, link := range links {
		links[i] = t.rerolled(link).Rescore(score)
	}
	scale := t.MustScale(links[:]...)
	return t.chain(links, scale), scale
}
