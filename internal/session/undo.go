package session

import (
	"cmp"
	"errors"
	"fmt"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// This file takes lines back: by undo, or by removing their rows.

// Undone is a line that undo takes back.
type Undone struct {
	Line    string   // as it was first typed
	Changes []string // if it is the last of these rerolls and amends
	Key     history.LineKey
	Shifts  []Shift

	entry history.ID // one of its own, or 0 if it is not listed
}

func (u *Undone) String() string {
	if len(u.Changes) == 0 {
		return u.Line
	}
	return u.Changes[len(u.Changes)-1] + " of " + u.Line
}

// Shift is what becomes of a counter or a deck when a line is taken back.
type Shift struct {
	Name     string
	Was, Now *float64            // of a counter, or else its definition; nil if neither has a number
	Deck     *history.DeckChange // in their place
}

func (s Shift) String() string {
	switch {
	case s.Deck != nil:
		return fmt.Sprintf("%s has %s of %s left", s.Name, text.Grouped(s.Deck.Left), text.Grouped(s.Deck.Size))
	case s.Now == nil:
		return s.Name + " is gone"
	case s.Was == nil:
		return s.Name + " is back at " + text.Number(*s.Now)
	case *s.Was == *s.Now:
		return s.Name + " stays " + text.Number(*s.Now)
	}
	return s.Name + " " + text.Number(*s.Was) + " → " + text.Number(*s.Now)
}

var errNothingToUndo = errors.New("there is nothing to undo")

// NextToUndo returns the latest standing line, of those that are stored.
func NextToUndo(h *history.History) (*Undone, error) {
	book, err := h.Store().Ledger()
	if err != nil {
		return nil, h.WithPath(err)
	}
	return nextToUndo(h, &book)
}

func nextToUndo(h *history.History, book *ledger.Ledger) (*Undone, error) {
	id, err := h.Store().LastToUndo()
	if latest := book.Latest(); latest != nil && latest.Unlisted != nil && latest.Unlisted.After >= int64(id) {
		return &Undone{Line: latest.Unlisted.Text, Changes: latest.Unlisted.Changes, Key: latest.Key}, h.WithPath(err)
	}
	if err != nil || id == 0 {
		return nil, cmp.Or(h.WithPath(err), errNothingToUndo)
	}
	undone, hasEffects, err := listedLine(h, id)
	if err == nil && hasEffects && book.Find(undone.Key) == nil {
		err = fmt.Errorf("%s is too old to undo, and %w", text.Shorten(undone.String(), 40), errTooOld)
	}
	return undone, err
}

// listedLine returns the line that an entry is in, and whether that changed a counter or a deck.
func listedLine(h *history.History, id history.ID) (_ *Undone, hasEffects bool, err error) {
	defer h.Store().Hold()()
	entries, _, err := h.Store().Line(id)
	if err != nil {
		return nil, false, h.WithPath(err)
	}
	line := &Undone{Line: entries[0].Line, Key: entries[0].Key, entry: id}
	for _, stored := range entries {
		switch entry := stored.Decode(); {
		case entry.Roll != nil:
			line.Changes, hasEffects = entry.Roll.Changes, hasEffects || hasEffect(*entry.Roll)
		case entry.Note != "":
			line.Line = "# " + entry.Note
		}
	}
	parsed, _ := parser.Parse(line.Line) // one that does not parse resets nothing
	return line, hasEffects || len(parsed.Resets) > 0 && line.Changes == nil, nil
}

// undo needs the lock.
func (s *Session) undo(plan *Plan) (LineResult, error) {
	book, err := s.locked.Store().Ledger()
	if err != nil {
		return LineResult{}, s.History.WithPath(err)
	}
	undone, err := nextToUndo(s.locked.History, &book)
	if err != nil {
		return LineResult{}, err
	}
	if undone.Key == 0 {
		undone.Key = s.locked.Tx.KeyOf(undone.entry)
	}
	undone.Shifts = s.takeOut(&book, undone.Key)
	return LineResult{Plan: *plan, Undone: undone}, s.locked.Tx.Undo(undone.Key)
}

// takeOut removes a line from a ledger in memory, and returns what that does.
func (s *Session) takeOut(book *ledger.Ledger, key history.LineKey) (shifts []Shift) {
	line := book.Find(key)
	if line == nil {
		return nil
	}
	postings, was := line.Postings, book.Balances()
	book.Remove(key)
	now, met := book.Balances(), map[string]bool{}
	for _, posting := range postings {
		if met[text.Fold(posting.Name)] {
			continue
		}
		met[text.Fold(posting.Name)] = true
		shift := Shift{Name: posting.Name}
		deck := now.Of(posting.Name).Deck
		if deck == nil && posting.Hand != nil {
			deck = &ledger.Deck{Size: posting.Hand.Size}
		}
		if deck != nil && (posting.Operation == ledger.Deal || posting.Operation == ledger.Reset) {
			shift.Deck = deckChange(posting.Name, deck)
		} else if shift.Was, shift.Now = s.numberOf(posting.Name, was), s.numberOf(posting.Name, now); cmp.Or(shift.Was, shift.Now) == nil {
			continue // such as a full deck that was shuffled
		}
		shifts = append(shifts, shift)
	}
	return shifts
}

func (s *Session) numberOf(name string, balances ledger.Balances) *float64 {
	return resolve.NumberOf(name, withoutSuggestions(resolve.World{Definitions: s.World().Definitions, Balances: balances}))
}

// Removal is what Remove would do to counters and decks.
type Removal struct {
	Shifts   []Shift
	IsTooOld bool // so that what the line did to them stays
}

// Removal works out what removing a stored entry would do.
func (s *Session) Removal(entry history.Entry) (removal Removal, err error) {
	line, hasEffects, err := listedLine(s.History, entry.ID)
	if err != nil || entry.Standing == history.Undone {
		return removal, err
	}
	book, err := s.History.Store().Ledger()
	if err != nil || book.Find(line.Key) == nil {
		return Removal{IsTooOld: hasEffects && entry.Standing == history.Stands}, err
	}
	return Removal{Shifts: s.takeOut(&book, line.Key)}, nil
}

// Remove takes a stored entry out of the history, with any other rolls of its line.
// Then @last and reroll go back to what is left.
func (s *Session) Remove(entry history.Entry) error {
	err := s.History.Store().RemoveLine(entry.ID)
	if err == nil || errors.Is(err, history.ErrNotWiped) {
		s.recent = recent{}
	}
	return s.History.WithPath(err)
}
