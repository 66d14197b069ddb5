package chance

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Cell is what the rows of a Table are made of.
type Cell[C any] interface {
	comparable
	// Hash takes a whole row, since a generic call for each cell is not inlined.
	Hash(row []C) uint64
}

// Table is a joint distribution: rows of one width, each with its chance. It is a
// hash table of its own because a Go map cannot have slices for keys, and strings
// in their place took several times as long.
type Table[C Cell[C]] struct {
	Width   int
	Chances []float64
	cells   []C     // row after row, in the order that they were first added
	slots   []int32 // 1 more than the place of a row, or 0; built on demand
}

// Values is a joint distribution of values.
type Values = Table[Value]

// Sure returns the table that always gives one row.
func Sure[C Cell[C]](row []C) *Table[C] {
	return &Table[C]{Width: len(row), cells: row, Chances: []float64{1}}
}

// Size returns the number of rows.
func (t *Table[C]) Size() int { return len(t.Chances) }

// Row returns the row at a place.
func (t *Table[C]) Row(place int) []C { return t.cells[place*t.Width:][:t.Width:t.Width] }

// All yields each row, which must not be changed, and its chance.
func (t *Table[C]) All() iter.Seq2[[]C, float64] {
	return func(yield func([]C, float64) bool) {
		for place, chance := range t.Chances {
			if !yield(t.Row(place), chance) {
				return
			}
		}
	}
}

// Mass returns the sum of the chances.
func (t *Table[C]) Mass() float64 { return Sum(t.Chances) }

// Add adds to the chance of a row, and returns its place. It keeps a copy.
func (t *Table[C]) Add(b *Budget, row []C, chance float64) (place int) {
	b.Spend(RowCost + CellCost*t.Width)
	place, slot := t.find(row)
	if place >= 0 {
		t.Chances[place] += max(chance, Tiny)
		return place
	}
	t.Append(b, row, chance)
	if slot != nil {
		*slot = int32(t.Size())
	}
	return t.Size() - 1
}

// Append is for a row that is known to be new. Add must not follow it, once it has come before.
func (t *Table[C]) Append(b *Budget, row []C, chance float64) {
	b.Spend(newCellCost * (t.Width + 2))
	if size := t.Size(); size == cap(t.Chances) {
		t.Grow(b, max(size, min(3*size, 1000), 4))
	}
	t.cells = append(t.cells, row...)
	t.Chances = append(t.Chances, max(chance, Tiny))
}

// Grow makes room for more rows.
func (t *Table[C]) Grow(b *Budget, rows int) {
	if (t.Size()+rows)*(t.Width+1) > maxCells { // its chance and slot take as much as a cell
		b.GiveUp()
	}
	t.Chances = slices.Grow(t.Chances, rows)
	t.cells = slices.Grow(t.cells, (cap(t.Chances)-t.Size())*t.Width)
}

// Clear removes the rows, and keeps their memory for rows of that width.
func (t *Table[C]) Clear(width int) {
	t.Width, t.Chances, t.cells, t.slots = width, t.Chances[:0], t.cells[:0], t.slots[:0]
}

// Normalised returns a copy whose chances add up to 1.
func (t *Table[C]) Normalised() Table[C] {
	copied := Table[C]{Width: t.Width, cells: slices.Clone(t.cells), Chances: make([]float64, t.Size())}
	addWeighted(copied.Chances, t.Chances, 1/t.Mass())
	return copied
}

// Mix adds the rows of another table, with their chances times weight.
func (t *Table[C]) Mix(b *Budget, more *Table[C], weight float64) {
	for row, chance := range more.All() {
		t.Add(b, row, chance*weight)
	}
}

// Mapped returns the rows as change leaves a copy of each, unless it reports false.
func (t *Table[C]) Mapped(b *Budget, width int, change func(row []C) bool) *Table[C] {
	mapped := &Table[C]{Width: width}
	row := make([]C, t.Width)
	for before, chance := range t.All() {
		if copy(row, before); change(row) {
			mapped.Add(b, row[:width], chance)
		}
	}
	return mapped
}

// Pairs joins every row with every row of an independent table, unless join reports false.
func (t *Table[C]) Pairs(b *Budget, other *Table[C], join func(row, x, y []C) bool) *Table[C] {
	b.Foresee(t.Size() * other.Size() * RowCost)
	pairs := &Table[C]{Width: t.Width}
	pairs.Grow(b, min(t.Size()*other.Size(), 2*(t.Size()+other.Size())))
	row := make([]C, t.Width)
	for x, p := range t.All() {
		for y, q := range other.All() {
			if join(row, x, y) {
				pairs.Add(b, row, p*q)
			}
		}
	}
	return pairs
}

// Pruned leaves out rows whose chances add up to less than cutoff.
func (t *Table[C]) Pruned(b *Budget, cutoff float64) *Table[C] {
	likely := &Table[C]{Width: t.Width}
	likely.Grow(b, t.Size())
	for row, chance := range t.All() {
		if chance*float64(t.Size()) >= cutoff {
			likely.Append(b, row, chance)
		}
	}
	return likely
}

// Find returns the place of a row, or -1.
func (t *Table[C]) Find(row []C) int {
	place, _ := t.find(row)
	return place
}

// find also returns any slot in which to note the place of a new row.
func (t *Table[C]) find(row []C) (place int, slot *int32) {
	const quickerToScan = 6
	if t.Size() <= quickerToScan {
		for place := range t.Size() {
			if slices.Equal(t.Row(place), row) {
				return place, nil
			}
		}
		return -1, nil
	}
	if len(t.slots) < 2*t.Size() {
		t.slots = append(t.slots[:0], make([]int32, 4<<bits.Len(uint(t.Size())))...)
		for place := range t.Size() {
			*t.slotOf(t.Row(place)) = int32(place + 1)
		}
	}
	slot = t.slotOf(row)
	return int(*slot) - 1, slot
}

func (t *Table[C]) slotOf(row []C) *int32 {
	var cell C
	for at := cell.Hash(row); ; at++ {
		slot := &t.slots[at&uint64(len(t.slots)-1)]
		if *slot == 0 || slices.Equal(t.Row(int(*slot)-1), row) {
			return slot
		}
	}
}

// Hash is for tables.
func (Value) Hash(row []Value) (sum uint64) {
	for i := range row {
		sum = mixed(sum, math.Float64bits(row[i].Number)^uint64(row[i].Verdict)<<20^uint64(row[i].Hand))
	}
	return sum ^ sum>>32
}

// HashWhole is the Hash of cells that are whole numbers.
func HashWhole[C ~int32](row []C) (sum uint64) {
	for _, cell := range row {
		sum = mixed(sum, uint64(cell))
	}
	return sum ^ sum>>32
}

func mixed(sum, cell uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(sum^cell+1, goldenRatio)
	return high ^ low
}

// Column returns the distribution of one column.
func (b *Budget) Column(t *Values, column int) Dist {
	outcomes := b.NewOutcomes(t.Size())
	for row, chance := range t.All() {
		outcomes = append(outcomes, Outcome{row[column], chance})
	}
	return Collect(outcomes)
}

// Rows returns a table with a row for each outcome, which fill makes distinct.
func (b *Budget) Rows(d Dist, width int, fill func(row []Value, value Value)) *Values {
	t := &Values{Width: width}
	t.Grow(b, len(d))
	row := make([]Value, width)
	for _, outcome := range d {
		fill(row, outcome.Value)
		t.Append(b, row, outcome.P)
	}
	return t
}
