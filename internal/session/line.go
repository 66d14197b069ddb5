package session

import (
	"slices"
	"time"

	"dicetui/internal/history"
)

// storedLine is a line of rolls from the history, with all of their dice.
type storedLine struct {
	Key      history.LineKey
	Time     time.Time
	Line     string // as it was typed
	Replay   []byte // none from a release before format 3
	Standing history.Standing
	Rolls    []Roll
}

// lastLine returns the newest line that has dice.
func (h *History) lastLine() (line storedLine, found bool, err error) {
	id, err := h.store.LastWithDice()
	if err != nil || id == 0 {
		return line, false, h.WithPath(err)
	}
	line, err = h.lineOf(id)
	return line, true, err
}

// LastStanding returns the newest standing line that has dice, for showing it again. It has no
// rolls if there is none, or if it cannot be read.
func (h *History) LastStanding() LineResult {
	line, _, _ := h.lastLine()
	return LineResult{Plan: Plan{Line: line.Line}, Key: line.Key, Rolls: line.Rolls}
}

// IsUndone reports whether any program has undone a line.
func (h *History) IsUndone(key history.LineKey) bool { return h.standingOf(key) == history.Undone }

// lineOf returns the line that a roll is in.
func (h *History) lineOf(roll history.ID) (storedLine, error) {
	entries, replay, err := h.store.Line(roll)
	if err != nil {
		return storedLine{}, err
	}
	first := entries[0]
	line := storedLine{Key: first.Key, Time: first.Time, Line: first.Line, Replay: replay, Standing: h.standingOf(first.Key)}
	for i := range entries {
		record, err := history.DecodeRoll(&entries[i])
		if err != nil {
			return storedLine{}, damaged(entries[i].ID, err)
		}
		line.Rolls = append(line.Rolls, Roll(record))
	}
	return line, nil
}

// standingOf returns what is known to have become of a line.
func (h *History) standingOf(key history.LineKey) history.Standing {
	if key == 0 {
		return history.Stands
	}
	if slices.ContainsFunc(h.unsaved().Entries, func(draft history.Draft) bool { return draft.Replaces == key }) {
		return history.Replaced
	}
	standing, _ := h.store.StandingOf(key) // play goes on without the file
	return standing
}
