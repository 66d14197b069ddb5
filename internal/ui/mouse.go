package ui

import tea "github.com/charmbracelet/bubbletea"

func (m *model) pointed(msg tea.MouseMsg) tea.Cmd {
	if msg.Action != tea.MouseActionPress {
		return nil
	}
	scroll := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: 1}[msg.Button]
	if m.page != nil {
		m.page.scroll(3 * scroll)
		return nil
	}
	pane, x, y, found := m.layout.paneAt(msg.X, msg.Y)
	switch {
	case !found:
	case msg.Button == tea.MouseButtonLeft:
		return m.clicked(pane, x, y)
	case pane == onReels:
		m.reels.tableTop += scroll
	case pane == onHistory && scroll != 0:
		m.focusOn(pane)
		return m.history.move(scroll)
	}
	return nil
}

func (m *model) clicked(pane paneID, x, y int) tea.Cmd {
	m.focusOn(pane)
	switch pane {
	case onReels:
		m.reels.click(x, y)
	case onHistory:
		return m.history.click(y)
	}
	return nil
}
