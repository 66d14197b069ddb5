package history

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"
)

// Older returns the stored entries up to and including page.From, newest first.
func (h *History) Older(ctx context.Context, page Page) ([]Entry, error) {
	return h.readPage(ctx, page, h.store.Older)
}

// Newer returns the stored entries that follow page.From, newest first.
func (h *History) Newer(ctx context.Context, page Page) ([]Entry, error) {
	return h.readPage(ctx, page, h.store.Newer)
}

// Entries returns the newest so many entries that a filter selects. It reads them a
// page at a time, so that their number does not matter. An error ends it.
func (h *History) Entries(filter Filter, limit int64, oldestFirst bool) iter.Seq2[Entry, error] {
	const pageSize = 500
	return func(yield func(Entry, error) bool) {
		ctx, page, read := context.Background(), Page{Filter: filter, From: Newest}, h.Older
		var err error
		if oldestFirst {
			read = h.Newer
			page.From, err = h.store.Before(ctx, filter, limit)
		}
		for left, more := limit, true; err == nil && more && left > 0; left -= pageSize {
			var entries []Entry
			page.Limit = int(min(left, pageSize))
			entries, err = read(ctx, page)
			if oldestFirst {
				slices.Reverse(entries)
			}
			for _, entry := range entries {
				if !yield(entry, nil) {
					return
				}
				if page.From = entry.ID; !oldestFirst {
					page.From--
				}
			}
			more = len(entries) == page.Limit
		}
		if err != nil {
			yield(Entry{}, err)
		}
	}
}

func (h *History) readPage(ctx context.Context, page Page, read func(context.Context, Page) ([]Row, error)) ([]Entry, error) {
	const mostFollowing = 24 // more totals than fit in a row
	defer h.store.Hold()()
	rows, readErr := read(ctx, page)
	entries := make([]Entry, len(rows))
	games := decoder{}
	for i, row := range rows {
		entries[i] = games.decode(row)
		entries[i].Rolls = row.Rolls
		following, err := h.following(ctx, entries[i], mostFollowing)
		if err != nil {
			return nil, err
		}
		entries[i].Following = following
	}
	return entries, readErr
}

// following returns the next of the rolls that an entry stands for, oldest first.
func (h *History) following(ctx context.Context, first Entry, limit int) ([]Entry, error) {
	if first.Rolls <= 1 {
		return nil, nil
	}
	rolls, err := h.Newer(ctx, Page{From: first.ID, Limit: min(first.Rolls-1, limit)})
	slices.Reverse(rolls)
	return rolls, err
}

// Whole returns an entry with all of its dice or free spins.
func (h *History) Whole(entry Entry) (Entry, error) {
	if !entry.Cut {
		return entry, entry.Damage
	}
	stored, err := h.store.Whole(entry.ID)
	if err != nil {
		return entry, err
	}
	whole := stored.Decode()
	if whole.Damage != nil {
		return entry, whole.Damage
	}
	entry.Roll, entry.Spin, entry.Cut = whole.Roll, whole.Spin, false
	return entry, nil
}

// MostShownDice is how many dice of one line the screen shows.
const MostShownDice = 10_000

// OpenLine returns the rolls that an entry stands for, oldest first and with all
// their dice. It stops with the roll that reaches MostShownDice, and then complete
// is false if any are left.
func (h *History) OpenLine(ctx context.Context, first Entry) (rolls []Roll, complete bool, err error) {
	defer h.store.Hold()()
	following, err := h.following(ctx, first, MostShownDice)
	if err != nil {
		return nil, false, err
	}
	dice := 0
	for i, entry := range append([]Entry{first}, following...) {
		if dice >= MostShownDice {
			break
		}
		whole, err := h.Whole(entry)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, false, err
		}
		if whole.Roll == nil || entry.ID != first.ID+ID(i) {
			return nil, false, ErrRemoved
		}
		rolls = append(rolls, *whole.Roll)
		dice += whole.Roll.Working.DiceCount()
	}
	return rolls, len(rolls) == first.Rolls, nil
}

// StoredLine is a line of rolls from the history, with all of their dice.
type StoredLine struct {
	Key      LineKey
	Time     time.Time
	Line     string // as it was typed
	Replay   []byte // none from a release before format 3
	Standing Standing
	Rolls    []Roll
}

// LastLine returns the newest line that has dice.
func (h *History) LastLine() (line StoredLine, found bool, err error) {
	id, err := h.store.LastWithDice()
	if err != nil || id == 0 {
		return line, false, h.WithPath(err)
	}
	line, err = h.LineOf(id)
	return line, true, err
}

// LineOf returns the line that a roll is in.
func (h *History) LineOf(roll ID) (StoredLine, error) {
	entries, replay, err := h.store.Line(roll)
	if err != nil {
		return StoredLine{}, err
	}
	first := entries[0]
	line := StoredLine{Key: first.Key, Time: first.Time, Line: first.Line, Replay: replay, Standing: h.StandingOf(first.Key)}
	for i := range entries {
		record, err := decodeRoll(&entries[i])
		if err != nil {
			return StoredLine{}, damaged(entries[i].ID, err)
		}
		line.Rolls = append(line.Rolls, record)
	}
	return line, nil
}

// StandingOf returns what is known to have become of a line.
func (h *History) StandingOf(key LineKey) Standing {
	if key == 0 {
		return Stands
	}
	if slices.ContainsFunc(h.unsaved().Entries, func(draft Draft) bool { return draft.Replaces == key }) {
		return Replaced
	}
	standing, _ := h.store.StandingOf(key) // play goes on without the file
	return standing
}
