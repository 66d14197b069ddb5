package history

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"dicetui/internal/ledger"
	"dicetui/internal/text"
)

// History is the results, saved rolls and settings as players need them: what
// the file will not take is queued in memory, and stored when it can be.
// It is safe for concurrent use.
type History struct {
	store *Store

	writing sync.Mutex // held for as long as a write takes

	mutex   sync.Mutex // never held while waiting
	backlog backlog
	named   map[string]SavedRoll // the backlog's, by folded name, to find them quickly
	retry   *time.Timer
	closed  bool
}

// New returns the history that is kept at path. It opens the file on first use.
func New(path string) *History {
	return &History{store: NewStore(path), named: map[string]SavedRoll{}}
}

// Store returns the file itself, for commands that are useless without it.
func (h *History) Store() *Store { return h.store }

// Path returns where the file is.
func (h *History) Path() string { return h.store.path }

// WithPath adds the path of the file to an error about it.
func (h *History) WithPath(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w (%s)", err, h.Path())
}

// Check returns a warning if the file cannot be read.
func (h *History) Check() error {
	_, err := h.store.Latest()
	return h.warning(err)
}

// FindSaved returns the saved roll with a name, in any letter case, or else a roll
// with no name.
func (h *History) FindSaved(name string) (SavedRoll, error) {
	h.mutex.Lock()
	roll, found := h.named[text.Fold(name)]
	h.mutex.Unlock()
	if found {
		return roll, nil
	}
	return h.store.FindSaved(name)
}

// SavedRolls returns the saved rolls as they are now. Of those with one name, the last counts.
func (h *History) SavedRolls() []SavedRoll {
	unsaved := h.unsaved().Saved
	stored, _ := h.store.SavedRolls() // Check reports a file that cannot be read
	return append(stored, unsaved...)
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
	_ = h.Write(Changes{Settings: []Setting{{Name: name, Value: value}}})
}

// Latest returns the ID of the newest stored entry, which another process may have added.
func (h *History) Latest() (ID, error) { return h.store.Latest() }

// Lines returns the lines that were rolled lately, newest first.
func (h *History) Lines() ([]string, error) {
	const recalled = 500
	return h.store.Lines(recalled)
}

// Balances returns the counters and decks as they are now.
func (h *History) Balances() ledger.Balances {
	balances, _ := h.store.Balances() // Check reports a file that cannot be read
	for key, balance := range balances {
		balances[key] = h.unlessDefined(balance)
	}
	return balances
}

// Balance returns one counter or deck. A file that cannot be read has none.
func (h *History) Balance(name string) ledger.Balance {
	balance, _ := h.store.Balance(name)
	return h.unlessDefined(balance)
}

// unlessDefined takes away a counter that a definition will, once that is stored.
func (h *History) unlessDefined(balance ledger.Balance) ledger.Balance {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if _, isDefined := h.named[text.Fold(balance.Name)]; isDefined {
		balance.Counter = nil
	}
	return balance
}
