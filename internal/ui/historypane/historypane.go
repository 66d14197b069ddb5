// Package historypane is the pane that lists and searches earlier results.
package historypane

import (
	"cmp"
	"context"
	"slices"
	"sort"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ui/pane"
)

// Model lists the history. It holds only the entries around the selection,
// and reads others as that moves.
type Model struct {
	pane.Env
	room     pane.Placement
	today    string
	withheld [pane.Count][]history.LineKey
	doomed   *history.Entry // while the pane asks whether to remove it

	search    pane.Field
	searching bool    // keys go to the search
	outside   pane.ID // the last other pane to have the focus
	visiting  bool    // a search has brought the focus from there

	request pane.Request
	held    listed
	list    pane.List // of held.entries
	owed    int       // moves past the held entries, to be made once more are read
	anchor  history.ID
	jumping bool // anchor is an end of the history, not the selection
}

// listed is a stretch of the history, newest first.
type listed struct {
	entries            []history.Entry
	hasNewer, hasOlder bool
	err                error
}

// New returns the pane.
func New(env pane.Env) *Model { return &Model{Env: env, search: pane.NewField()} }

// Init has nothing to start: the pane reads the history when it hears of a change.
func (h *Model) Init() tea.Cmd { return nil }

// Place takes the pane's room, and keeps the selection in view.
func (h *Model) Place(room pane.Placement) {
	h.room = room
	h.list.Resize(len(h.held.entries), room.Height)
	h.list.Select(h.list.Selected())
}

// Update handles a message, and tells the other panes what is selected.
func (h *Model) Update(msg tea.Msg) tea.Cmd {
	before := h.selection()
	cmd := h.handle(msg)
	_, focusMoved := msg.(pane.Focus)
	if h.room.Focused && (focusMoved || h.selection() != before) {
		h.Send(pane.Selected{Entry: h.selection()})
	}
	return cmd
}

func (h *Model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return h.Keys().Press(msg)
	case tea.MouseMsg:
		h.doomed = nil
		if msg.Button == tea.MouseButtonLeft {
			return h.click(msg.Y)
		}
		if rows := pane.Wheel(msg); rows != 0 {
			h.Send(pane.Focus{Pane: pane.History})
			return h.move(rows)
		}
	case pane.Focus:
		h.doomed = nil
		if msg.Pane != pane.History {
			h.outside, h.visiting, h.searching = msg.Pane, false, false
		}
	case pane.Withhold:
		h.withheld[msg.By] = msg.Lines
		return h.reload()
	case pane.HistoryChanged:
		h.today = msg.Today
		return h.reload()
	case question:
		if msg.about == h.doomed {
			h.Send(pane.Notice(msg.text))
		}
	case pane.Removed:
		h.sayRemoved(msg)
	case pane.JobDone:
		if !h.room.Focused {
			h.rewind()
		}
		return h.reload()
	case listed:
		return h.receive(msg)
	}
	return nil
}

func (h *Model) selection() *history.Entry {
	if len(h.held.entries) == 0 {
		return nil
	}
	return &h.held.entries[h.list.Selected()]
}

// settled reports whether the selection is where the keys so far have put it.
func (h *Model) settled() bool { return !h.jumping && h.owed == 0 }

func (h *Model) click(line int) tea.Cmd {
	row, found := h.list.RowAt(line)
	if !found {
		return nil
	}
	return h.move(row - h.list.Selected())
}

// move moves the selection, and reads on before it can reach the edge.
func (h *Model) move(rows int) tea.Cmd {
	if h.jumping {
		h.owed += rows
		return nil
	}
	wanted := h.list.Selected() + h.owed + rows
	h.list.Select(wanted)
	selected := h.list.Selected()
	h.owed = 0
	if wanted < selected && h.held.hasNewer || wanted > selected && h.held.hasOlder {
		h.owed = wanted - selected
	}
	nearEdge := h.held.hasNewer && selected < h.margin()/2 || h.held.hasOlder && len(h.held.entries)-selected < h.margin()/2
	if nearEdge && !h.request.Pending() {
		return h.reload()
	}
	return nil
}

// margin is how many entries to hold on each side of the selection.
func (h *Model) margin() int { return 2*h.room.Height + 40 }

// rewind makes the next reload show the newest entries, whatever they hold.
func (h *Model) rewind() {
	h.search.Set("")
	h.aimAt(history.Newest)
}

func (h *Model) aimAt(end history.ID) {
	h.anchor = end
	h.jumping = true
	h.owed = 0
}

func (h *Model) jump(end history.ID) tea.Cmd {
	h.aimAt(end)
	return h.reload()
}

// reload reads the entries around the selection. At the top, it follows new ones.
func (h *Model) reload() tea.Cmd {
	if atTop := h.list.Selected() == 0 && !h.held.hasNewer; atTop && !h.jumping {
		h.anchor = history.Newest
		h.jumping = true
	} else if !h.jumping {
		h.anchor = h.selection().ID
	}
	past := h.History
	page := history.Page{Filter: history.Filter{Search: h.search.Value()}, From: h.anchor, Limit: h.margin(), Folded: true}
	return h.request.Ask(h.Context, func(ctx context.Context) tea.Msg { return readAround(ctx, past, page) })
}

// readAround reads a page each way.
func readAround(ctx context.Context, past *history.History, page history.Page) listed {
	newer, newerErr := past.Newer(ctx, page)
	older, olderErr := past.Older(ctx, page)
	return listed{slices.Concat(newer, older), len(newer) == page.Limit, len(older) == page.Limit, cmp.Or(newerErr, olderErr)}
}

func (h *Model) receive(stretch listed) tea.Cmd {
	stretch.entries = slices.DeleteFunc(stretch.entries, func(entry history.Entry) bool {
		// A round may take long, so it has a row; but that it matches a search would tell how it ends.
		return h.isWithheld(&entry) && (entry.Spin == nil || h.search.Value() != "")
	})
	if stretch.err != nil || len(stretch.entries) == 0 {
		stretch.hasNewer, stretch.hasOlder = false, false
	}
	row, line := h.selectionIn(stretch.entries), h.list.Selected()-h.list.Top()
	h.held, h.jumping = stretch, false
	h.list.Resize(len(stretch.entries), h.room.Height)
	h.list.Select(row)
	h.list.Scroll(h.list.Selected() - line - h.list.Top()) // the selection keeps its line
	return h.move(0)
}

// selectionIn returns the row that the selection takes among other entries.
func (h *Model) selectionIn(entries []history.Entry) int {
	wanted := h.anchor
	if !h.jumping {
		wanted = h.selection().ID
	}
	return sort.Search(len(entries), func(i int) bool { return entries[i].ID <= wanted })
}

func (h *Model) isWithheld(entry *history.Entry) bool {
	return entry.Key != 0 && slices.ContainsFunc(h.withheld[:], func(lines []history.LineKey) bool { return slices.Contains(lines, entry.Key) })
}
