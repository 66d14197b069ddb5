package engine

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"dicetui/internal/parser"
)

// Die is one die as it ended.
type Die struct {
	Shape parser.Shape `json:"die"`
	Value float64      `json:"value"`
	Flags Flags        `json:"flags"`
	*Past
}

// Past holds the faces that a die's value hides. Most dice have none.
type Past struct {
	Chain    []float64 `json:"chain,omitempty"`    // what a compounding die added up
	Replaced []float64 `json:"replaced,omitempty"` // what min, max, reroll and unique took away
}

func (d *Die) past() *Past {
	if d.Past == nil {
		d.Past = &Past{}
	}
	return d.Past
}

func (d *Die) replace(value float64, why Flags) {
	d.past().Replaced = append(d.past().Replaced, d.Value)
	d.Value = value
	d.Flags |= why
}

// Flags is the set of things that happened to a die or a sub-roll.
type Flags uint32

// The flags, in the order that they are earned.
const (
	Raised Flags = 1 << iota
	Lowered
	Exploded
	Compounded
	Penetrated
	CompoundPenetrated
	Rerolled
	RerolledOnce
	MadeUnique
	MadeUniqueOnce
	droppedHere
	Success
	Failure
	CriticalSuccess
	CriticalFailure
	droppedByGroup
	inDroppedSubRoll
)

// Sets of related flags.
const (
	Dropped      = droppedHere | droppedByGroup | inDroppedSubRoll
	AnyExplosion = Exploded | Compounded | Penetrated | CompoundPenetrated
	AnyChange    = Raised | Lowered | Rerolled | RerolledOnce | MadeUnique | MadeUniqueOnce
)

type flagText struct{ mark, name string }

// flagTexts is in the order of the flags.
var flagTexts = []flagText{
	{"^", "raised"},
	{"v", "lowered"},
	{"!", "exploded"},
	{"!!", "compounded"},
	{"!p", "penetrated"},
	{"!!p", "compound_penetrated"},
	{"r", "rerolled"},
	{"ro", "rerolled_once"},
	{"u", "unique"},
	{"uo", "unique_once"},
	{"d", "dropped"},
	{"*", "success"},
	{"_", "failure"},
	{"**", "critical_success"},
	{"__", "critical_failure"},
	{"d", "dropped"},
	{"", "dropped"},
}

// Has reports whether any of those flags is set.
func (f Flags) Has(those Flags) bool { return f&those != 0 }

func (f Flags) first() flagText { return flagTexts[bits.TrailingZeros32(uint32(f))] }

func (f Flags) appendMarks(b []byte) []byte {
	for ; f != 0; f &= f - 1 {
		b = append(b, f.first().mark...)
	}
	return b
}

// Names returns the names of the flags, in the order that they were earned.
func (f Flags) Names() []string {
	names := []string{}
	for ; f != 0; f &= f - 1 {
		names = append(names, f.first().name)
	}
	return names
}

// MarshalJSON writes the flags as a list of names.
func (f Flags) MarshalJSON() ([]byte, error) {
	if f == 0 {
		return []byte("[]"), nil
	}
	return []byte(`["` + strings.Join(f.Names(), `","`) + `"]`), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (f *Flags) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	for _, name := range names {
		bit := slices.IndexFunc(flagTexts, func(t flagText) bool { return t.name == name })
		if bit < 0 {
			return fmt.Errorf("unknown flag %q", name)
		}
		*f |= 1 << bit
	}
	return nil
}
