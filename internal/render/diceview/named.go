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

// nameOf tells a roll from the others by its counter or its descriptions.
func nameOf(roll *history.Roll) string {
	if roll.Counter != nil {
		return roll.Counter.Name
	}
	return cmp.Or(ownName(roll, roll.Notation), roll.Notation)
}

// ownName is "" for a roll that nothing names. The descriptions that an attack's name brings are
// only its kinds of damage, so it goes by that name.
func ownName(roll *history.Roll, notation string) string {
	described, name := strings.Join(roll.Descriptions, ", "), parser.NameAt(notation, 0)
	switch {
	case name != "" && (roll.DealsDamage() || roll.Counter != nil):
		own := slices.DeleteFunc(slices.Clone(roll.Descriptions), func(description string) bool { return !strings.HasSuffix(notation, description) })
		return cmp.Or(strings.Join(own, ", "), name[strings.LastIndexByte(name, '.')+1:])
	case roll.DealsDamage():
		return cmp.Or(described, "attack")
	}
	return described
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
	uses, numbers := usesOf(rolls), map[string]int{}
	for i, roll := range rolls {
		if _, change, _ := strings.Cut(roll.Notation, "="); roll.Counter != nil && uses[roll.Name] > 1 { // beak and claws, not hp 1 and hp 2
			rolls[i].Name = cmp.Or(ownName(roll.Roll, strings.TrimSpace(change)), roll.Name)
		}
	}
	uses = usesOf(rolls)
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

func usesOf(rolls []NamedRoll) map[string]int {
	uses := map[string]int{}
	for _, roll := range rolls {
		uses[roll.Name]++
	}
	return uses
}
