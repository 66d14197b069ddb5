package slots

import (
	"iter"
	"math/bits"
)

// SymbolSet has one bit for each SymbolID.
type SymbolSet uint32

// SetOf returns the set of one symbol.
func SetOf(id SymbolID) SymbolSet { return 1 << id }

// Has reports whether a symbol is in the set.
func (s SymbolSet) Has(id SymbolID) bool { return s&SetOf(id) != 0 }

// Len returns how many symbols the set has.
func (s SymbolSet) Len() int { return bits.OnesCount32(uint32(s)) }

// Place returns how many symbols of the set come before one.
func (s SymbolSet) Place(id SymbolID) int { return (s & (SetOf(id) - 1)).Len() }

// All yields the symbols in order.
func (s SymbolSet) All() iter.Seq[SymbolID] {
	return func(yield func(SymbolID) bool) {
		for rest := s; rest != 0 && yield(SymbolID(bits.TrailingZeros32(uint32(rest)))); {
			rest &= rest - 1
		}
	}
}
