package syntax

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/text"
)

// The limits of one pool of dice.
const (
	MaxCount = 999
	MaxSides = 1<<53 - 1 // past this, a float64 skips whole numbers
	MaxFaces = 1000      // in a list
)

// Shape is a kind of die: the faces that it has, all equally likely. The zero
// Shape is no die.
type Shape struct {
	sides  int64
	listed *faceList // nil if the faces are 1 to sides
}

type faceList struct {
	notation string
	written  []float64
	faces    []float64 // ascending
}

// The Fate dice.
var (
	Fate       = listed("dF", -1, 0, 1)
	FateBlanks = listed("dF.1", -1, 0, 0, 0, 0, 1)
)

// Numbered returns the die whose faces are 1 to sides.
func Numbered(sides int64) Shape { return Shape{sides: sides} }

// Listed returns the die with those faces.
func Listed(faces ...float64) Shape {
	written := make([]string, len(faces))
	for i, face := range faces {
		written[i] = Digits(face)
	}
	return listed("d{"+strings.Join(written, ",")+"}", faces...)
}

func listed(notation string, faces ...float64) Shape {
	return Shape{int64(len(faces)), &faceList{notation, faces, slices.Sorted(slices.Values(faces))}}
}

// IsZero reports whether s is no die.
func (s Shape) IsZero() bool { return s.sides == 0 }

// IsNumbered reports whether the faces are 1 to the number of sides.
func (s Shape) IsNumbered() bool { return s.listed == nil }

// Sides returns the number of equally likely ways for the die to land.
func (s Shape) Sides() int64 { return s.sides }

// Face returns what a side shows. Sides are numbered from 0, lowest face first.
func (s Shape) Face(side int64) float64 {
	if s.IsNumbered() {
		return float64(side + 1)
	}
	return s.listed.faces[side]
}

// Place returns where a side stands among the faces as they were written, from 0.
func (s Shape) Place(side int64) int64 {
	if s.IsNumbered() {
		return side
	}
	return int64(slices.Index(s.listed.written, s.Face(side)))
}

// Lowest returns the lowest face.
func (s Shape) Lowest() float64 { return s.Face(0) }

// Highest returns the highest face.
func (s Shape) Highest() float64 { return s.Face(s.sides - 1) }

// Has reports whether the die can show a face.
func (s Shape) Has(face float64) bool {
	if s.IsNumbered() {
		return 1 <= face && face <= s.Highest() && face == math.Floor(face)
	}
	return slices.Contains(s.listed.faces, face)
}

func (s Shape) String() string {
	if s.IsNumbered() {
		return "d" + strconv.FormatInt(s.sides, 10)
	}
	return s.listed.notation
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
		return Shape{}, fmt.Errorf("a die has 1 to %s sides, not %s", text.Grouped(int64(MaxSides)), text.Number(sides))
	}
	return Numbered(int64(sides)), nil
}
