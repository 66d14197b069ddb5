package ui

// size is a number of cells.
type size struct{ width, height int }

// box is a pane's place in the window, frame included.
type box struct {
	x, y int
	size
}

// inside returns the room within the frame. A tiny box has no frame.
func (s size) inside() size {
	if !s.framed() {
		return s
	}
	return size{s.width - 2, s.height - 2}
}

func (s size) framed() bool { return s.width >= 16 && s.height >= 3 }

// layout is where everything goes. A pane that is not shown has an empty box.
type layout struct {
	panes [paneCount]box
	body  size // all but the lines at the foot
	alone bool // only the focused pane is shown
}

// The smallest window that shows all three panes, and what they get in it.
const (
	fullWidth, fullHeight = 80, 24
	leastTopHeight        = 17
	mostTopHeight         = 36
	leastDiceWidth        = 29
)

func newLayout(window size, footLines int, focus paneID, reelsWant int) layout {
	l := layout{body: size{window.width, max(window.height-footLines, 0)}}
	l.alone = window.width < fullWidth || window.height < fullHeight
	if l.alone {
		l.panes[focus] = box{size: l.body}
		return l
	}
	topHeight := min(leastTopHeight+(window.height-fullHeight)*2/3, mostTopHeight)
	reelsWidth := min(max(reelsWant, window.width/2), window.width-max(leastDiceWidth, window.width/3))
	diceWidth := window.width - reelsWidth
	l.panes[onDice] = box{0, 0, size{diceWidth, topHeight}}
	l.panes[onReels] = box{diceWidth, 0, size{reelsWidth, topHeight}}
	l.panes[onHistory] = box{0, topHeight, size{window.width, l.body.height - topHeight}}
	return l
}

// paneAt returns the pane at a place in the window, and that place inside it.
func (l layout) paneAt(x, y int) (pane paneID, insideX, insideY int, found bool) {
	for pane, b := range l.panes {
		if b.x <= x && x < b.x+b.width && b.y <= y && y < b.y+b.height {
			return paneID(pane), x - b.x - 1, y - b.y - 1, true
		}
	}
	return 0, 0, 0, false
}
