package history

import "dicetui/internal/text"

// Locked is the history while one user has the file to itself, so that what a line reads,
// its postings in the ledger and its rows are one transaction. It has no backlog.
type Locked struct {
	*History
	Tx    *Tx
	outer *History
}

// Lock first writes all that is waiting, so that the next line finds it in the file.
func (h *History) Lock() (*Locked, error) {
	h.writing.Lock()
	tx, err := h.store.Begin()
	if err != nil {
		h.writing.Unlock()
		return nil, err
	}
	locked := &Locked{&History{store: tx.Store}, tx, h}
	if err := tx.Add(h.unsaved().Changes); err != nil {
		locked.Abandon()
		return nil, err
	}
	return locked, nil
}

// Save also lets the roll be found outside the lock, as the rows of tables need.
func (l *Locked) Save(roll SavedRoll) error {
	l.outer.mutex.Lock()
	l.outer.named[text.Fold(roll.Name)] = roll
	l.outer.mutex.Unlock()
	return l.Tx.Add(Changes{Saved: []SavedRoll{roll}})
}

// Unlock stores all that was done under the lock. If it cannot, call Abandon.
func (l *Locked) Unlock() error {
	if err := l.Tx.Commit(); err != nil {
		return err
	}
	l.outer.caughtUp()
	l.outer.writing.Unlock()
	return nil
}

// Abandon gives all of that up.
func (l *Locked) Abandon() {
	l.Tx.Rollback()
	l.outer.writing.Unlock()
}
