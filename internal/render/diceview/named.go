package diceview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// NamedRoll is a roll among others.
type NamedRoll struct {
	*history.Roll
	Name   string
	Number string // follows the name, in a repeat
}

// Named gives each roll its name.
func Named(rolls []history.Roll) []NamedRoll {
	all := make([]NamedRoll, len(rolls))
	for i := range rolls {
		all[i] = NamedRoll{Roll: &rolls[i], Name: nameOf(&rolls[i])}
	}
	return all
}

// nameOf tells a roll from the others by its counter or its descriptions. Those that an attack's name
// brings are only its kinds of damage, so it goes by that name.
func nameOf(roll *history.Roll) string {
	if roll.Counter != nil {
		return roll.Counter.Name
	}
	if !isAttack(roll) {
		return cmp.Or(strings.Join(roll.Descriptions, ", "), roll.Notation)
	}
	if name := parser.NameAt(roll.Notation, 0); name != "" {
		own := slices.DeleteFunc(slices.Clone(roll.Descriptions), func(description string) bool { return !strings.HasSuffix(roll.Notation, description) })
		return cmp.Or(strings.Join(own, ", "), name[strings.LastIndexByte(name, '.')+1:])
	}
	return cmp.Or(strings.Join(roll.Descriptions, ", "), "attack")
}

// HighestFirst puts cards in the order of their deck, and other rolls after them.
func HighestFirst(a, b NamedRoll) int {
	place := func(roll NamedRoll) int64 {
		if roll.Hand == nil {
			return math.MaxInt64
		}
		return roll.Hand.First
	}
	return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(b.Total, a.Total))
}

// TellApart numbers the rolls that share a name. Notation that all of them share is
// left out instead.
func TellApart(rolls []NamedRoll) {
	uses, numbers := map[string]int{}, map[string]int{}
	for _, roll := range rolls {
		uses[roll.Name]++
	}
	for i, roll := range rolls {
		switch {
		case roll.Name != roll.Notation && uses[roll.Name] > 1:
			numbers[roll.Name]++
			rolls[i].Number = " " + text.Grouped(numbers[roll.Name])
		case roll.Name == roll.Notation && len(uses) == 1:
			rolls[i].Name = ""
		}
	}
}
