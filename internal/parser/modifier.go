package parser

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

func (k Kind) counts() bool { return k == Target || k == Failure }

func (k Kind) appliesToGroups() bool { return k.Selects() || k.counts() || k == Sort }

func (k Kind) mayRepeat() bool { return k == Reroll || k == CriticalSuccess || k == CriticalFailure }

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

// argument is what may follow the spelling of a modifier.
type argument uint8

const (
	noArgument argument = iota
	bound
	optionalCount
	optionalPoint
	requiredPoint
)

type modifierSyntax struct {
	spelling string
	kind     Kind
	variant  Variant
	argument argument
}

// modifierSyntaxes lists each spelling before any that it starts with. Where
// two mean the same, the first is the one that is printed.
var modifierSyntaxes = []modifierSyntax{
	{"!!p", Explode, Variant{Compound: true, Penetrate: true}, optionalPoint},
	{"!!", Explode, Variant{Compound: true}, optionalPoint},
	{"!p", Explode, Variant{Penetrate: true}, optionalPoint},
	{"!", Explode, Variant{}, optionalPoint},
	{"kh", KeepHighest, Variant{}, optionalCount},
	{"kl", KeepLowest, Variant{}, optionalCount},
	{"k", KeepHighest, Variant{}, optionalCount},
	{"dl", DropLowest, Variant{}, optionalCount},
	{"dh", DropHighest, Variant{}, optionalCount},
	{"d", DropLowest, Variant{}, optionalCount},
	{"ro", Reroll, Variant{Once: true}, optionalPoint},
	{"r", Reroll, Variant{}, optionalPoint},
	{"uo", Unique, Variant{Once: true}, optionalPoint},
	{"u", Unique, Variant{}, optionalPoint},
	{"min", Min, Variant{}, bound},
	{"max", Max, Variant{}, bound},
	{"cs", CriticalSuccess, Variant{}, optionalPoint},
	{"cf", CriticalFailure, Variant{}, optionalPoint},
	{"sa", Sort, Variant{}, noArgument},
	{"sd", Sort, Variant{Descending: true}, noArgument},
	{"s", Sort, Variant{}, noArgument},
	{"f", Failure, Variant{}, requiredPoint},
	{"", Target, Variant{}, requiredPoint},
}

func (m Modifier) syntax() modifierSyntax {
	return modifierSyntaxes[slices.IndexFunc(modifierSyntaxes, func(s modifierSyntax) bool {
		return s.kind == m.Kind && s.variant == m.Variant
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

// Find returns the first modifier of a kind, or nil.
func (ms Modifiers) Find(kind Kind) *Modifier {
	for i := range ms {
		if ms[i].Kind == kind {
			return &ms[i]
		}
	}
	return nil
}

// clashing returns the modifier that next cannot be used together with, or nil.
func (ms Modifiers) clashing(next Modifier) *Modifier {
	if earlier := ms.Find(next.Kind); earlier != nil && (!next.Kind.mayRepeat() || earlier.Variant != next.Variant) {
		return earlier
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
