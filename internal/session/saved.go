package session

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// Saved is the saved rolls, by their folded names. It is never changed in
// place, so it can be shared freely.
type Saved map[string]history.SavedRoll

// SavedOf indexes some saved rolls. Of those with one name, the last counts.
func SavedOf(rolls []history.SavedRoll) Saved {
	saved := Saved{}
	for _, roll := range rolls {
		saved[text.Fold(roll.Name)] = roll
	}
	return saved
}

// SavedIn returns the saved rolls of a history as they are now.
func SavedIn(h *history.History) Saved { return SavedOf(h.SavedRolls()) }

// Sorted returns the saved rolls in order of name.
func (s Saved) Sorted() []history.SavedRoll {
	var rolls []history.SavedRoll
	for _, key := range slices.Sorted(maps.Keys(s)) {
		rolls = append(rolls, s[key])
	}
	return rolls
}

// Find implements resolve.Lookup.
func (s Saved) Find(name string) (*resolve.Definition, error) {
	roll, found := s[text.Fold(name)]
	return definitionOf(roll, found)
}

// Names implements resolve.Lookup.
func (s Saved) Names(like string) (names []string) {
	for _, roll := range s.Sorted() {
		names = append(names, roll.Name)
	}
	return resolve.Likely(like, names)
}

// SavedLookup returns the saved rolls of a history, which it reads one at a time.
// A file that cannot be read has none.
func SavedLookup(h *history.History) resolve.Lookup { return savedLookup{history: h} }

type savedLookup struct {
	history *history.History
	memo    *memo // or nil
}

// memo is what a session has learnt of the names.
type memo struct {
	rolls      Saved // a zero roll is none
	balances   ledger.Balances
	unreadable error // why a name could not be looked up
}

// remember makes it keep each answer.
func (m *memo) remember() {
	if m.rolls == nil {
		m.rolls, m.balances = Saved{}, ledger.Balances{}
	}
}

func (l savedLookup) Find(name string) (*resolve.Definition, error) {
	roll := l.roll(name)
	return definitionOf(roll, roll.Name != "")
}

// roll returns a zero roll for a name that has none.
func (l savedLookup) roll(name string) history.SavedRoll {
	memo := cmp.Or(l.memo, &memo{})
	key := text.Fold(name)
	roll, isKnown := memo.rolls[key]
	if !isKnown {
		var err error
		if roll, err = l.history.FindSaved(name); err != nil {
			memo.unreadable = fmt.Errorf("the saved rolls cannot be read: %w", l.history.WithPath(err))
		}
	}
	if memo.rolls != nil {
		memo.rolls[key] = roll
	}
	return roll
}

func (l savedLookup) Names(like string) []string { return SavedIn(l.history).Names(like) }

// standIn is the library, which warns if a saved roll may have been meant instead.
type standIn struct {
	resolve.Lookup
	memo *memo
}

func (l standIn) Find(name string) (*resolve.Definition, error) {
	definition, err := l.Lookup.Find(name)
	if definition != nil && l.memo.unreadable != nil {
		definition = definition.WithWarnings(fmt.Sprintf("@%s is the library's, because %s", definition.Name, l.memo.unreadable))
	}
	return definition, err
}

func definitionOf(roll history.SavedRoll, found bool) (*resolve.Definition, error) {
	if !found {
		return nil, nil
	}
	line, err := parser.Parse(roll.Line())
	if fault, failed := errors.AsType[*parser.Error](err); failed { // an earlier release saved it
		return nil, fmt.Errorf("in @%s: %s", roll.Name, fault.Reason())
	}
	return &resolve.Definition{Name: roll.Name, Line: line}, nil
}

// WithCounters returns the saved rolls, and one with only a name for each counter that has none.
func (s Saved) WithCounters(balances ledger.Balances) Saved {
	all := Saved{}
	for key, balance := range balances {
		if balance.Counter != nil {
			all[key] = history.SavedRoll{Name: balance.Name}
		}
	}
	maps.Copy(all, s)
	return all
}

// Get returns the roll with a name, in any letter case.
func (s Saved) Get(name string) (history.SavedRoll, error) {
	if roll, found := s[text.Fold(name)]; found {
		return roll, nil
	}
	name = text.Shorten(name, 40)
	if closest, found := text.Closest(name, s.Names(name)); found {
		return history.SavedRoll{}, fmt.Errorf("no saved roll is called @%s; did you mean @%s?", name, closest)
	}
	return history.SavedRoll{}, fmt.Errorf("no saved roll is called @%s", name)
}

// Using returns the saved rolls that mention a name.
func (s Saved) Using(name string) []history.SavedRoll {
	return slices.DeleteFunc(s.Sorted(), func(saved history.SavedRoll) bool {
		return !slices.Contains(mentions(saved), text.Fold(name))
	})
}

// mentions returns the folded names that a saved roll needs.
func mentions(roll history.SavedRoll) []string {
	line, _ := parser.Parse(roll.Line()) // one that no longer parses needs none
	return resolve.Mentions(line)
}

// InOrderOfUse returns the saved rolls in order of name, except that each
// follows those that it uses.
func (s Saved) InOrderOfUse() (ordered []history.SavedRoll) {
	left := maps.Clone(s)
	var visit func(key string)
	visit = func(key string) {
		roll, isLeft := left[key]
		if !isLeft {
			return
		}
		delete(left, key)
		for _, used := range mentions(roll) {
			visit(used)
		}
		ordered = append(ordered, roll)
	}
	for _, key := range slices.Sorted(maps.Keys(s)) {
		visit(key)
	}
	return ordered
}
