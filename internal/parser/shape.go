package parser

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"dicetui/internal/text"
)

// The limits of one pool of dice.
const (
	MaxCount = 999
	MaxSides = 1<<53 - 1 // past this, a float64 skips whole numbers
)

// Shape is a kind of die: its number of sides, or one of the Fate dice.
type Shape int64

// The Fate dice, which show -1, 0 or 1.
const (
	Fate       Shape = -2 // a third each
	FateBlanks Shape = -1 // four blank faces of six
)

// IsFate reports whether s is one of the Fate dice.
func (s Shape) IsFate() bool { return s < 0 }

// Lowest returns the lowest face.
func (s Shape) Lowest() float64 {
	if s.IsFate() {
		return -1
	}
	return 1
}

// Highest returns the highest face.
func (s Shape) Highest() float64 {
	if s.IsFate() {
		return 1
	}
	return float64(s)
}

// Sides returns the number of equally likely ways for the die to land.
func (s Shape) Sides() int64 {
	switch s {
	case Fate:
		return 3
	case FateBlanks:
		return 6
	}
	return int64(s)
}

// Face returns what a side shows. Sides are numbered from 0, lowest face first.
func (s Shape) Face(side int64) float64 {
	switch {
	case !s.IsFate():
		return float64(side + 1)
	case side == 0:
		return -1
	case side == s.Sides()-1:
		return 1
	}
	return 0
}

func (s Shape) String() string {
	switch s {
	case Fate:
		return "dF"
	case FateBlanks:
		return "dF.1"
	}
	return "d" + strconv.FormatInt(int64(s), 10)
}

// MarshalText writes the shape as notation.
func (s Shape) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *Shape) UnmarshalText(notation []byte) error {
	for _, fate := range []Shape{Fate, FateBlanks} {
		if string(notation) == fate.String() {
			*s = fate
			return nil
		}
	}
	sides, err := strconv.ParseInt(strings.TrimPrefix(string(notation), "d"), 10, 64)
	*s = Shape(sides)
	return err
}

// CountOf returns n as a number of dice, if it is one.
func CountOf(n float64) (int, error) {
	if n < 1 || n > MaxCount || n != math.Floor(n) {
		return 0, fmt.Errorf("a roll has 1 to %d dice, not %s", MaxCount, text.Number(n))
	}
	return int(n), nil
}

// ShapeOf returns the die with that many sides, if there is one.
func ShapeOf(sides float64) (Shape, error) {
	if sides < 1 || sides > MaxSides || sides != math.Floor(sides) {
		return 0, fmt.Errorf("a die has 1 to %s sides, not %s", text.Grouped(int64(MaxSides)), text.Number(sides))
	}
	return Shape(sides), nil
}
