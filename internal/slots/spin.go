package slots

import (
	"math/rand/v2"

	"dicetui/internal/slab"
)

// Outcome is what a spin means for its round.
type Outcome struct {
	Win      Coins
	Scatters int // as Board.Scatters gives them, on the last grid
	Awarded  int // free spins
	Cascades int
}

// Spin is one turn of the reels, with all its cascades.
type Spin struct {
	Rules  *Rules
	Stops  []int   // nil if the grid was typed
	Boards []Board // one, and one more after each cascade
	Outcome
}

// SpinOf adds up the boards of a spin.
func SpinOf(boards ...Board) Spin {
	last := boards[len(boards)-1]
	spin := Spin{Rules: last.Rules, Boards: boards}
	spin.Scatters, spin.Awarded, spin.Cascades = last.Scatters(), last.Awarded, len(boards)-1
	spin.Win = WinOf(boards)
	return spin
}

// First returns the board that the reels stopped on.
func (s Spin) First() Board { return s.Boards[0] }

// Last returns the board that the spin ended on.
func (s Spin) Last() Board { return s.Boards[len(s.Boards)-1] }

// WinOf adds up the wins of some boards.
func WinOf(boards []Board) (won Coins) {
	for i := range boards {
		won = won.Plus(boards[i].Win)
	}
	return won
}

// Spin draws and plays one spin, which begins in a mode.
func (g *Game) Spin(stream *rand.Rand, mode Mode) Spin {
	drawer := g.Drawer(mode.Kind)
	drawer.Draw(stream)
	return g.SpinAt(mode, drawer.Draws)
}

// SpinAt plays the spin that some draws give.
func (g *Game) SpinAt(mode Mode, draws Draws) Spin { return g.SpinIn(mode, &draws, &Memory{}) }

// Memory is for a simulation to play spin after spin in. Allocating would take half its time.
type Memory struct {
	boards slab.Of[Board]
	grids  slab.Of[Column]
	scores slab.Of[Score]
	counts slab.Of[int]
}

// SpinIn is SpinAt for a spin that is good only until its draws or its memory are used again.
func (g *Game) SpinIn(mode Mode, draws *Draws, memory *Memory) Spin {
	memory.boards.Recycle()
	memory.grids.Recycle()
	memory.scores.Recycle()
	memory.counts.Recycle()
	if g.WildsIn(mode.Kind).WildMultipliers != nil {
		mode.WildMultipliers = draws.WildMultipliers[:g.Reels]
	}
	strips := g.StripsIn(mode.Kind)
	var windows [MaxReels]Window
	for reel, strip := range strips {
		windows[reel] = strip.Window(draws.Stops[reel], draws.Heights[reel])
	}
	const mostAsARule = 3
	boards := memory.boards.Take(mostAsARule)[:0]
	for {
		grid := Grid(memory.grids.Take(g.Reels))
		for reel := range grid {
			grid[reel] = windows[reel].Column
		}
		board := g.scoreAfter(len(boards), mode, grid, memory)
		if boards = append(boards, board); board.Stage != Cascading {
			spin := SpinOf(boards...)
			spin.Stops = draws.Stops[:g.Reels]
			return spin
		}
		for reel, strip := range strips {
			windows[reel] = g.Tumble(strip, windows[reel], board.winnersOn(reel))
		}
	}
}

// ScoreAfter scores the grid that follows some cascades of a spin, which began in a mode.
func (r *Rules) ScoreAfter(cascades int, mode Mode, grid Grid) Board {
	return r.scoreAfter(cascades, mode, grid, &Memory{})
}

func (r *Rules) scoreAfter(cascades int, mode Mode, grid Grid, memory *Memory) Board {
	mode.Rung += cascades
	board := r.count(mode, grid, memory)
	switch {
	case cascades == MaxCascades:
		board.Stage = PastLimit
	case r.LadderIn(mode.Kind) != nil && board.hasPayingRun():
		board.Stage = Cascading
	}
	board.pay()
	return board
}
