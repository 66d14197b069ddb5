package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"dicetui/internal/syntax"
)

// FewestToJudge is the number of dice below which nothing is said of their fairness.
const FewestToJudge = 10

// Die is how the dice of one shape fell.
type Die struct {
	Shape          syntax.Shape
	Count          int64
	Mean, Expected float64
	Faces          []Face // ascending; none for a die with a great many

	// The chances that as many fair dice have a mean this low or lower, and this
	// high or higher.
	AsLow, AsHigh float64

	// AsUneven is the chance that fair dice share out their faces as unevenly, by
	// the chi-squared test. It is known only from NeededForFaces dice on.
	AsUneven       float64
	NeededForFaces int64
}

// Face is how often one face came up.
type Face struct {
	Value    float64
	Count    int64
	Expected float64
}

// FacesAreJudged reports whether AsUneven is known.
func (d *Die) FacesAreJudged() bool { return len(d.Faces) > 1 && d.Count >= d.NeededForFaces }

// AsFar returns the chance of a mean as far from the expected one, on either side.
func (d *Die) AsFar() float64 { return min(2*min(d.AsLow, d.AsHigh), 1) }

// tests returns the chance that each test of the die gives.
func (d *Die) tests() []float64 {
	switch {
	case d.Count < FewestToJudge || d.Shape.Lowest() == d.Shape.Highest():
		return nil
	case d.FacesAreJudged():
		return []float64{d.AsFar(), d.AsUneven}
	}
	return []float64{d.AsFar()}
}

type dieTally struct {
	shape syntax.Shape
	count int64
	sum   float64
	faces map[float64]int64
}

func (t *dieTally) add(count int, sum float64, faces []float64) {
	t.count += int64(count)
	t.sum += sum
	if t.faces == nil && len(faces) > 0 {
		t.faces = map[float64]int64{}
	}
	for _, face := range faces {
		t.faces[face]++
	}
}

func (t *dieTally) analyse() Die {
	mean, variance := moments(t.shape)
	die := Die{Shape: t.shape, Count: t.count, Mean: t.sum / float64(t.count), Expected: mean}
	if t.canSumExactly() {
		die.AsLow, die.AsHigh = t.exactTails()
	} else {
		die.AsLow, die.AsHigh = t.normalTails(mean, variance)
	}
	if t.faces != nil {
		die.Faces = t.listFaces()
		die.judgeFaces()
	}
	return die
}

// moments returns the mean and variance of one fair die.
func moments(shape syntax.Shape) (mean, variance float64) {
	sides := float64(shape.Sides())
	if shape.IsNumbered() {
		return (sides + 1) / 2, (sides*sides - 1) / 12
	}
	for side := range shape.Sides() {
		mean += shape.Face(side)
	}
	mean /= sides
	for side := range shape.Sides() {
		distance := shape.Face(side) - mean
		variance += distance * distance / sides
	}
	return mean, variance
}

func hasWholeFaces(shape syntax.Shape) bool {
	for side := int64(0); side < shape.Sides() && !shape.IsNumbered(); side++ {
		if face := shape.Face(side); face != math.Floor(face) {
			return false
		}
	}
	return true
}

// canSumExactly holds for the small samples in which a bell curve would mislead.
func (t *dieTally) canSumExactly() bool {
	const mostSteps = 1e6
	count, width := float64(t.count), t.shape.Highest()-t.shape.Lowest()+1
	return count*count*width*float64(t.shape.Sides()) <= mostSteps && hasWholeFaces(t.shape)
}

func (t *dieTally) exactTails() (asLow, asHigh float64) {
	lowest, sides := t.shape.Lowest(), t.shape.Sides()
	chances := []float64{1} // of each sum, from the lowest possible
	for range t.count {
		next := make([]float64, len(chances)+int(t.shape.Highest()-lowest))
		for side := range sides {
			step := int(t.shape.Face(side) - lowest)
			for sum, chance := range chances {
				next[sum+step] += chance / float64(sides)
			}
		}
		chances = next
	}
	rolled := int(t.sum - lowest*float64(t.count))
	for sum, chance := range chances {
		if sum <= rolled {
			asLow += chance
		}
		if sum >= rolled {
			asHigh += chance
		}
	}
	return min(asLow, 1), min(asHigh, 1)
}

func (t *dieTally) normalTails(mean, variance float64) (asLow, asHigh float64) {
	if variance == 0 {
		return 1, 1
	}
	var halfStep float64 // a whole sum stands for all that round to it
	if hasWholeFaces(t.shape) {
		halfStep = 0.5
	}
	excess := t.sum - mean*float64(t.count)
	scale := math.Sqrt(2 * variance * float64(t.count))
	return math.Erfc(-(excess+halfStep)/scale) / 2, math.Erfc((excess-halfStep)/scale) / 2
}

// listFaces gives a face that is on several sides one entry.
func (t *dieTally) listFaces() (faces []Face) {
	for side := range t.shape.Sides() {
		value := t.shape.Face(side)
		if len(faces) == 0 || faces[len(faces)-1].Value != value {
			faces = append(faces, Face{Value: value, Count: t.faces[value]})
		}
		faces[len(faces)-1].Expected += float64(t.count) / float64(t.shape.Sides())
	}
	return faces
}

func (d *Die) judgeFaces() {
	const leastExpected = 5 // of each face, for the test to hold
	rarest, chiSquared := math.Inf(1), 0.0
	for _, face := range d.Faces {
		rarest = min(rarest, face.Expected)
		excess := float64(face.Count) - face.Expected
		chiSquared += excess * excess / face.Expected
	}
	d.NeededForFaces = int64(math.Round(leastExpected * float64(d.Count) / rarest))
	if d.FacesAreJudged() {
		d.AsUneven = mathext.GammaIncRegComp(float64(len(d.Faces)-1)/2, chiSquared/2)
	}
}
