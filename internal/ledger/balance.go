// Package ledger holds the one rule of counters and decks: each is what it would be had
// the standing lines been played in order, each with the totals that it has now.
//
// A line makes postings, and a balance is the fold of those for its name. The history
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

// Operation is what a posting does.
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

// Posting is one thing that a line did to one name.
type Posting struct {
	Name      string    `json:"name"`
	Operation Operation `json:"operation"`
	Roll      int       `json:"roll,omitempty"`   // of its line, from 0
	Amount    float64   `json:"amount,omitempty"` // the total of that roll
	Start     *float64  `json:"start,omitempty"`  // the number of the definition, for when there is no counter
	Bounds    *Bounds   `json:"bounds,omitempty"` // those that held at the time
	Hand      *Deck     `json:"hand,omitempty"`   // of a deal
}

// Apply returns a balance after the posting.
func (p Posting) Apply(before Balance) Balance {
	after := Balance{Name: p.Name}
	switch p.Operation {
	case Set, Add, Take:
		after.Counter = &Counter{p.Bounds.Clamp(p.Unbounded(before)), p.Bounds}
	case Deal:
		after.Deck = new(*p.Hand)
		if before.Deck != nil && before.Deck.Edition == p.Hand.Edition {
			after.Deck.Out = slices.Concat(before.Deck.Out, p.Hand.Out)
			slices.Sort(after.Deck.Out)
			after.Deck.Out = slices.Compact(after.Deck.Out)
		}
	}
	return after
}

// Was returns the number that the posting changes, or nil if its name has none.
func (p Posting) Was(before Balance) *float64 { return cmp.Or(before.Value(), p.Start) }

// Unbounded returns the value that a counter would have after the posting, but for its bounds.
func (p Posting) Unbounded(before Balance) float64 {
	was := *cmp.Or(p.Was(before), new(0.0))
	switch p.Operation {
	case Add:
		return arithmetic.RoundTotal(was + p.Amount)
	case Take:
		return arithmetic.RoundTotal(was - p.Amount)
	}
	return p.Amount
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

// Post applies postings, in order.
func (b Balances) Post(postings ...Posting) {
	for _, posting := range postings {
		b[text.Fold(posting.Name)] = posting.Apply(b.Of(posting.Name))
	}
}
