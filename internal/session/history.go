package session

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"dicetui/internal/history"
	"dicetui/internal/text"
)

// History is the results, saved rolls and settings as players need them: what
// the file will not take is queued in memory, and stored when it can be.
// It is safe for concurrent use.
type History struct {
	path  string
	store *history.Store

	writing sync.Mutex // held for as long as a write takes

	mutex   sync.Mutex // never held while waiting
	backlog backlog
	named   Saved // the backlog's saved rolls, to find them quickly
	retry   *time.Timer
	closed  bool
}

// NewHistory returns the history that is kept at path. It opens the file on first use.
func NewHistory(path string) *History {
	return &History{path: path, store: history.New(path), named: Saved{}}
}

// Store returns the file itself, for commands that are useless without it.
func (h *History) Store() *history.Store { return h.store }

// WithPath adds the path of the file to an error about it.
func (h *History) WithPath(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w (%s)", err, h.path)
}

// Check returns a warning if the file cannot be read.
func (h *History) Check() error {
	_, err := h.store.Latest()
	return h.warning(err)
}

// FindSaved returns the saved roll with a name, in any letter case, or else a roll
// with no name.
func (h *History) FindSaved(name string) (history.SavedRoll, error) {
	h.mutex.Lock()
	roll, found := h.named[text.Fold(name)]
	h.mutex.Unlock()
	if found {
		return roll, nil
	}
	return h.store.FindSaved(name)
}

// Saved returns the saved rolls as they are now.
func (h *History) Saved() Saved {
	unsaved := h.unsaved().Saved
	stored, _ := h.store.SavedRolls() // Check reports a file that cannot be read
	return SavedOf(append(stored, unsaved...))
}

// Setting returns what was last chosen for a name, or else "".
func (h *History) Setting(name string) string {
	for _, setting := range slices.Backward(h.unsaved().Settings) {
		if setting.Name == name {
			return setting.Value
		}
	}
	value, _ := h.store.Setting(name) // the default will do
	return value
}

// SetSetting remembers a choice for later runs, if it can.
func (h *History) SetSetting(name, value string) {
	_ = h.write(history.Changes{Settings: []history.Setting{{Name: name, Value: value}}})
}

// Latest returns the ID of the newest stored entry, which another process may have added.
func (h *History) Latest() (history.ID, error) { return h.store.Latest() }

// Lines returns the lines that were rolled lately, newest first.
func (h *History) Lines() ([]string, error) {
	const recalled = 500
	return h.store.Lines(recalled)
}

// Older returns the stored entries up to and including page.From, newest first.
func (h *History) Older(ctx context.Context, page history.Page) ([]Entry, error) {
	return h.readPage(ctx, page, h.store.Older)
}

// Newer returns the stored entries that follow page.From, newest first.
func (h *History) Newer(ctx context.Context, page history.Page) ([]Entry, error) {
	return h.readPage(ctx, page, h.store.Newer)
}

// Entries returns the newest so many entries that a filter selects. It reads them a
// page at a time, so that their number does not matter. An error ends it.
func (h *History) Entries(filter history.Filter, limit int64, oldestFirst bool) iter.Seq2[Entry, error] {
	const pageSize = 500
	return func(yield func(Entry, error) bool) {
		ctx, page, read := context.Background(), history.Page{Filter: filter, From: history.Newest}, h.Older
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

func (h *History) readPage(ctx context.Context, page history.Page, read func(context.Context, history.Page) ([]history.Row, error)) ([]Entry, error) {
	const mostFollowing = 24 // more totals than fit in a row
	defer h.store.Hold()()
	rows, readErr := read(ctx, page)
	entries := make([]Entry, len(rows))
	games := decoder{}
	for i, row := range rows {
		entries[i] = games.decode(row.Entry)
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
	rolls, err := h.Newer(ctx, history.Page{From: first.ID, Limit: min(first.Rolls-1, limit)})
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
	whole := decoder{}.decode(stored)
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
		if whole.Roll == nil || entry.ID != first.ID+history.ID(i) {
			return nil, false, history.ErrRemoved
		}
		rolls = append(rolls, *whole.Roll)
		dice += whole.Roll.Working.DiceCount()
	}
	return rolls, len(rolls) == first.Rolls, nil
}
