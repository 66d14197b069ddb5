package reelpane

import (
	"cmp"
	"slices"
	"time"

	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
)

// motion is what the reels are doing. After they have turned, a grid that wins is lit,
// its winning cells burst, and the next grid falls in.
type motion uint8

const (
	still motion = iota
	turning
	lit
	bursting
	falling
)

const (
	frameTime = 55 * time.Millisecond

	// How long each motion takes, in frames.
	firstStopFrame = 7
	lastStopFrame  = 18
	litFrames      = 16
	burstFrames    = 4
	framesPerRow   = 2
)

// nextFrame goes on by one, and reports whether the spin is still moving.
func (p *playback) nextFrame() bool {
	if p.frame++; p.frame < p.frames() {
		return true
	}
	p.frame = 0
	switch p.motion {
	case lit:
		p.motion = bursting
	case bursting:
		p.motion = falling
	case falling:
		p.grid++
		fallthrough
	default:
		p.motion = lit
	}
	return p.grid < p.spin().Cascades
}

func (p *playback) frames() int {
	switch p.motion {
	case lit:
		return litFrames
	case bursting:
		return burstFrames
	case falling:
		longest := 0
		for reel := range p.board().Grid {
			longest = max(longest, -startsOfFall(p.board(), reel)[0])
		}
		return (longest + 1) * framesPerRow
	default:
		return lastStopFrame
	}
}

// rest stops the spin in view. If its cascades were not watched, it shows the grid that began
// them rather than one without a win, unless the scatters on the last are news.
func (p *playback) rest(wasWatched bool) {
	p.grid, p.motion = p.spin().Cascades, still
	if last := p.spin().Last(); !wasWatched && last.Win == 0 && last.Awarded == 0 {
		p.grid = 0
	}
}

// wonSoFar returns what has been seen of the win of a spin that is moving.
func (p *playback) wonSoFar() slots.Coins {
	if p.motion == turning {
		return 0
	}
	return slots.WinOf(p.spin().Boards[:p.grid+1])
}

// passing returns the grid at this frame of turning, and how many reels have stopped. Only
// those are counted, and the others are at their tallest.
func (p *playback) passing() (board slots.Board, stopped int) {
	final := p.board()
	grid := slices.Clone(final.Grid)
	for reel, heights := range final.Rules.Heights {
		stopFrame := firstStopFrame + (lastStopFrame-firstStopFrame)*reel/(final.Rules.Reels-1)
		if p.frame >= stopFrame {
			stopped++
			continue
		}
		strip, stop := p.stripOf(reel)
		grid[reel] = strip.Window(stop+stopFrame-p.frame, heights.Tallest()).Column
	}
	board = final.Rules.Score(final.Mode, grid)
	board.Win = 0
	board.Awarded = 0
	for i := range board.Scores {
		score := &board.Scores[i]
		clear(score.Counts[stopped:])
		score.Win = 0
		if score.Run > 0 {
			score.Extent = score.Counts.Extent()
		}
	}
	return board, stopped
}

// stripOf returns what a reel turns through, and where it stops. The history
// keeps no strips, so there the cells of the grid stand in for one.
func (p *playback) stripOf(reel int) (strip slots.Strip, stop int) {
	board := p.board()
	if p.game != nil {
		return p.game.StripsIn(board.Kind)[reel], p.spin().Stops[reel]
	}
	return slots.Strip(slices.Concat(board.Grid...)), board.Grid.Heights()[:reel].Sum()
}

// tumbling returns the grid at this frame of a cascade, and the marks of its cells.
func (p *playback) tumbling() (slots.Board, func(slots.Cell) reelview.Mark) {
	board := p.board()
	if p.motion != falling {
		going := map[motion]reelview.Mark{lit: reelview.Winning, bursting: reelview.Going}[p.motion]
		return board, func(cell slots.Cell) reelview.Mark {
			return cmp.Or(going.If(board.Wins(cell)), reelview.Faded.If(p.motion == lit))
		}
	}
	fallen, filled := board, map[slots.Cell]bool{}
	fallen.Grid = slices.Clone(board.Grid)
	for reel, column := range p.spin().Boards[p.grid+1].Grid {
		fallen.Grid[reel] = slices.Clone(column)
		for end, start := range startsOfFall(board, reel) {
			if cell := (slots.Cell{Row: min(start+p.frame/framesPerRow, end), Reel: reel}); cell.Row >= 0 {
				fallen.Grid[reel][cell.Row], filled[cell] = column[end], true
			}
		}
	}
	return fallen, func(cell slots.Cell) reelview.Mark { return reelview.Empty.If(!filled[cell]) }
}

// startsOfFall returns the row from which each cell of a reel's next grid falls. The new
// ones start above the top.
func startsOfFall(board slots.Board, reel int) (rows []int) {
	above := 0
	for row := range board.Grid[reel] {
		if board.Wins(slots.Cell{Row: row, Reel: reel}) {
			above--
			rows = slices.Insert(rows, 0, above)
		} else {
			rows = append(rows, row)
		}
	}
	return rows
}
