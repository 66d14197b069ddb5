package solver

import (
	"math"
	"slices"

	"dicetui/internal/odds/chance"
)

// belief is the distribution of a name's answers, given what has been read of them.
type belief struct {
	chance.Values
	columns columns // the others are forgotten, and hold zeros
	splits  []split
}

// beliefID stands for a belief in a state. Equal beliefs have one ID, so that
// equal states merge.
type beliefID int32

// forgotten is the ID for a name that nothing will read again.
const forgotten beliefID = 0

func (beliefID) Hash(row []beliefID) uint64 { return chance.HashWhole(row) }

// split is the parts of a belief, one for each value of the columns that are read.
type split struct {
	read, kept columns
	parts      []part
}

type part struct {
	row    []value  // right in the columns that are read
	given  beliefID // about the columns that are kept
	chance float64
}

// beliefs holds all that have come up.
type beliefs struct {
	all          []*belief
	fingerprints map[uint64]beliefID
	values, rows chance.Values // these and cell are only reused memory
	cell         [1]value
}

func (b *beliefs) belief(id beliefID) *belief { return b.all[id-1] }

// alone returns a row of one value, which is good until the next call.
func (b *beliefs) alone(v value) []value {
	b.cell[0] = v
	return b.cell[:]
}

// believe returns the ID of the answers, given that they have some value.
func (s *Solver) believe(answers *chance.Values, kept columns) beliefID {
	const noise = 1e-13
	s.Spend(chance.RowCost * answers.Size())
	mass, fingerprint := answers.Mass(), uint64(kept)
	for row, p := range answers.All() {
		fingerprint += value{}.Hash(row) * uint64(math.Float32bits(float32(p/mass))|1)
	}
	if id := s.fingerprints[fingerprint]; id != forgotten {
		known := s.belief(id)
		equal := known.columns == kept && known.Width == answers.Width && known.Size() == answers.Size()
		for i := 0; equal && i < answers.Size(); i++ {
			place := i
			if !slices.Equal(known.Row(i), answers.Row(i)) {
				place = known.Find(answers.Row(i))
			}
			equal = place >= 0 && math.Abs(answers.Chances[i]/mass/known.Chances[place]-1) < noise
		}
		if equal {
			return id
		}
	}
	s.Spend(beliefCost + chance.CallCost*answers.Size()*answers.Width)
	s.Keep(beliefSize + answers.Size()*(answers.Width+1)*cellSize)
	s.all = append(s.all, &belief{Values: answers.Normalised(), columns: kept})
	put(&s.fingerprints, fingerprint, beliefID(len(s.all)))
	return beliefID(len(s.all))
}

// forget sums out the columns that are not wanted.
func (s *Solver) forget(id beliefID, wanted columns) beliefID {
	switch {
	case id == forgotten || wanted == 0:
		return forgotten
	case s.belief(id).columns&^wanted == 0:
		return id
	}
	return s.split(id, 0, wanted)[0].given
}

// split reads some columns of a belief, and forgets all but those that are kept.
func (s *Solver) split(id beliefID, read, kept columns) []part {
	whole := s.belief(id)
	kept &= whole.columns
	for _, known := range whole.splits {
		if known.read == read && known.kept == kept {
			return known.parts
		}
	}
	parts, next := s.group(whole, read)
	row := make([]value, whole.Width)
	for i := range parts {
		if kept == 0 {
			break
		}
		s.rows.Clear(whole.Width)
		for place := next[whole.Size()+i]; place >= 0; place = next[place] {
			if kept.pick(row, whole.Row(int(place))); whole.columns&^(read|kept) == 0 {
				s.rows.Append(s.Budget, row, whole.Chances[place])
			} else {
				s.rows.Add(s.Budget, row, whole.Chances[place])
			}
		}
		parts[i].given = s.believe(&s.rows, kept)
	}
	whole.splits = append(whole.splits, split{read, kept, parts})
	return parts
}

// group makes a part for each value of some columns, and links its rows in a list:
// next has the row after each row, or -1, and then the first row of each part.
func (s *Solver) group(whole *belief, read columns) (parts []part, next []int32) {
	next = make([]int32, whole.Size(), whole.Size()+min(whole.Size(), 32))
	parts = make([]part, 0, cap(next)-len(next))
	row := make([]value, whole.Width)
	s.values.Clear(whole.Width)
	for place, p := range slices.Backward(whole.Chances) {
		i := len(parts)
		if whole.columns&^read != 0 {
			i = s.values.Add(s.Budget, read.pick(row, whole.Row(place)), 0)
		}
		if i == len(parts) {
			s.Spend(chance.RowCost)
			parts, next = append(parts, part{row: whole.Row(place)}), append(next, -1)
		}
		parts[i].chance += p
		next[place], next[whole.Size()+i] = next[whole.Size()+i], int32(place)
	}
	return parts, next
}

// partition makes a part for each result of a function of the rows. Its row is that result.
func (s *Solver) partition(id beliefID, result func(row []value) (value, bool)) (parts []part) {
	whole, results := s.belief(id), chance.Values{Width: 1}
	var tables []chance.Values
	for row, p := range whole.All() {
		if found, succeeds := result(row); succeeds {
			place := results.Add(s.Budget, s.alone(found), p)
			if place == len(tables) {
				tables = append(tables, chance.Values{Width: whole.Width})
			}
			tables[place].Append(s.Budget, row, p)
		}
	}
	for place, p := range results.Chances {
		parts = append(parts, part{results.Row(place), id, p})
		if tables[place].Size() < whole.Size() {
			parts[place].given = s.believe(&tables[place], whole.columns)
		}
	}
	return parts
}
