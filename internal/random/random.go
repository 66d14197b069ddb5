// Package random holds what dice and reels share about chance: seeded streams,
// trials on every core, and sums of chances.
package random

import (
	"encoding/binary"
	"math/rand/v2"
)

// Seed decides every roll and spin of one run. What it gives is a promise to
// users, so its streams may never change.
type Seed uint64

// NewSeed returns a seed from the system.
func NewSeed() Seed { return Seed(rand.Uint64()) }

// Dice returns the stream that dice are drawn from.
func (s Seed) Dice() *rand.Rand { return s.stream(0) }

// Reels returns the stream that reel stops are drawn from. It is apart from the
// dice, so that a spin does not change the next roll.
func (s Seed) Reels() *rand.Rand { return s.stream(1) }

// batch returns the stream of one numbered batch of trials. It is the quicker
// PCG, since a simulation spends much of its time drawing.
func (s Seed) batch(number int64) *rand.Rand {
	seeds := s.stream(2 + uint64(number))
	return rand.New(rand.NewPCG(seeds.Uint64(), seeds.Uint64()))
}

func (s Seed) stream(number uint64) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], uint64(s))
	binary.LittleEndian.PutUint64(key[8:], number)
	return rand.New(rand.NewChaCha8(key))
}
