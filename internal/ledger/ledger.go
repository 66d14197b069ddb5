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

// Line is a line that made postings. Each reroll or amend of it is a Line too, in the
// same place, and of those the latest stands.
type Line struct {
	Number   int64     `json:"-"` // in the order that they were played
	Place    int64     `json:"-"` // the Number of its first version
	Key      Key       `json:"-"` // 0 once it is wiped, when nothing can take back what is left of it
	Postings []Posting `json:"entries"`

	Unlisted *Unlisted `json:"unlisted,omitempty"` // if it has no row in the history
}

// Unlisted is what undo needs of a line that the history does not list.
type Unlisted struct {
	After   int64    `json:"after"` // the newest entry of the history at the time
	Text    string   `json:"text"`
	Changes []string `json:"changes,omitempty"`
}

// Keys returns the folded names that some lines have postings for, each once. It is never nil.
func Keys(lines ...Line) []string {
	keys := []string{}
	for _, line := range lines {
		for _, posting := range line.Postings {
			keys = append(keys, text.Fold(posting.Name))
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
		balances.Post(line.Postings...)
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

// Find returns the line with a key, or nil if it made no postings or is too old.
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

// Around returns the balances before the place of a line, and the postings after it by
// their folded names.
func (l *Ledger) Around(place int64) (before Balances, later map[string][]Posting) {
	before, later = maps.Clone(l.Opening), map[string][]Posting{}
	for _, line := range l.standing() {
		for _, posting := range line.Postings {
			if key := text.Fold(posting.Name); line.Place > place {
				later[key] = append(later[key], posting)
			} else if line.Place < place {
				before.Post(posting)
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
	for _, posting := range removed.Postings {
		if posting.Operation.Overwrites() && later[text.Fold(posting.Name)] != nil {
			left.Postings = append(left.Postings, posting)
		} else if posting.Start != nil {
			l.handOn(posting, removed.Place)
		}
	}
	if left.Postings != nil {
		l.Lines = slices.Insert(l.Lines, first, left)
	}
}

// handOn gives the start of a posting that is gone to those after it, of which one is now the first.
func (l *Ledger) handOn(gone Posting, place int64) {
	for _, line := range l.Lines {
		for i, posting := range line.Postings {
			if line.Place > place && text.Fold(posting.Name) == text.Fold(gone.Name) {
				line.Postings[i].Start = cmp.Or(posting.Start, gone.Start)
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
		l.Lines[i].Postings = slices.DeleteFunc(l.Lines[i].Postings, func(posting Posting) bool { return text.Fold(posting.Name) == key })
	}
}
