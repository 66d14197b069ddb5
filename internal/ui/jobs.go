package ui

import (
	"context"
	"fmt"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// jobQueue runs the panes' jobs, one at a time and in the order asked.
type jobQueue struct {
	session *session.Session
	jobs    []func() jobResult // the first is running
}

type jobResult struct{ msg tea.Msg }

func (q *jobQueue) add(job pane.Job) tea.Cmd {
	q.jobs = append(q.jobs, sync.OnceValue(func() jobResult {
		defer q.session.History.Store().Hold()()
		msg := job(q.session)
		_ = q.session.Commit() // the history keeps trying, and its status is on the screen
		return jobResult{msg}
	}))
	if len(q.jobs) > 1 {
		return nil
	}
	return q.start()
}

// next starts the job after the one whose result has arrived.
func (q *jobQueue) next() tea.Cmd {
	q.jobs = q.jobs[1:]
	if len(q.jobs) == 0 {
		return nil
	}
	return q.start()
}

func (q *jobQueue) start() tea.Cmd {
	job := q.jobs[0]
	return func() tea.Msg { return job() }
}

// finish does the jobs that are left, for as long as ctx lasts.
func (q *jobQueue) finish(ctx context.Context) error {
	q.session.History.StopWaiting()
	for i, job := range q.jobs {
		done := make(chan jobResult, 1)
		go func() { done <- job() }()
		select {
		case <-done:
		case <-ctx.Done():
			return fmt.Errorf("quit before showing the last %s, which may be missing from the history", text.Count(len(q.jobs)-i, "result"))
		}
	}
	return nil
}
