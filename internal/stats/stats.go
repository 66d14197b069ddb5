// Package stats says how unusual a stretch of play was: it compares the faces
// that came up with those of fair dice, and spins with their game's return.
package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/syntax"
)

// Tally counts dice and spins. Its zero value is ready to use.
type Tally struct {
	rolls int64
	dice  map[syntax.Shape]*dieTally
	games map[Game]*Spins
}

// AddRoll counts a roll, whose dice are added separately.
func (t *Tally) AddRoll() { t.rolls++ }

// AddDice counts dice of one shape. Their faces may be left out, which leaves
// only their mean to judge.
func (t *Tally) AddDice(shape syntax.Shape, count int, sum float64, faces []float64) {
	die := t.dice[shape]
	if die == nil {
		if t.dice == nil {
			t.dice = map[syntax.Shape]*dieTally{}
		}
		die = &dieTally{shape: shape}
		t.dice[shape] = die
	}
	die.add(count, sum, faces)
}

// AddSpins counts paid spins, with all the coins that they won.
func (t *Tally) AddSpins(game Game, count int64, won float64) {
	const digits = 1e10 // the last ones differ by release and by machine
	key := game
	key.Exact.RTP, key.Exact.StdDev = math.Round(game.Exact.RTP*digits), math.Round(game.Exact.StdDev*digits)
	key.Exact.DeviationMargin = 0 // it goes with the deviation
	spins := t.games[key]
	if spins == nil {
		if t.games == nil {
			t.games = map[Game]*Spins{}
		}
		spins = &Spins{Game: game}
		t.games[key] = spins
	}
	spins.Count += count
	spins.Won += won
}

// Report is what a Tally comes to. The most played come first.
type Report struct {
	Rolls   int64
	Dice    []Die
	Games   []Spins
	Damaged int64 // entries that could not be counted
}

// Report analyses what has been counted.
func (t *Tally) Report() Report {
	report := Report{Rolls: t.rolls}
	dice := slices.SortedFunc(maps.Values(t.dice), func(a, b *dieTally) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.shape.Sides(), b.shape.Sides()), cmp.Compare(a.shape.String(), b.shape.String()))
	})
	for _, die := range dice {
		report.Dice = append(report.Dice, die.analyse())
	}
	for _, spins := range t.games {
		report.Games = append(report.Games, *spins)
	}
	slices.SortFunc(report.Games, func(a, b Spins) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Exact.RTP, b.Exact.RTP))
	})
	return report
}

// Strangest returns the die that looks least fair, and the chance that fair dice
// give something as strange in any of the report's tests. Among many tests, one
// that stands out is to be expected. The die is nil if none was rolled enough.
func (r Report) Strangest() (die *Die, chance float64) {
	tests, least := 0.0, 1.0
	for i := range r.Dice {
		for _, p := range r.Dice[i].tests() {
			tests++
			if die == nil || p < least {
				die = &r.Dice[i]
				least = p
			}
		}
	}
	if die == nil {
		return nil, 1
	}
	return die, -math.Expm1(tests * math.Log1p(-least)) // Šidák's correction
}

// Game is what spins are compared with.
type Game struct {
	Name  string
	Bet   slots.Coins
	Exact analysis.Return
	Known bool // or else Exact was not stored with the spins
}

// NewGame returns a game, whose exact return may be nil.
func NewGame(name string, bet slots.Coins, exact *analysis.Return) Game {
	if exact == nil {
		return Game{Name: name, Bet: bet}
	}
	return Game{Name: name, Bet: bet, Exact: *exact, Known: true}
}

// Spins is how the paid spins of one game went.
type Spins struct {
	Game
	Count int64
	Won   float64 // in coins
}

// Staked returns the sum of the bets, in coins.
func (s Spins) Staked() float64 { return float64(s.Count) * s.Bet.Float() }

// Return returns what was won for each coin that was bet.
func (s Spins) Return() float64 { return s.Won / s.Staked() }

// LikelyRange returns where the return of this many spins falls 19 times in 20.
func (s Spins) LikelyRange() (low, high float64) {
	likely := s.Exact.Range(s.Count)
	return likely[0], likely[1]
}

// IsRough reports whether there are too few spins to trust LikelyRange, which
// assumes a bell curve. Wins are so lopsided that they need a long time to form one.
func (s Spins) IsRough() bool {
	const margin = 0.25 // of the return
	_, high := s.LikelyRange()
	return high > s.Exact.RTP*(1+margin)
}
