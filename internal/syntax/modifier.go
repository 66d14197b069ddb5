package syntax

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"dicetui/internal/text"
)

// Kind is what a modifier does.
type Kind uint8

// The kinds of modifier, in the order that they run.
const (
	Min Kind = iota
	Max
	Explode
	Reroll
	Unique
	KeepHighest
	KeepLowest
	DropLowest
	DropHighest
	Target
	Failure
	CriticalSuccess
	CriticalFailure
	Sort
)

// Selects reports whether the kind keeps or drops.
func (k Kind) Selects() bool { return KeepHighest <= k && k <= DropHighest }

// Counts reports whether the kind counts successes or failures.
func (k Kind) Counts() bool { return k == Target || k == Failure }

// Variant tells apart the modifiers of one kind, such as r and ro.
type Variant struct {
	Compound   bool
	Penetrate  bool
	Once       bool
	Descending bool
}

// Modifier is one modifier of dice or of a group.
type Modifier struct {
	Span
	Kind Kind
	Variant
	N     float64 // the bound of min and max, or how many to keep or drop
	Point Compare
	From  Expr // computes N or the value of Point; package resolve replaces it
}

// Takes is what may follow the spelling of a modifier.
type Takes uint8

// What a modifier takes.
const (
	Nothing Takes = iota
	RequiredNumber
	OptionalCount
	OptionalPoint
	RequiredPoint
)

// ModifierForm is one way to write a modifier.
type ModifierForm struct {
	Spelling string
	Kind     Kind
	Variant  Variant
	Takes    Takes
}

// ModifierForms lists each spelling before any that it starts with, so the target's is
// last. Where two mean the same, the first is the one that is printed.
var ModifierForms = []ModifierForm{
	{"!!p", Explode, Variant{Compound: true, Penetrate: true}, OptionalPoint},
	{"!!", Explode, Variant{Compound: true}, OptionalPoint},
	{"!p", Explode, Variant{Penetrate: true}, OptionalPoint},
	{"!", Explode, Variant{}, OptionalPoint},
	{"kh", KeepHighest, Variant{}, OptionalCount},
	{"kl", KeepLowest, Variant{}, OptionalCount},
	{"k", KeepHighest, Variant{}, OptionalCount},
	{"dl", DropLowest, Variant{}, OptionalCount},
	{"dh", DropHighest, Variant{}, OptionalCount},
	{"d", DropLowest, Variant{}, OptionalCount},
	{"ro", Reroll, Variant{Once: true}, OptionalPoint},
	{"r", Reroll, Variant{}, OptionalPoint},
	{"uo", Unique, Variant{Once: true}, OptionalPoint},
	{"u", Unique, Variant{}, OptionalPoint},
	{"min", Min, Variant{}, RequiredNumber},
	{"max", Max, Variant{}, RequiredNumber},
	{"cs", CriticalSuccess, Variant{}, OptionalPoint},
	{"cf", CriticalFailure, Variant{}, OptionalPoint},
	{"sa", Sort, Variant{}, Nothing},
	{"sd", Sort, Variant{Descending: true}, Nothing},
	{"s", Sort, Variant{}, Nothing},
	{"f", Failure, Variant{}, RequiredPoint},
	{"", Target, Variant{}, RequiredPoint},
}

// Form returns how the modifier is printed.
func (m Modifier) Form() ModifierForm {
	return ModifierForms[slices.IndexFunc(ModifierForms, func(s ModifierForm) bool {
		return s.Kind == m.Kind && s.Variant == m.Variant
	})]
}

// Set gives the modifier the number that From has computed.
func (m *Modifier) Set(number float64) error {
	if m.Kind.Selects() && (number < 1 || number != math.Floor(number)) {
		return fmt.Errorf("keep and drop take a whole number from 1 up, not %s", text.Number(number))
	}
	if m.Point.IsSet() {
		m.Point.Value = number
	} else {
		m.N = number
	}
	m.From = nil
	return nil
}

// PointFor returns the modifier's compare point, or its default on that die.
func (m *Modifier) PointFor(shape Shape) Compare {
	switch {
	case m.Point.IsSet():
		return m.Point
	case m.Kind == Explode || m.Kind == CriticalSuccess:
		return Compare{Equal, shape.Highest()}
	case m.Kind == Reroll || m.Kind == CriticalFailure:
		return Compare{Equal, shape.Lowest()}
	}
	return Compare{AtLeast, math.Inf(-1)}
}

// Modifiers is a list of modifiers in the order that they run.
type Modifiers []Modifier

// ModifiersOf returns those of dice or a group, and nothing for other nodes.
func ModifiersOf(expr Expr) Modifiers {
	switch expr := expr.(type) {
	case *Dice:
		return expr.Modifiers
	case *Group:
		return expr.Modifiers
	}
	return nil
}

// Find returns the first modifier of a kind, or nil.
func (ms Modifiers) Find(kind Kind) *Modifier {
	for i := range ms {
		if ms[i].Kind == kind {
			return &ms[i]
		}
	}
	return nil
}

// Selects reports whether any of the modifiers keeps or drops.
func (ms Modifiers) Selects() bool {
	return slices.ContainsFunc(ms, func(m Modifier) bool { return m.Kind.Selects() })
}

// Match reports whether value meets the point of any modifier of a kind.
func (ms Modifiers) Match(kind Kind, shape Shape, value float64) bool {
	for i := range ms {
		if ms[i].Kind == kind && ms[i].PointFor(shape).Matches(value) {
			return true
		}
	}
	return false
}

// Suit returns an error if the modifiers cannot work on that die.
func (ms Modifiers) Suit(shape Shape) error {
	if !shape.IsZero() && shape.Lowest() == shape.Highest() && (ms.Find(Explode) != nil || ms.Find(Reroll) != nil || ms.Find(Unique) != nil) {
		return errors.New("a one-sided die cannot explode, be rerolled or be made unique")
	}
	return nil
}
