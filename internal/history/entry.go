package history

import (
	"fmt"
	"time"

	"dicetui/internal/slots"
)

// Entry is a roll, a spin or a note from the history.
type Entry struct {
	ID       ID
	Time     time.Time
	Roll     *Roll // one of these four is set
	Spin     *Spin
	Note     string
	Damage   error
	Cut      bool // it has only its first dice or free spins: see History.Whole
	Key      LineKey
	Standing Standing

	// On a folded page, the first roll of a line stands for them all.
	Line      string // as it was typed
	Rolls     int
	Following []Entry // the next few, oldest first
}

// Summary returns the entry as a plain line.
func (e Entry) Summary() string {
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

// Decode reads a row. Its Damage says if it cannot.
func (r Row) Decode() Entry { return decoder{}.decode(r) }

func (d decoder) decode(stored Row) Entry {
	entry := Entry{ID: stored.ID, Time: stored.Time, Line: stored.Line, Rolls: 1, Key: stored.Key, Standing: stored.Standing}
	var err error
	switch stored.Kind {
	case KindNote:
		entry.Note, err = decodeNote(&stored)
	case KindSpin:
		entry.Spin, entry.Cut, err = d.decodeSpin(stored)
	default:
		var record Roll
		if record, err = decodeRoll(&stored); err == nil {
			entry.Roll, entry.Cut = &record, record.Cut
		}
	}
	if err != nil {
		entry.Damage = damaged(stored.ID, err)
	}
	return entry
}

func damaged(id ID, cause error) error {
	return fmt.Errorf("entry %d is damaged: %w", id, cause)
}

// AsNote returns the text of an entry that is to be shown as a note, or else "".
func (e Entry) AsNote() string {
	if e.Roll != nil && e.Rolls <= 1 {
		return e.Roll.Note()
	}
	return e.Note
}

// Spin is what one bet gives: a whole round.
type Spin struct{ slots.Round }

// decoder reads stored entries. It reads each game's rules once.
type decoder map[string]*Game

func (d decoder) decodeSpin(entry Row) (spin *Spin, cut bool, err error) {
	if d[entry.Rules] == nil {
		d[entry.Rules], err = decodeGame(entry.Rules)
		if err != nil {
			return nil, false, err
		}
	}
	round, err := d[entry.Rules].DecodeRound(entry.Record.JSON)
	if err != nil {
		return nil, false, err
	}
	return &Spin{round}, len(round.Free) < round.FreeSpins, nil
}
