package ui

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/session"
	"dicetui/internal/ui/dicepane"
	"dicetui/internal/ui/historypane"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/reelpane"
)

// Model lays the panes out, keeps the focus, and routes messages.
type Model struct {
	env       pane.Env
	clipboard func(text string)
	suspend   tea.Cmd
	jobs      jobQueue

	panes [pane.Count]pane.Pane
	reels *reelpane.Model    // of those, the one that needs a certain width
	past  *historypane.Model // and the one that may need less height
	page  *page              // covers the panes while it is open
	focus pane.ID

	sent      []tea.Msg    // by panes, and not yet routed
	postponed []tea.KeyMsg // see pane.Postpone
	lastKey   tea.KeyMsg

	terminal pane.Size
	layout   layout
	boxes    [pane.Count]box
	notice   string
	status   history.Status
	readErr  error
}

// historyState is what can change without a key: other processes add results,
// the file fails or recovers, and days end.
type historyState struct {
	pane.HistoryChanged
	latest  history.ID
	readErr error
}

// New returns the screen, which lasts until ctx ends.
func New(ctx context.Context, options Options) *Model {
	m := &Model{clipboard: options.Clipboard, suspend: options.Suspend, jobs: jobQueue{session: options.Session}}
	m.env = pane.Env{
		Context: ctx,
		Theme:   options.Theme,
		History: options.Session.History,
		Clock:   options.Clock,
		Animate: options.Animate,
		Send:    m.send,
		Does:    func(word string) string { return m.word(word).Does },
	}
	m.reels = reelpane.New(m.env, options.Session.Game, options.Source)
	m.past = historypane.New(m.env)
	m.panes = [pane.Count]pane.Pane{
		pane.Dice:    dicepane.New(m.env, options.Library, m.reels.Rules),
		pane.Reels:   m.reels,
		pane.History: m.past,
	}
	m.layout = rememberedLayout(options.Session.History)
	m.focus = m.layout.panes()[0]
	return m
}

// Init starts the panes, and watches the history.
func (m *Model) Init() tea.Cmd {
	m.send(pane.Focus{Pane: m.focus})
	cmds := []tea.Cmd{m.watchHistory(historyState{})}
	for _, p := range m.panes {
		cmds = append(cmds, p.Init())
	}
	return tea.Batch(append(cmds, m.routeSent())...)
}

func (m *Model) watchHistory(seen historyState) tea.Cmd {
	h := m.env.History
	var read history.Stamp // spares an idle screen opening the file
	return m.env.Clock.Poll(func() tea.Msg {
		today := time.Now().Format(time.DateOnly)
		if read.IsCurrent() && seen.readErr == nil && seen.Today == today && h.Status().Unsaved == 0 {
			return nil
		}
		read = h.Store().Stamp()
		defer h.Store().Hold()()
		now := historyState{readErr: h.Check()}
		now.Saved, now.Balances = session.SavedIn(h), h.Balances()
		now.Today = today
		now.latest, _ = h.Latest() // Check has said if the file cannot be read
		now.Undos, _ = h.Store().Undos()
		if now.Undos == seen.Undos && reflect.DeepEqual(now.Balances, seen.Balances) && now.latest == seen.latest && (now.readErr == nil) == (seen.readErr == nil) &&
			now.Today == seen.Today && maps.Equal(now.Saved, seen.Saved) {
			return nil
		}
		now.Lines, _ = h.Lines()
		return now
	})
}

// Update handles a message, and all that the panes send because of it.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if typed, isKey := msg.(tea.KeyMsg); isKey {
		return m, m.pressAll(m.keysOf(typed))
	}
	m.send(msg)
	cmd := m.routeSent()
	keys := m.postponed
	m.postponed = nil
	return m, tea.Batch(cmd, m.pressAll(keys))
}

func (m *Model) send(msg tea.Msg) { m.sent = append(m.sent, msg) }

func (m *Model) routeSent() tea.Cmd {
	var cmds []tea.Cmd
	for len(m.sent) > 0 {
		msg := m.sent[0]
		m.sent = m.sent[1:]
		cmds = append(cmds, m.route(msg))
	}
	m.sent = nil // or it would keep a large result alive
	m.status = m.env.History.Status()
	m.arrange()
	return tea.Batch(cmds...)
}

func (m *Model) route(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.terminal = pane.Size{Width: msg.Width, Height: msg.Height}
	case tea.MouseMsg:
		return m.point(msg)
	case historyState:
		m.readErr = msg.readErr
		m.send(msg.HistoryChanged)
		return m.watchHistory(msg)
	case pane.Answer:
		if answer, wanted := msg.Open(); wanted {
			return m.route(answer)
		}
	case pane.Job:
		return m.jobs.add(msg)
	case jobResult:
		if msg.msg != nil {
			m.send(msg.msg)
			m.send(pane.JobDone{})
		}
		return m.jobs.next()
	case pane.Focus:
		return m.focusOn(msg.Pane)
	case pane.Reveal:
		m.closePage()
		if m.focus == pane.History || m.boxes[msg.Pane].Width == 0 {
			return m.focusOn(msg.Pane)
		}
	case pane.Unfold:
		m.layout = diceAndReels
		m.arrange()
	case pane.Page:
		return m.openPage(msg)
	case pane.Document: // only the open page's request is still wanted
		return m.page.show(m.env.Context, msg)
	case pane.Notice:
		m.notice = string(msg)
	case pane.Unbound:
		m.notice = fmt.Sprintf("%s does nothing here; %s lists the keys.", keyName(msg.Key), pane.HelpKey.Help().Key)
	case pane.Said:
		return m.word(string(msg)).Do(tea.KeyMsg{})
	case pane.Copy:
		m.notice = "Copied, if this terminal lets programs copy."
		return func() tea.Msg {
			m.clipboard(string(msg))
			return nil
		}
	case pane.Postpone:
		m.postponed = append(m.postponed, msg.Key)
	default:
		return m.broadcast(msg)
	}
	return nil
}

func (m *Model) broadcast(msg tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for _, p := range m.panes {
		cmds = append(cmds, p.Update(msg))
	}
	return tea.Batch(cmds...)
}

func (m *Model) focusOn(id pane.ID) tea.Cmd {
	m.closePage()
	m.focus = id
	m.arrange()
	return m.broadcast(pane.Focus{Pane: id})
}

// point gives a click or a turn of the wheel to what is under the mouse, counted
// from the inside of its frame.
func (m *Model) point(msg tea.MouseMsg) tea.Cmd {
	if msg.Action != tea.MouseActionPress {
		return nil
	}
	if m.page != nil {
		return m.page.Update(msg)
	}
	for id := range pane.Count {
		if !m.boxes[id].contains(msg.X, msg.Y) {
			continue
		}
		inside := m.boxes[id].inside()
		msg.X -= inside.x
		msg.Y -= inside.y
		if msg.Button != tea.MouseButtonLeft {
			return m.panes[id].Update(msg)
		}
		m.notice = ""
		return tea.Batch(m.focusOn(id), m.panes[id].Update(msg))
	}
	return nil
}
