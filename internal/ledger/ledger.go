package ledger

import (
	"cmp"
	"maps"
	"slices"

	"dicetui/internal/text"
)

// Reach is how many lines a ledger keeps. What older ones did is in its opening balances.
const Reach = 100

// Key tells a line from all others.
type Key int64

// Line is a line that made entries. Each reroll or amend of it is a Line too, in the
// same place, and of those the latest stands.
type Line struct {
	Number  int64   `json:"-"` // in the order that they were played
	Place   int64   `json:"-"` // the Number of its first version
	Key     Key     `json:"-"` // 0 once it is wiped, when nothing can take back what is left of it
	Entries []Entry `json:"entries"`

	Unlisted *Unlisted `json:"unlisted,omitempty"` // if it has no row in the history
}

// Unlisted is what undo needs of a line that the history does not list.
type Unlisted struct {
	After   int64    `json:"after"` // the newest entry of the history at the time
	Text    string   `json:"text"`
	Changes []string `json:"changes,omitempty"`
}

// Keys returns the folded names that some lines have entries for, each once. It is never nil.
func Keys(lines ...Line) []string {
	keys := []string{}
	for _, line := range lines {
		for _, entry := range line.Entries {
			keys = append(keys, text.Fold(entry.Name))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Ledger is the latest lines, and where their names stood before them.
type Ledger struct {
	Opening Balances
	Lines   []Line // by number
}

// Balances returns where those names stand now.
func (l *Ledger) Balances() Balances {
	balances := Balances{}
	maps.Copy(balances, l.Opening)
	for _, line := range l.standing() {
		balances.Post(line.Entries...)
	}
	return balances
}

// standing returns the latest version of each line, in order of place.
func (l *Ledger) standing() []Line {
	latest := map[int64]Line{}
	for _, line := range l.Lines {
		latest[line.Place] = line
	}
	return slices.SortedFunc(maps.Values(latest), func(a, b Line) int { return cmp.Compare(a.Place, b.Place) })
}

// Find returns the line with a key, or nil if it made no entries or is too old.
func (l *Ledger) Find(key Key) *Line {
	if i := l.index(key); i >= 0 {
		return &l.Lines[i]
	}
	return nil
}

func (l *Ledger) index(key Key) int {
	return slices.IndexFunc(l.Lines, func(line Line) bool { return line.Key == key && key != 0 })
}

// Latest returns the last line to be played that can be taken back, or nil.
func (l *Ledger) Latest() *Line {
	for i := range slices.Backward(l.Lines) {
		if l.Lines[i].Key != 0 {
			return &l.Lines[i]
		}
	}
	return nil
}

// Around returns the balances before the place of a line, and the entries after it by
// their folded names.
func (l *Ledger) Around(place int64) (before Balances, later map[string][]Entry) {
	before, later = maps.Clone(l.Opening), map[string][]Entry{}
	for _, line := range l.standing() {
		for _, entry := range line.Entries {
			if key := text.Fold(entry.Name); line.Place > place {
				later[key] = append(later[key], entry)
			} else if line.Place < place {
				before.Post(entry)
			}
		}
	}
	return before, later
}

// Remove takes a line out, so that any version before it stands again. Those after it
// that the history does not list go with it.
//
// What it set, reset or shuffled stays if a later line has built on that.
func (l *Ledger) Remove(key Key) {
	first := l.index(key)
	if first < 0 {
		return
	}
	removed, isFollowing := l.Lines[first], true
	l.Lines = slices.DeleteFunc(l.Lines, func(line Line) bool {
		isVersion := line.Place == removed.Place && line.Number >= removed.Number
		if isVersion && line.Key != key && line.Unlisted == nil {
			isFollowing = false
		}
		return isVersion && isFollowing
	})
	if slices.ContainsFunc(l.Lines, func(line Line) bool { return line.Place == removed.Place }) {
		return
	}
	_, later := l.Around(removed.Place)
	left := Line{Number: removed.Number, Place: removed.Place}
	for _, entry := range removed.Entries {
		if entry.Operation.Overwrites() && later[text.Fold(entry.Name)] != nil {
			left.Entries = append(left.Entries, entry)
		} else if entry.Start != nil {
			l.handOn(entry, removed.Place)
		}
	}
	if left.Entries != nil {
		l.Lines = slices.Insert(l.Lines, first, left)
	}
}

// handOn gives the start of an entry that is gone to those after it, of which one is now the first.
func (l *Ledger) handOn(gone Entry, place int64) {
	for _, line := range l.Lines {
		for i, entry := range line.Entries {
			if line.Place > place && text.Fold(entry.Name) == text.Fold(gone.Name) {
				line.Entries[i].Start = cmp.Or(entry.Start, gone.Start)
			}
		}
	}
}

// Forget leaves no trace of a name, which must be among the opening balances. Unless
// decksToo, that is only of its counter.
func (l *Ledger) Forget(name string, decksToo bool) {
	key := text.Fold(name)
	if !decksToo && l.Balances()[key].Deck != nil {
		return
	}
	l.Opening[key] = Balance{}
	for i := range l.Lines {
		l.Lines[i].Entries = slices.DeleteFunc(l.Lines[i].Entries, func(entry Entry) bool { return text.Fold(entry.Name) == key })
	}
}
