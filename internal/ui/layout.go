package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// layout is which panes stand above the history.
type layout int

const (
	diceAndReels layout = iota
	diceOnly
	reelsOnly
	layoutCount
)

var layoutNames = [layoutCount]string{diceAndReels: "dice and reels", diceOnly: "dice only", reelsOnly: "reels only"}

const layoutSetting = "layout"

func rememberedLayout(h *history.History) layout {
	return layout(max(slices.Index(layoutNames[:], h.Setting(layoutSetting)), 0))
}

func (l layout) following() layout { return (l + 1) % layoutCount }

func (m *Model) nextLayout() tea.Cmd {
	m.layout = m.layout.following()
	name := layoutNames[m.layout]
	m.send(pane.Job(func(s *session.Session) tea.Msg {
		s.History.SetSetting(layoutSetting, name)
		return nil
	}))
	return m.focusOn(m.layout.panes()[0])
}

func (l layout) panes() []pane.ID {
	switch l {
	case diceOnly:
		return []pane.ID{pane.Dice, pane.History}
	case reelsOnly:
		return []pane.ID{pane.Reels, pane.History}
	}
	return []pane.ID{pane.Dice, pane.Reels, pane.History}
}

// next returns the pane that is one step forward or back. From a pane that is
// not in the layout, it returns the first that is.
func (l layout) next(from pane.ID, step int) pane.ID {
	panes := l.panes()
	place := slices.Index(panes, from)
	if place < 0 {
		return panes[0]
	}
	return panes[(place+step+len(panes))%len(panes)]
}

// box is a part of the terminal.
type box struct {
	x, y int
	pane.Size
}

func newBox(x, y, width, height int) box { return box{x, y, pane.Size{Width: width, Height: height}} }

func (b box) contains(x, y int) bool {
	return b.x <= x && x < b.x+b.Width && b.y <= y && y < b.y+b.Height
}

// framed reports whether a box is large enough to have a frame.
func (b box) framed() bool { return b.Width >= 16 && b.Height >= 3 }

func (b box) inside() box {
	if !b.framed() {
		return b
	}
	return newBox(b.x+1, b.y+1, b.Width-2, b.Height-2)
}

// The smallest terminal that shows all three panes, and what they get in it.
const (
	fullWidth, fullHeight = 80, 24
	leastTopHeight        = 17
	leastHistoryHeight    = 6
	mostTopHeight         = 36
	mostSoloHeight        = 48
	leastDiceWidth        = 29
)

// body returns all of the terminal but the lines at its foot.
func (m *Model) body() box {
	return newBox(0, 0, m.terminal.Width, max(m.terminal.Height-len(m.banner())-m.footerHeight(), 0))
}

// arrange gives each pane its box. That of a hidden pane is empty.
func (m *Model) arrange() {
	m.boxes = m.divide(m.body())
	for id := range pane.Count {
		solo := m.layout != diceAndReels && id != pane.History
		m.panes[id].Place(pane.Placement{Size: m.boxes[id].inside().Size, Focused: id == m.focus, Solo: solo})
	}
	if m.page != nil {
		m.page.place(m.body().inside().Size)
	}
}

func (m *Model) divide(body box) (boxes [pane.Count]box) {
	if m.terminal.Height < fullHeight || m.layout == diceAndReels && body.Width < fullWidth {
		boxes[m.focus] = body
		return boxes
	}
	top := min(leastTopHeight+(m.terminal.Height-fullHeight)*2/3, mostSoloHeight)
	if m.layout == diceAndReels {
		top = min(top, mostTopHeight)
	}
	top = max(top, body.Height-m.historyHeight())
	boxes[pane.History] = newBox(0, top, body.Width, body.Height-top)
	switch {
	case m.layout == diceAndReels:
		reels := m.reelsWidth(body.Width)
		boxes[pane.Dice] = newBox(0, 0, body.Width-reels, top)
		boxes[pane.Reels] = newBox(body.Width-reels, 0, reels, top)
	case m.focus == pane.History:
		boxes[m.layout.panes()[0]] = newBox(0, 0, body.Width, top)
	default: // a shortcut may have given the focus to the pane that the layout leaves out
		boxes[m.focus] = newBox(0, 0, body.Width, top)
	}
	return boxes
}

// historyHeight is what the history has a use for. It doubles as the rows come, so
// that the panes above it seldom move.
func (m *Model) historyHeight() int {
	const frame = 2
	height := leastHistoryHeight
	for height-frame < m.past.Rows() && height < m.terminal.Height {
		height *= 2
	}
	return height
}

// reelsWidth is half of a wide terminal. Of a narrower one it is a little more, so
// that the ways and wins fit beside the counts.
func (m *Model) reelsWidth(terminal int) int {
	const enough = 66
	share := max(terminal/2, min(terminal*11/20, enough))
	needed := m.reels.PreferredWidth() + 2
	return min(max(share, needed), terminal-max(leastDiceWidth, terminal/3))
}
