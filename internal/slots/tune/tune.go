// Package tune changes a game's strips, as little as it can, until its figures meet a brief.
//
// Each step takes the best of many random edits of one stop, even if that is worse than
// none. Edits are scored by a rough estimate, which the exact figures then correct. With
// cascades the estimate only makes a shortlist, and a step waits for an edit that helps.
package tune

import (
	"context"
	"errors"

	"dicetui/internal/random"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
)

// Result is the tuned game or, if it missed some targets, the nearest that was found.
type Result struct {
	Game          *slots.Game
	Before, After Figures
	Missed        []Figure
	FarOff        []Figure // those of them that it missed by more than an edit is worth

	DeviationExact bool // or else it is sampled, in either of them
}

// Progress is how a search stands.
type Progress struct {
	Steps   int
	Figures Figures // roughly
}

// Tune searches until the brief is met, or there is no more hope, or ctx is done.
func Tune(ctx context.Context, game *slots.Game, brief Brief, seed random.Seed, report func(Progress)) (Result, error) {
	if brief.Targets[Trigger] > 0 && game.FreeSpins == nil {
		return Result{}, errors.New(game.Name + " has no free spins to trigger")
	}
	s := search{draft: newDraft(game, brief.Keep), brief: brief, stream: seed.Reels(), deviationExact: true}
	before, err := s.measure(game)
	if err != nil {
		return Result{}, err
	}
	goals := goalsOf(brief.Targets, before)
	result := Result{Before: before}
	if s.goals = goals; game.HasCascades() {
		s.goals = goals.withReturnLast()
	}
	if result.Game, result.After, err = s.find(ctx, game, before, report); err != nil {
		return Result{}, err
	}
	result.Missed, result.DeviationExact = goals.missed(result.After), s.deviationExact
	for _, figure := range result.Missed {
		if goals[figure].strides(result.After[figure]) > 1 {
			result.FarOff = append(result.FarOff, figure)
		}
	}
	return result, nil
}

func figuresOf(h analysis.Headline) Figures {
	return Figures{Return: h.RTP, HitRate: h.HitRate, Trigger: h.TriggerChance, Deviation: h.StdDev}
}
