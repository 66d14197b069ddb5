package session

import (
	"fmt"
	"math/rand/v2"

	"dicetui/internal/history"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/text"
)

// reels is what a session needs in order to spin.
type reels struct {
	random *rand.Rand
	game   *slots.Game // the last to be stored
	rules  string      // its stored form
}

// Spun is a round that has just been played.
type Spun struct {
	history.Spin
	Key history.LineKey // 0 if it is not stored
}

// Spin plays a round of s.Game, which may change between rounds. Call Commit
// before showing it.
func (s *Session) Spin() (spun Spun) {
	spun.Round = s.Game.Play(s.reels.random)
	if !s.NoHistory {
		draft := history.DraftRound(spun.Round, s.reels.rulesOf(s.Game))
		spun.Key = history.NewLineKey()
		draft.Key = spun.Key
		s.record(draft)
	}
	return spun
}

func (r *reels) rulesOf(game *slots.Game) string {
	if r.game != game {
		stored := history.Game{Rules: game.Rules}
		if found, ok := analysis.ReturnOf(game); ok {
			stored.Return = &found
		}
		r.game = game
		r.rules = stored.Encode()
	}
	return r.rules
}

// Tally adds up spins.
type Tally struct {
	Spins, FreeSpins int
	Bet, Won         slots.Coins
	underCap         slots.Coins // what the last round may still win
}

// Add counts one more spin, paid or free, and its win as far as the cap.
func (t *Tally) Add(spin slots.Spin) {
	if spin.First().Kind == slots.Free {
		t.FreeSpins++
	} else {
		t.Spins++
		t.Bet = t.Bet.Plus(spin.Rules.Bet)
		t.underCap = spin.Rules.MostWin()
	}
	win := min(spin.Win, t.underCap)
	t.underCap -= win
	t.Won = t.Won.Plus(win)
}

// AddRound counts every spin of a round.
func (t *Tally) AddRound(round slots.Round) {
	t.Add(round.Paid)
	for _, spin := range round.Free {
		t.Add(spin)
	}
}

func (t Tally) String() string {
	spins := text.Count(t.Spins, "spin")
	if t.FreeSpins > 0 {
		spins += " + " + text.Grouped(t.FreeSpins) + " free"
	}
	return fmt.Sprintf("%s · bet %s · won %s", spins, t.Bet, t.Won)
}
