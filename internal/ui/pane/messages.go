package pane

import (
	"context"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/session"
	"dicetui/internal/slots"
)

// What panes ask of the root.
type (
	// Job is work for the session, such as a roll. Jobs run off the update loop,
	// one at a time and in order, so that a seed gives the same results however
	// fast one types. The message that a job returns arrives once what it
	// recorded is stored.
	Job func(*session.Session) tea.Msg

	// Focus gives a pane the focus. Every pane hears of each change of focus.
	Focus struct{ Pane ID }

	// Reveal brings a pane into view, and gives it the focus only if it must.
	Reveal struct{ Pane ID }

	// Unfold goes back to the layout with every pane, for this run, and leaves the focus where it is.
	Unfold struct{}

	// Page covers the panes with a document. Load runs once, off the update loop,
	// so it may be slow, but may use nothing that changes.
	Page struct {
		Title string
		Load  func(context.Context) Document
		// Refine, if there is one, runs next, and its document replaces the first.
		Refine func(context.Context) Document
		Keys   []key.Binding // that still reach the focused pane, to open another page
	}

	// Notice is shown in place of the list of keys, until the next key.
	Notice string

	// Unbound is a key that means nothing to the pane that got it.
	Unbound struct{ Key tea.KeyMsg }

	// Said is a Word that was typed.
	Said string

	// Copy is text for the clipboard.
	Copy string

	// Postpone holds a key back, with all that follow it, and offers it again
	// after the next message.
	Postpone struct{ Key tea.KeyMsg }
)

// What the root tells the panes.
type (
	// JobDone follows the message of each job.
	JobDone struct{}

	// HistoryChanged comes at the start, whenever any process has changed the
	// history, and when a day ends.
	HistoryChanged struct {
		Saved    session.Saved
		Balances ledger.Balances
		Undos    int64    // so far
		Lines    []string // rolled lately, newest first
		Today    string   // as time.DateOnly
	}
)

// What panes tell each other.
type (
	// Selected is the entry that is being browsed, or nil if there is none.
	Selected struct{ Entry *history.Entry }

	// RollAgain asks for a roll like an earlier one.
	RollAgain struct{ Roll *history.Roll }

	// EditRoll asks for an earlier roll at the prompt.
	EditRoll struct{ Roll *history.Roll }

	// Removed follows the removal of an entry, which may have been the last roll.
	Removed struct {
		Key      history.LineKey
		NotWiped error
	}

	// SpinAgain asks for a new spin.
	SpinAgain struct{}

	// WhatIf asks for a grid that was typed to be put on the reels.
	WhatIf slots.WhatIf

	// Replay asks for the round of an entry to be played out again.
	Replay struct{ Entry *history.Entry }

	// Withhold names the lines that are stored but that a pane is still playing out, so
	// that nothing gives them away. It replaces that pane's last.
	Withhold struct {
		By    ID
		Lines []history.LineKey
	}
)

// Document draws the lines of a page. It runs on the update loop, once for each width.
type Document func(width int) []string
