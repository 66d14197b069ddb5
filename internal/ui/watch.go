package ui

import (
	"context"
	"maps"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/play"
)

const watchInterval = 500 * time.Millisecond

// snapshot is what can change without a keypress: other processes add to the
// log, and days end.
type snapshot struct {
	latest history.ID
	saved  play.Saved
	today  string
	lines  []string
}

// watch waits until the log differs from what was seen. Until then it sends no
// message, so an idle screen is never redrawn.
func watch(ctx context.Context, log *play.Log, seen snapshot) tea.Cmd {
	return func() tea.Msg {
		for {
			// The history pane reports a log that cannot be read.
			now := snapshot{saved: log.Saved(), today: time.Now().Format(time.DateOnly)}
			now.latest, _ = log.Latest()
			if now.latest != seen.latest || now.today != seen.today || !maps.Equal(now.saved, seen.saved) {
				now.lines, _ = log.Lines()
				return now
			}
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(watchInterval):
			}
		}
	}
}

// request is background work whose answer matters only until it is asked again.
type request struct {
	number int
	cancel context.CancelFunc
}

// renew abandons the work in progress, and returns what the next needs.
func (r *request) renew(parent context.Context) (ctx context.Context, number int) {
	r.abandon()
	ctx, r.cancel = context.WithCancel(parent)
	return ctx, r.number
}

func (r *request) abandon() {
	if r.number++; r.cancel != nil {
		r.cancel()
		r.cancel = nil
	}
}

// accept reports whether an answer is to the latest request, and closes that.
func (r *request) accept(number int) bool {
	if number != r.number {
		return false
	}
	r.abandon()
	return true
}

func (r *request) pending() bool { return r.cancel != nil }
