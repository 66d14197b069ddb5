package slots

import "math/rand/v2"

// Play plays one round.
func (g *Game) Play(stream *rand.Rand) Round {
	round := Round{Paid: g.Spin(stream, Mode{Kind: Paid, Multiplier: 1})}
	round.Win = min(round.Paid.Win, g.MostWin())
	for feature := g.FeatureAfter(round.Paid.Outcome); feature.GoesOn() && !round.Capped(); {
		spin := g.Spin(stream, feature.Next)
		feature.Add(spin.Outcome)
		round.Free = append(round.Free, spin)
		round.FreeSpins = feature.Played
		round.Win = min(round.Paid.Win.Plus(feature.Won), g.MostWin())
	}
	return round
}

// Feature is the free spins of a round, while they are played.
type Feature struct {
	Next         Mode // that the next spin begins in
	Played, Left int
	Won          Coins // before any cap
	carries      bool
}

// FeatureAfter returns the free spins that a paid spin starts, which may be none.
func (r *Rules) FeatureAfter(paid Outcome) Feature {
	if paid.Awarded == 0 {
		return Feature{}
	}
	ladder := r.FreeSpins.Ladder
	return Feature{Next: Mode{Kind: Free, Multiplier: r.FreeSpins.Multiplier(paid.Scatters)}, Left: paid.Awarded, carries: ladder != nil && ladder.Carry}
}

// GoesOn reports whether another spin follows, unless the cap ends the round.
func (f *Feature) GoesOn() bool { return f.Left > 0 && f.Played < MaxFreeSpins }

// Add counts the spin that was next.
func (f *Feature) Add(spin Outcome) {
	f.Played++
	f.Left += spin.Awarded - 1
	f.Won = f.Won.Plus(spin.Win)
	if f.carries {
		f.Next.Rung += spin.Cascades
	}
}

// Round is a paid spin and all the free spins that follow from it.
type Round struct {
	Paid      Spin
	Free      []Spin // in a list from the history, only the first of many
	FreeSpins int
	Win       Coins // at most the cap, though each spin keeps its own
}

// Capped reports whether the round reached its game's cap, which ended it.
func (r Round) Capped() bool { return r.Paid.Rules.Cap > 0 && r.Win >= r.Paid.Rules.MostWin() }

// FreeWin returns what the free spins added to the win.
func (r Round) FreeWin() Coins { return max(r.Win-r.Paid.Win, 0) }

// Multiplier returns that of the round's free spins.
func (r Round) Multiplier() int {
	if len(r.Free) == 0 {
		return 1
	}
	return r.Free[0].First().Multiplier
}

// After returns how the round stands once some of its free spins are played.
// Spins are left after the last only if the round was stopped at MaxFreeSpins.
func (r Round) After(played int) (win Coins, left int) {
	feature := r.Paid.Rules.FeatureAfter(r.Paid.Outcome)
	for _, spin := range r.Free[:played] {
		feature.Add(spin.Outcome)
	}
	win, left = r.Paid.Win.Plus(feature.Won), feature.Left
	if rules := r.Paid.Rules; rules.Cap > 0 && win >= rules.MostWin() {
		return rules.MostWin(), 0
	}
	return win, left
}
