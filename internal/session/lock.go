package session

import (
	"cmp"
	"errors"
	"fmt"

	"dicetui/internal/history"
)

// locked is the history while the session has it to itself.
type locked struct {
	*history.Locked

	// The session goes back to these if it fails.
	pending history.Changes
	recent  recent
}

// past returns the history as the session has left it.
func (s *Session) past() *history.History {
	if s.locked != nil {
		return s.locked.History
	}
	return s.History
}

// lock writes all that is waiting, so that the next line finds it in the file.
func (s *Session) lock() error {
	s.known = memo{}
	if s.locked != nil {
		return s.flush()
	}
	past, err := s.History.Lock()
	if err != nil {
		return err
	}
	s.locked = &locked{past, s.pending, s.recent.clone()}
	if err := s.flush(); err != nil {
		s.Abandon()
		return err
	}
	return nil
}

func (s *Session) flush() error {
	pending := s.pending
	s.pending, s.known = history.Changes{}, memo{}
	return s.locked.Tx.Add(pending)
}

// unlock stores all that was done under the lock, or else none of it.
func (s *Session) unlock() error {
	_ = s.flush() // a transaction that has failed says so again
	if err := s.locked.Unlock(); err != nil {
		s.Abandon()
		return s.notStored(err)
	}
	s.locked = nil
	return nil
}

// Abandon gives up what has been done under the lock, if the session is Holding that.
func (s *Session) Abandon() {
	if s.locked == nil {
		return
	}
	s.locked.Abandon()
	s.pending, s.recent, s.known, s.locked = s.locked.pending, s.locked.recent, memo{}, nil
}

// ErrNotStored is the cause of refusing a line whose changes would not last.
var ErrNotStored = errors.New("nothing was changed, because it could not be stored")

func (s *Session) notStored(cause error) error {
	return fmt.Errorf("%w: %w", ErrNotStored, s.History.WithPath(cause))
}

// underLock plays a line once lock has succeeded. One that is refused leaves the file as it was.
func (s *Session) underLock(play func() (LineResult, error)) (LineResult, error) {
	result, err := play()
	switch {
	case s.Holding:
		return result, cmp.Or(err, s.flush())
	case err != nil:
		s.Abandon()
		return LineResult{}, err
	}
	return result, s.unlock()
}
