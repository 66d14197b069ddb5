package history

import (
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/syntax"
)

// maxListedSides is the largest die whose faces are stored one by one. No face of
// a larger one comes up often enough to judge.
const maxListedSides = 1000

// Drawn is what some dice of one shape showed before any modifier touched them.
type Drawn struct {
	Shape syntax.Shape
	Count int
	Sum   float64
	Faces []float64 // unless the die is very large
}

func (d *Drawn) add(face float64) {
	d.Count++
	d.Sum += face
	if d.Shape.Sides() <= maxListedSides {
		d.Faces = append(d.Faces, face)
	}
}

// FaceRecorder is a Source that notes what it gives. A roll's working would not
// do: it shows values, which modifiers change, and may show a die twice.
type FaceRecorder struct {
	engine.Source
	packer packer
	latest Drawn // not yet packed
}

// Draw draws from the Source.
func (r *FaceRecorder) Draw(shape syntax.Shape) (float64, error) {
	face, err := r.Source.Draw(shape)
	if err != nil {
		return 0, err
	}
	if shape != r.latest.Shape {
		r.packLatest()
		r.latest.Shape = shape
	}
	r.latest.add(face)
	return face, nil
}

// Deal notes nothing, since cards are not independent as dice are.
func (r *FaceRecorder) Deal(deck *engine.Deck) (float64, error) { return deck.DealFrom(r.Source) }

func (r *FaceRecorder) packLatest() {
	if r.latest.Count == 0 {
		return
	}
	r.packer.shape(r.latest.Shape)
	if r.latest.Shape.Sides() <= maxListedSides {
		r.packer.numbers(r.latest.Faces)
	} else {
		r.packer.count(r.latest.Count)
		r.packer.number(r.latest.Sum)
	}
	r.latest = Drawn{Faces: r.latest.Faces[:0]}
}

// Take returns the faces since the last Take, for Draft.Faces.
func (r *FaceRecorder) Take() []byte {
	r.packLatest()
	faces := r.packer.data
	r.packer = packer{}
	return faces
}

// FaceReader reads the faces of many rolls, and reuses its memory. Dice with the
// same notation get equal shapes.
type FaceReader struct {
	shapes shapeCache
	drawn  []Drawn
	faces  []float64
}

// NewFaceReader returns a reader for one goroutine.
func NewFaceReader() *FaceReader {
	return &FaceReader{shapes: shapeCache{}}
}

// Read returns the faces of a roll. They are good until the next Read.
func (r *FaceReader) Read(faces []byte) ([]Drawn, error) {
	r.drawn = r.drawn[:0]
	r.faces = slices.Grow(r.faces[:0], len(faces))
	u := unpacker{data: faces, shapes: r.shapes}
	for u.more() {
		drawn := Drawn{Shape: u.shape()}
		if drawn.Shape.Sides() <= maxListedSides {
			start := len(r.faces)
			r.faces = u.appendNumbers(r.faces)
			drawn.Faces = r.faces[start:]
			drawn.Count = len(drawn.Faces)
		} else {
			drawn.Count = int(u.unsigned())
			drawn.Sum = u.number()
		}
		for _, face := range drawn.Faces {
			drawn.Sum += face
		}
		if drawn.Shape.IsZero() || drawn.Count <= 0 {
			u.fail()
		}
		r.drawn = append(r.drawn, drawn)
	}
	return r.drawn, u.err
}
