package pool

import (
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// Observe returns the joint distribution of the answers about the term.
func (t Term) Observe(in Inquiry) *chance.Values {
	if t.Count == 0 {
		return chance.Sure(make([]chance.Value, in.Width()))
	}
	if in = in.Of(t.Shape); t.Cards > 0 {
		in = in.Of(syntax.Shape{})
	}
	if t.isTangled() {
		return t.observeUnique(in)
	}
	if answers := t.asOneNumber(in); answers != nil {
		return answers
	}
	if t.isFree() && (!t.prefersSweep(in) || in.Total && t.hasVerdicts()) {
		inner := in.Carrying()
		return t.AsAsked(t.dieByDie(inner), in, inner)
	}
	return t.Sweep(t.rolled(1, 0), t.Modifiers, in)
}

// Of leaves out the questions that pass over dice of a shape. Cards and chosen dice have none.
func (in Inquiry) Of(shape syntax.Shape) Inquiry {
	for i := range in.Questions {
		if in.Questions[i].PassesOver(shape) {
			in.Questions = slices.Clone(in.Questions)
			in.Questions[i] = Question{}
		}
	}
	return in
}

// prefersSweep reports whether the hands that would be carried die by die are many.
func (t *Term) prefersSweep(in Inquiry) bool {
	hands := 0
	for _, q := range in.Questions {
		if !q.Adds() && !q.Carried {
			hands++
		}
	}
	return in.Asks((*Question).NeedsSweep) || hands > 1 && !t.spreads() && max(int(t.Shape.Sides()), len(t.Results)) > t.Count
}

// asOneNumber returns the answers if every die adds the same to each, and otherwise nil.
func (t *Term) asOneNumber(in Inquiry) *chance.Values {
	if len(in.Questions) == 0 && in.Total {
		return t.Rows(t.total(), 1, func(row []chance.Value, total chance.Value) { row[0] = total })
	}
	if len(in.Questions) == 0 || t.Shape.IsZero() || t.Held != nil || in.Asks(func(q *Question) bool { return !q.Adds() }) {
		return nil
	}
	first := &in.Questions[0]
	score := func(die chance.Value) float64 { return t.score(first, die) }
	// Where the term keeps or drops, the dynamic program follows only the total.
	likeTotal := in.Total || !t.isFree()
	for _, die := range t.values() {
		if likeTotal && t.scoreOf(die.Value) != score(die.Value) || in.Asks(func(q *Question) bool { return t.score(q, die.Value) != score(die.Value) }) {
			return nil
		}
	}
	var numbers chance.Dist
	switch low, high := engine.KeptRanks(t.Modifiers, t.Count); {
	case t.isFree():
		numbers = t.sums(chance.Certain(float64(t.Count)), score)
	case t.spreads() || low == high:
		return nil // it may keep no die
	default:
		numbers = t.total()
	}
	return t.Rows(numbers, in.Width(), func(row []chance.Value, number chance.Value) {
		for i := range in.Questions {
			row[1+i] = number
			if in.Questions[i].SeesFirstTerm() {
				row[1+i].Hand = chance.SomeDice
			}
		}
		if in.Total {
			row[0] = number
		}
	})
}

// values lists what a die can end on, perhaps more than once.
func (t *Term) values() chance.Dist {
	values := t.faces()
	switch {
	case t.spreads():
		links := t.links()
		return slices.Concat(values, slices.Concat(links[:]...))
	case len(t.Modifiers) > 0:
		return append(values, t.die()...)
	}
	return values
}

// dieByDie is for free dice, and questions whose answers can be joined.
func (t *Term) dieByDie(in Inquiry) *chance.Values {
	if t.Held != nil {
		return t.partByPart(in)
	}
	var die *chance.Values
	if t.spreads() {
		die = t.observeChain(in)
	} else {
		die = t.observeDie(in, t.die())
	}
	answers := die
	for range t.Count - 1 {
		answers = t.together(in, answers, die)
		if t.Truncated {
			answers = answers.Pruned(t.Budget, t.Cutoff/float64(t.Count))
		}
	}
	return answers
}

// observeDie makes one row of all the values that give the same answers.
func (t *Term) observeDie(in Inquiry, values chance.Dist) *chance.Values {
	answers := &chance.Values{Width: in.Width()}
	row := make([]chance.Value, in.Width())
	for _, die := range values {
		t.oneDie(in, row, die.Value, t.scoreOf(die.Value), 0)
		switch {
		case in.Total && max(t.Count, t.among) == 1: // only a die that is alone passes on its verdict
			row[0].Verdict = die.Verdict
		case in.Total && t.Labels.Shows(die.Verdict):
			row[0].Verdict = chance.Joined
		}
		answers.Add(t.Budget, row, die.P)
	}
	return answers
}

// FirstValues returns what a die can end on, leaving explosions aside.
func (t *Term) FirstValues() chance.Dist { return t.rerolled(t.firstRoll()) }

// AnswersOf returns all that one die gives to the answers. Dice with equal rows cannot be told apart.
func (t *Term) AnswersOf(die chance.Value, in Inquiry) []chance.Value {
	if !t.isFree() {
		in = Inquiry{Questions: []Question{AllDice()}}
	}
	return t.observeDie(in.Carrying(), chance.Dist{{Value: die, P: 1}}).Row(0)
}

// together returns the answers for two independent sets of dice.
func (t *Term) together(in Inquiry, a, b *chance.Values) *chance.Values {
	return a.Pairs(t.Budget, b, func(row, x, y []chance.Value) bool {
		t.joinDice(in, row, x, y)
		return true
	})
}

// observeChain returns the answers for a first roll and all that it sets off.
func (t *Term) observeChain(in Inquiry) *chance.Values {
	var rolls [len(links{})]*chance.Values
	for i, link := range t.links() {
		rolls[i] = t.observeDie(in, t.rerolled(link))
	}
	done, going := rolls[firstStops], rolls[firstExplodes]
	for range engine.MaxExtraRolls {
		if !t.goesOn(going.Mass()) {
			return done
		}
		done.Mix(t.Budget, t.together(in, going, rolls[extraStops]), 1)
		going = t.together(in, going, rolls[extraExplodes])
	}
	done.Mix(t.Budget, going, 1)
	return done
}
