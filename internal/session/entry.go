package session

import (
	"fmt"
	"time"

	"dicetui/internal/history"
)

// Entry is a roll, a spin or a note from the history.
type Entry struct {
	ID       history.ID
	Time     time.Time
	Roll     *Roll // one of these four is set
	Spin     *Spin
	Note     string
	Damage   error
	Cut      bool // it has only its first dice or free spins: see History.Whole
	Key      history.LineKey
	Standing history.Standing

	// On a folded page, the first roll of a line stands for them all.
	Line      string // as it was typed
	Rolls     int
	Following []Entry // the next few, oldest first
}

// summary returns the entry as a plain line.
func (e Entry) summary() string {
	switch {
	case e.Roll != nil:
		return e.Roll.Output()
	case e.Spin != nil:
		return "spin: won " + e.Spin.Win.String()
	case e.Damage != nil:
		return e.Damage.Error()
	}
	return "# " + e.Note
}

func (d decoder) decode(stored history.Entry) Entry {
	entry := Entry{ID: stored.ID, Time: stored.Time, Line: stored.Line, Rolls: 1, Key: stored.Key, Standing: stored.Standing}
	var err error
	switch stored.Kind {
	case history.Note:
		entry.Note, err = history.DecodeNote(&stored)
	case history.Spin:
		entry.Spin, entry.Cut, err = d.decodeSpin(stored)
	default:
		var record history.RollRecord
		if record, err = history.DecodeRoll(&stored); err == nil {
			entry.Roll, entry.Cut = (*Roll)(&record), record.Cut
		}
	}
	if err != nil {
		entry.Damage = damaged(stored.ID, err)
	}
	return entry
}

func damaged(id history.ID, cause error) error {
	return fmt.Errorf("entry %d is damaged: %w", id, cause)
}
