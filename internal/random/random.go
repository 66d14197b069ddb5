// Package random turns a seed into streams of random numbers.
//
// What a seed gives is a promise to users, so nothing here may change.
package random

import (
	"encoding/binary"
	"math/rand/v2"
)

// Seed decides every roll and spin of one run.
type Seed uint64

// NewSeed returns a seed from the system.
func NewSeed() Seed { return Seed(rand.Uint64()) }

// Dice returns the stream that dice are drawn from.
func (s Seed) Dice() *rand.Rand { return s.stream(0) }

// Reels returns the stream that reel stops are drawn from. It is apart from the
// dice, so that a spin does not change the next roll.
func (s Seed) Reels() *rand.Rand { return s.stream(1) }

// batch returns the stream of one numbered batch of trials.
func (s Seed) batch(number int64) *rand.Rand { return s.stream(2 + uint64(number)) }

func (s Seed) stream(number uint64) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], uint64(s))
	binary.LittleEndian.PutUint64(key[8:], number)
	return rand.New(rand.NewChaCha8(key))
}
