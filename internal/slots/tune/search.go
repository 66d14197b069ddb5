package tune

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
)

// The effort of a search. It counts steps, not time, so that a seed gives the same game anywhere.
const (
	editsPerStep = 1000
	patience     = 150 // steps without coming nearer
	carefulSteps = 12  // after each of these, a cap that matters is measured again
	mostSteps    = 5000

	// Each attempt begins at the start, since one may end in a corner. A near miss earns more.
	attempts     = 3
	mostAttempts = 10
	nearMiss     = 25 // as a distance

	// Cascades make the estimate too rough to trust, so there a step measures several edits.
	shortlist         = 8
	shortlistPatience = 100
)

type search struct {
	draft            *draft
	brief            Brief
	goals            goals
	stream           *rand.Rand
	now              Figures          // of the draft
	measured         map[editKey]bool // the edits of it that proved no better
	steps            int
	deviationExact   bool
	watchesDeviation bool // with cascades: it has proved to be out of its range

	// Two factors correct the estimate: to the figures that are quick to find, and from
	// those to the whole. The second, for a cap or a deviation with cascades, changes little.
	toQuick, toWhole Figures
}

// measure returns the figures that the sheet gives, unless they are too rough to tune by.
func (s *search) measure(game *slots.Game) (Figures, error) {
	h, ok := analysis.HeadlineOf(game)
	s.deviationExact = s.deviationExact && h.DeviationMargin == 0
	switch {
	case !ok:
		return Figures{}, errors.New("with its cascades, the return of " + game.Name + " can only be estimated, so it cannot be tuned; try fewer heights, stops or wins")
	case h.BeforeCap:
		return Figures{}, errors.New("the capped return of " + game.Name + " can only be estimated, so it cannot be tuned; try it without the cap")
	case !h.HitRateExact:
		return Figures{}, errors.New("the hit rate of " + game.Name + " can only be estimated, so it cannot be tuned; try fewer symbols or stops")
	case !s.deviationExact && s.brief.Targets[Deviation] > 0:
		return Figures{}, errors.New("the deviation of " + game.Name + " can only be estimated, so it can have no target")
	}
	return figuresOf(h), nil
}

// find returns the nearest game to the goals, and its figures.
func (s *search) find(ctx context.Context, start *slots.Game, before Figures, report func(Progress)) (*slots.Game, Figures, error) {
	nearest, figures := start, before
	isOver := func() bool { return s.goals.missed(figures) == nil || ctx.Err() != nil }
	for attempt := 0; !isOver() && (attempt < attempts || attempt < mostAttempts && s.goals.distance(figures) < nearMiss); attempt++ {
		game, found, err := s.run(ctx, start, before, report)
		if err != nil {
			return nil, found, err
		}
		if isNearer(s.goals.distance(found), s.goals.distance(figures)) || s.goals.missed(found) == nil {
			nearest, figures = game, found
		}
	}
	// A target that is out of reach has pulled the other figures away. They get a run to come back.
	if s.goals.giveUpFarthest(figures); isOver() {
		return nearest, figures, nil
	}
	return s.run(ctx, nearest, figures, report)
}

// run goes on from a game with some figures. It returns the nearest that it finds, and its figures.
func (s *search) run(ctx context.Context, nearest *slots.Game, figures Figures, report func(Progress)) (*slots.Game, Figures, error) {
	quick, _ := quickFigures(nearest, newEstimate(nearest).figures())
	s.moveTo(nearest, quick, figures)
	least := s.goals.distance(figures)
	wait := patience
	if nearest.HasCascades() {
		wait = shortlistPatience
	}
	for first, found := s.steps, s.steps; ctx.Err() == nil && s.steps-found <= wait && s.steps-first < mostSteps; s.steps++ {
		if err := s.step(ctx); err != nil || s.goals.missed(s.now) == nil {
			return s.draft.game, s.now, err
		}
		if distance := s.goals.distance(s.now); isNearer(distance, least) {
			nearest, least, found = s.draft.game, distance, s.steps
		}
		report(Progress{s.steps + 1, s.now})
	}
	figures, err := s.measure(nearest)
	return nearest, figures, err
}

// quickFigures returns those before any cap. With cascades, the deviation is the estimate's.
func quickFigures(game *slots.Game, rough Figures) (quick Figures, ok bool) {
	h, ok := analysis.QuickHeadlineOf(game)
	if quick = figuresOf(h); game.HasCascades() {
		quick[Deviation] = rough[Deviation]
	}
	return quick, ok && h.HitRateExact
}

// moveTo makes a game the draft, and sets the estimate right for it.
func (s *search) moveTo(game *slots.Game, quick, whole Figures) {
	s.draft.become(game)
	s.measured = map[editKey]bool{}
	s.now, s.toQuick, s.toWhole = whole, quick.over(s.draft.estimate.figures()), whole.over(quick)
}

// step makes the most promising edit. With cascades, it makes the first that really brings
// the draft nearer, if any does.
func (s *search) step(ctx context.Context) (err error) {
	most, toBeat := 1, math.Inf(1)
	if s.draft.game.HasCascades() {
		most, toBeat = shortlist, s.goals.distance(s.now)
	}
	for _, tried := range s.promising(most) {
		game := s.draft.edited(tried.edit)
		s.measured[s.draft.key(tried.edit)] = true
		quick, ok := quickFigures(game, tried.rough)
		miss := (quick[Return] - tried.rough[Return]*s.toQuick[Return]) / s.goals[Return].stride
		tried.reel.doubt += (min(miss*miss, 1) - tried.reel.doubt) / 4
		whole := quick.times(s.toWhole)
		if ok && s.needsMeasuring(whole, toBeat) {
			whole, err = s.measure(game)
			s.watchesDeviation = s.watchesDeviation || s.deviationExact && s.goals[Deviation].strides(whole[Deviation]) > 0
		}
		if ok && err == nil && isNearer(s.goals.distance(whole), toBeat) {
			s.moveTo(game, quick, whole)
			return nil
		}
		if err != nil || ctx.Err() != nil {
			break
		}
	}
	return err
}

// needsMeasuring reports whether an edit is worth the time of finding its whole figures.
func (s *search) needsMeasuring(figures Figures, toBeat float64) bool {
	game := s.draft.game
	if game.HasCascades() && s.watchesDeviation {
		figures[Deviation] = s.goals[Deviation].low // only measuring tells it
		return isNearer(s.goals.distance(figures), toBeat)
	}
	capMatters := s.toWhole[Return] < 0.999 && s.steps < carefulSteps
	return (game.Cap > 0 || game.HasCascades()) && (s.goals.missed(figures) == nil || capMatters && isNearer(s.goals.distance(figures), toBeat))
}

// candidate is an edit, and what the estimate makes of it.
type candidate struct {
	edit
	rough    Figures
	distance float64
}

// promising returns the best few of many edits, in order.
func (s *search) promising(most int) (best []candidate) {
	correction := s.toQuick.times(s.toWhole)
	for range editsPerStep {
		e, isAnEdit := s.draft.randomEdit(s.stream)
		if !isAnEdit {
			continue
		}
		rough, ends := s.draft.try(e)
		distance := s.goals.distance(rough.times(correction)) + e.reel.doubt
		place := len(best)
		for place > 0 && isNearer(distance, best[place-1].distance) {
			place--
		}
		if ends && place < most && !s.measured[s.draft.key(e)] && s.draft.allows(e) {
			best = slices.Insert(best[:min(len(best), most-1)], place, candidate{e, rough, distance})
		}
	}
	return best
}
