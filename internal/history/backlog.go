package history

import (
	"errors"
	"fmt"
	"time"

	"dicetui/internal/text"
)

const maxBacklog = 64 << 20 // bytes; past this, the oldest results are given up

// backlog is the queue of what the file has yet to take. What is in it never
// changes, so a copy can be read while more is added.
type backlog struct {
	Changes       // oldest first
	cause   error // of the last failure
	size    int   // of the entries, in bytes
	dropped int   // entries that there was no room for
}

func (h *History) unsaved() backlog {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.backlog
}

// with returns the backlog and some more changes.
func (b backlog) with(changes Changes) backlog {
	b.Entries = append(b.Entries, changes.Entries...)
	b.Saved = append(b.Saved, changes.Saved...)
	b.Settings = append(b.Settings, changes.Settings...)
	for i := range changes.Entries {
		b.size += changes.Entries[i].Size()
	}
	return b
}

// trimmed returns the backlog within its limit.
func (b backlog) trimmed() backlog {
	for b.size > maxBacklog && len(b.Entries) > 1 {
		b.size -= b.Entries[0].Size()
		b.Entries = b.Entries[1:]
		b.dropped++
	}
	return b
}

// Write stores the backlog and then some changes. If it cannot, they join the
// backlog, and it returns why.
func (h *History) Write(changes Changes) error {
	h.writing.Lock()
	defer h.writing.Unlock()
	start := time.Now()
	all := h.unsaved().with(changes)
	if all.cause = h.store.Write(all.Changes); all.cause == nil {
		h.caughtUp()
		return nil
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.backlog = all.trimmed()
	for _, roll := range changes.Saved {
		h.named[text.Fold(roll.Name)] = roll
	}
	if h.retry != nil {
		h.retry.Stop()
	}
	if !h.closed {
		h.retry = time.AfterFunc(retryDelay(all.cause, time.Since(start)), func() { _ = h.Retry() })
	}
	return all.cause
}

// caughtUp is for when the backlog has been stored.
func (h *History) caughtUp() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.backlog = backlog{dropped: h.backlog.dropped}
	clear(h.named)
}

// retryDelay keeps attempts to a small share of the time. On a full disk, each writes
// much of the backlog before it fails.
func retryDelay(cause error, took time.Duration) time.Duration {
	const shortest, longest, share = 500 * time.Millisecond, 30 * time.Second, 100
	if errors.Is(cause, ErrLocked) { // the time went in waiting
		return shortest
	}
	return min(max(took*share, shortest), longest)
}

// Retry tries at once to store what is unsaved, as happens from time to time anyway.
func (h *History) Retry() error {
	if h.unsaved().cause == nil {
		return nil
	}
	return h.warning(h.Write(Changes{}))
}

func (h *History) warning(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("nothing is being saved: %w", h.WithPath(cause))
}

// Status is how far the file is behind. Its zero value means that all is stored.
type Status struct {
	Unsaved int   // results and saved rolls
	Problem error // a warning that says why, or that the file is a new one
}

// Status never waits.
func (h *History) Status() Status {
	b := h.unsaved()
	status := Status{Unsaved: len(b.Entries) + len(b.Saved), Problem: h.warning(b.cause)}
	if b.cause == nil && h.store.HasRestarted() {
		status.Problem = h.WithPath(errRestarted)
	}
	return status
}

var errRestarted = errors.New("the history was moved, deleted or emptied, with its saved rolls; results go on in a new file")

// StopWaiting makes every call give up at once on a lock, also one under way.
func (h *History) StopWaiting() { h.store.SetPatience(0) }

// LostError lists what was never stored.
type LostError struct {
	Results []string // the saved rolls, then the newest results, oldest first
	More    int      // earlier results, which are not listed
	Cause   error
}

func (e *LostError) Error() string {
	return fmt.Sprintf("%s could not be saved: %s", text.Count(len(e.Results)+e.More, "result"), e.Cause)
}

func (e *LostError) Unwrap() error { return e.Cause }

// Close makes a last attempt to store what is unsaved. It takes a second and a half at
// most. Its error is always a *LostError.
func (h *History) Close() error {
	const lockWait, limit = time.Second, 1500 * time.Millisecond
	h.mutex.Lock()
	wasClosed := h.closed
	h.closed = true
	h.mutex.Unlock()
	if wasClosed {
		return nil
	}
	h.StopWaiting()
	done := make(chan struct{})
	go func() {
		defer close(done)
		h.writing.Lock()   // a write that is under way may yet fail
		h.writing.Unlock() //nolint:staticcheck // only to wait for it
		for start := time.Now(); errors.Is(h.Retry(), ErrLocked) && time.Since(start) < lockWait; {
			time.Sleep(lockWait / 50)
		}
	}()
	select {
	case <-done:
	case <-time.After(limit): // the disk is stuck, and SQLite is safe to abandon
	}
	return h.lost()
}

func (h *History) lost() error {
	const mostListed, longestLine = 200, 500
	b, games := h.unsaved(), decoder{}
	listed := b.Entries[max(len(b.Entries)-mostListed, 0):]
	lost := &LostError{More: b.dropped + len(b.Entries) - len(listed), Cause: h.WithPath(b.cause)}
	for _, roll := range b.Saved {
		lost.Results = append(lost.Results, roll.Line())
	}
	for _, draft := range listed {
		lost.Results = append(lost.Results, text.Shorten(games.decode(draft.Row).Summary(), longestLine))
	}
	if len(lost.Results)+lost.More == 0 {
		return nil
	}
	if lost.Cause == nil {
		lost.Cause = h.WithPath(errors.New("the file could not be written for too long"))
	}
	return lost
}
