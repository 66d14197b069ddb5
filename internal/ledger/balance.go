// Package ledger holds the one rule of counters and decks: each is what it would be had
// the standing lines been played in order, each with the totals that it has now.
//
// A line makes entries, and a balance is the fold of those for its name. The history
// stores the types here as JSON.
package ledger

import (
	"cmp"
	"maps"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/text"
)

// Balance is where a name stands. It has a counter or a deck, or else neither, and the name
// is only what its definition says. Nothing that it points to is ever changed.
type Balance struct {
	Name    string   `json:"name"`
	Counter *Counter `json:"counter,omitempty"`
	Deck    *Deck    `json:"deck,omitempty"`
}

// IsEmpty reports whether there is neither a counter nor a deck.
func (b Balance) IsEmpty() bool { return b.Counter == nil && b.Deck == nil }

// Value returns the number of the counter, or nil if there is none.
func (b Balance) Value() *float64 {
	if b.Counter == nil {
		return nil
	}
	return &b.Counter.Value
}

// Counter is a number that lines change.
type Counter struct {
	Value  float64 `json:"value"`
	Bounds *Bounds `json:"bounds,omitempty"`
}

// String returns the counter as notation: 30 of 44.
func (c Counter) String() string {
	if c.Bounds == nil {
		return text.Number(c.Value)
	}
	return text.Number(c.Value) + " of " + c.Bounds.String()
}

// Bounds are the numbers at which a counter stops.
type Bounds struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// Clamp returns the nearest value within the bounds, which may be nil.
func (b *Bounds) Clamp(value float64) float64 {
	if b == nil {
		return value
	}
	return min(max(value, b.Min), b.Max)
}

func (b *Bounds) String() string {
	if b.Min == 0 {
		return text.Number(b.Max)
	}
	return text.Number(b.Min) + ".." + text.Number(b.Max)
}

// Deck is some cards that are out of a deck.
type Deck struct {
	Edition string  `json:"edition"` // another one once its faces or rows have changed
	Size    int64   `json:"size"`
	Out     []int64 `json:"out"` // sides or rows, from 0 and ascending
}

// Left returns how many cards can still be dealt.
func (d Deck) Left() int64 { return d.Size - int64(len(d.Out)) }

// Operation is what an entry does.
type Operation string

// The operations.
const (
	Set   Operation = "set"
	Add   Operation = "add"
	Take  Operation = "take"
	Deal  Operation = "deal"
	Reset Operation = "reset" // which is also to shuffle
)

// Overwrites reports whether it makes no difference what came before.
func (o Operation) Overwrites() bool { return o == Set || o == Reset }

// Entry is one thing that a line did to one name.
type Entry struct {
	Name      string    `json:"name"`
	Operation Operation `json:"operation"`
	Roll      int       `json:"roll,omitempty"`   // of its line, from 0
	Amount    float64   `json:"amount,omitempty"` // the total of that roll
	Start     *float64  `json:"start,omitempty"`  // the number of the definition, for when there is no counter
	Bounds    *Bounds   `json:"bounds,omitempty"` // those that held at the time
	Hand      *Deck     `json:"hand,omitempty"`   // of a deal
}

// Apply returns a balance after the entry.
func (e Entry) Apply(before Balance) Balance {
	after := Balance{Name: e.Name}
	switch e.Operation {
	case Set, Add, Take:
		after.Counter = &Counter{e.Bounds.Clamp(e.Unbounded(before)), e.Bounds}
	case Deal:
		after.Deck = new(*e.Hand)
		if before.Deck != nil && before.Deck.Edition == e.Hand.Edition {
			after.Deck.Out = slices.Concat(before.Deck.Out, e.Hand.Out)
			slices.Sort(after.Deck.Out)
			after.Deck.Out = slices.Compact(after.Deck.Out)
		}
	}
	return after
}

// Was returns the number that the entry changes, or nil if its name has none.
func (e Entry) Was(before Balance) *float64 { return cmp.Or(before.Value(), e.Start) }

// Unbounded returns the value that a counter would have after the entry, but for its bounds.
func (e Entry) Unbounded(before Balance) float64 {
	was := *cmp.Or(e.Was(before), new(0.0))
	switch e.Operation {
	case Add:
		return arithmetic.RoundTotal(was + e.Amount)
	case Take:
		return arithmetic.RoundTotal(was - e.Amount)
	}
	return e.Amount
}

// Balances is some balances, by their folded names.
type Balances map[string]Balance

// Of returns the balance of a name, in any letter case.
func (b Balances) Of(name string) Balance { return b[text.Fold(name)] }

// All returns those that are not empty, in order of name.
func (b Balances) All() (all []Balance) {
	for _, key := range slices.Sorted(maps.Keys(b)) {
		if !b[key].IsEmpty() {
			all = append(all, b[key])
		}
	}
	return all
}

// Post applies entries, in order.
func (b Balances) Post(entries ...Entry) {
	for _, entry := range entries {
		b[text.Fold(entry.Name)] = entry.Apply(b.Of(entry.Name))
	}
}
