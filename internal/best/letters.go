package best

import (
	"slices"

	"dicetui/internal/syntax"
)

// A letter names a place, and a hand has none. So the dice of a term that have letters are a
// pool of their own. That holds only while those dice are always in the same places.

func isLetters(pick syntax.Pick) bool { return pick.Letters != nil && !pick.MayBeFate() }

// letters is the places that some picks name.
type letters []syntax.Range

func lettersIn(picks []syntax.Pick) (all letters) {
	for _, pick := range picks {
		if isLetters(pick) {
			all = append(all, *pick.Letters)
		}
	}
	return all
}

// withoutLetters is nil only for nil.
func withoutLetters(picks []syntax.Pick) []syntax.Pick {
	return slices.DeleteFunc(slices.Clone(picks), isLetters)
}

func (l letters) name(place int) bool {
	return slices.ContainsFunc(l, func(places syntax.Range) bool { return places.Contains(float64(place)) })
}

// reach reports whether any is at a place, or after it.
func (l letters) reach(place int) bool {
	return slices.ContainsFunc(l, func(places syntax.Range) bool { return places.High >= float64(place) })
}

// among returns how many they name of the dice from a place on.
func (l letters) among(first, dice int) (named int) {
	for place := first; place < first+dice; place++ {
		if l.name(place) {
			named++
		}
	}
	return named
}

// lettersMayMove reports, once the hands are scored, whether a letter could come to name another die.
func (h *hands) lettersMayMove(picks []syntax.Pick) bool {
	if h.letters == nil {
		return false
	}
	isSorted := func(node syntax.Expr) bool { return syntax.ModifiersOf(node).Find(syntax.Sort) != nil }
	for i, p := range h.pools {
		if h.missed&(1<<i) != 0 && h.letters.reach(p.start) {
			return true
		}
	}
	return h.hasMore || ranks(picks) || syntax.Contains(h.expr, isSorted)
}
