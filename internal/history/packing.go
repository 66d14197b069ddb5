package history

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
)

// packer writes the values that records of dice are made of, in about a byte
// each. What it writes is part of the file's format.
type packer struct {
	data   []byte
	listed []syntax.Shape // those whose notation has been written
}

func (p *packer) unsigned(n uint64) { p.data = binary.AppendUvarint(p.data, n) }
func (p *packer) count(n int)       { p.unsigned(uint64(n)) }

func (p *packer) text(s string) {
	p.count(len(s))
	p.data = append(p.data, s...)
}

// number writes a whole number doubled, and any other as a 1 and its 64 bits.
func (p *packer) number(x float64) {
	if math.Abs(x) <= 1<<53 && x == math.Trunc(x) {
		p.data = binary.AppendVarint(p.data, 2*int64(x))
		return
	}
	p.data = binary.AppendVarint(p.data, 1)
	p.data = binary.LittleEndian.AppendUint64(p.data, math.Float64bits(x))
}

func (p *packer) numbers(list []float64) {
	p.count(len(list))
	for _, x := range list {
		p.number(x)
	}
}

// shape writes the sides of a numbered die. For any other it writes a negative
// place among those so far, and the first time its notation.
func (p *packer) shape(shape syntax.Shape) {
	if shape.IsNumbered() {
		p.number(float64(shape.Sides()))
		return
	}
	if place := slices.Index(p.listed, shape); place >= 0 {
		p.number(float64(-1 - place))
		return
	}
	p.number(float64(-1 - len(p.listed)))
	p.text(shape.String())
	p.listed = append(p.listed, shape)
}

var errUnpacking = errors.New("its dice cannot be read")

// unpacker reads what a packer wrote. After an error it gives zeros.
type unpacker struct {
	data   []byte
	err    error
	listed []syntax.Shape
	shapes shapeCache
}

func (u *unpacker) more() bool { return len(u.data) > 0 }

func (u *unpacker) fail() {
	u.data = nil
	u.err = errUnpacking
}

// take returns the next bytes, if there are that many.
func (u *unpacker) take(size int) ([]byte, bool) {
	if size < 0 || size > len(u.data) {
		u.fail()
		return nil, false
	}
	taken := u.data[:size]
	u.data = u.data[size:]
	return taken, true
}

func (u *unpacker) unsigned() uint64 {
	n, size := binary.Uvarint(u.data)
	if size <= 0 {
		u.fail()
		return 0
	}
	u.data = u.data[size:]
	return n
}

// count reads the number of items that follow, so damage cannot make it huge.
func (u *unpacker) count() int {
	n := u.unsigned()
	if n > uint64(len(u.data)) {
		u.fail()
		return 0
	}
	return int(n)
}

func (u *unpacker) text() string {
	text, _ := u.take(u.count())
	return string(text)
}

func (u *unpacker) number() float64 {
	doubled, size := binary.Varint(u.data)
	if size <= 0 {
		u.fail()
		return 0
	}
	u.data = u.data[size:]
	if doubled != 1 {
		return float64(doubled / 2)
	}
	bits, whole := u.take(8)
	if !whole {
		return 0
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(bits))
}

func (u *unpacker) appendNumbers(list []float64) []float64 {
	count := u.count()
	list = slices.Grow(list, count)
	for range count {
		list = append(list, u.number())
	}
	return list
}

func (u *unpacker) shape() syntax.Shape {
	code := int64(u.number())
	if code >= 0 {
		return syntax.Numbered(code)
	}
	place := -1 - code
	if place == int64(len(u.listed)) {
		if shape, err := u.shapes.parse(u.text()); err == nil {
			u.listed = append(u.listed, shape)
		}
	}
	if place >= int64(len(u.listed)) {
		u.fail()
		return syntax.Shape{}
	}
	return u.listed[place]
}

// shapeCache gives equal shapes for equal notation.
type shapeCache map[string]syntax.Shape

func (c shapeCache) parse(notation string) (syntax.Shape, error) {
	shape, known := c[notation]
	if known {
		return shape, nil
	}
	shape, err := parser.ParseShape(notation)
	if err != nil {
		return shape, err
	}
	c[notation] = shape
	return shape, nil
}
