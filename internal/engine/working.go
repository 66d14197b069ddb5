package engine

import (
	"iter"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Working is how a roll came to its total: one step, such as [1d, 4, 6, 3]+2, or
// several with arrows between them. It holds every die that was drawn.
type Working []Piece

// Piece is a pool of dice, or some text between pools.
type Piece struct {
	Kind  Kind
	Text  string        // unless it is a Pool
	Shape syntax.Shape  // of a Pool
	Drawn *syntax.Drawn // of a Pool whose term was identified; the history does not keep it
	Dice  []Die         // a Pool may have none
}

// Kind is what a piece of a working stands for.
type Kind uint8

// The kinds of piece.
const (
	Words Kind = iota // numbers, operators and names
	Pool
	Sign  // "vs", a comparison, or the "=" before a step's total
	Arrow // leads from a step to the one that it chose
	Total // the roll's total, where that is all of the last step
	Round // stands between the rounds of a loop, unless it is inside another
	Cut   // stands for the rest of a working that is too long
)

// AppendText appends the working as plain text.
func (w Working) AppendText(b []byte) []byte {
	for _, piece := range w {
		if piece.Kind != Pool {
			b = append(b, piece.Text...)
			continue
		}
		b = append(b, '[')
		for i, die := range piece.Dice {
			if i > 0 {
				b = append(b, ", "...)
			}
			b = die.AppendText(b)
		}
		b = append(b, ']')
	}
	return b
}

func (w Working) String() string { return string(w.AppendText(make([]byte, 0, 128))) }

// AppendText appends what a die shows, with its marks.
func (d Die) AppendText(b []byte) []byte {
	const longestLabel = 40
	if d.Flags.Has(Picked|Turned) && d.Past != nil && len(d.Replaced) > 0 {
		b = append(text.AppendNumber(b, d.Replaced[0]), "→"...)
	}
	switch {
	case d.Past == nil || d.Side == 0:
		b = text.AppendNumber(b, d.Value)
	case d.Label == "":
		b = text.AppendNumber(b, arithmetic.RoundTotal(d.Value))
	default:
		b = append(b, text.Shorten(d.Label, longestLabel)...)
	}
	return d.Flags.AppendMarks(b)
}

// Dice returns every die with its shape, in the order that they are shown.
func (w Working) Dice() iter.Seq2[syntax.Shape, Die] {
	return func(yield func(syntax.Shape, Die) bool) {
		for _, piece := range w {
			for _, die := range piece.Dice {
				if !yield(piece.Shape, die) {
					return
				}
			}
		}
	}
}

// DiceCount returns how many dice there are.
func (w Working) DiceCount() (count int) {
	for _, piece := range w {
		count += len(piece.Dice)
	}
	return count
}

// PoolNames returns, for each piece, the name that its step gives it, as in
// "regular [7, 2], hunger [1]". Most have none.
func (w Working) PoolNames() []string {
	names, name := make([]string, len(w)), ""
	for i, piece := range w {
		if piece.Kind == Arrow || piece.Kind == Round {
			name = ""
		}
		if piece.Kind == Words {
			for _, match := range boundName().FindAllStringSubmatch(piece.Text, -1) {
				name = match[1]
			}
		}
		names[i] = name
	}
	return names
}

var boundName = text.Pattern(`(?:^|, |\()([\pL_][\pL\pM\pN_]*) `)

// FirstPool returns the place of the first Pool, or -1.
func (w Working) FirstPool() int {
	return slices.IndexFunc(w, func(piece Piece) bool { return piece.Kind == Pool })
}

// Natural returns the die that counts, if the first pool is whole, is of d20s and
// keeps one, and no loop rolls more of them.
func (w Working) Natural() (face float64, found bool) {
	first := w.FirstPool()
	if first < 0 || w[first].Shape != syntax.Numbered(20) || w.IsCut() && first == len(w)-2 {
		return 0, false
	}
	if round := slices.IndexFunc(w, func(piece Piece) bool { return piece.Kind == Round }); round >= 0 &&
		slices.ContainsFunc(w[round:], func(piece Piece) bool { return piece.Shape == w[first].Shape }) {
		return 0, false // each round has its own
	}
	kept := 0
	for _, die := range w[first].Dice {
		if !die.Flags.Has(Dropped) && (die.Past == nil || die.Side == 0) {
			face = die.Value
			kept++
		}
	}
	return face, kept == 1
}

// HasSteps reports whether the working leads from a test to what it chose.
func (w Working) HasSteps() bool {
	return slices.ContainsFunc(w, func(piece Piece) bool { return piece.Kind == Arrow })
}

// EndsInTotal reports whether an arrow leads to the total, so that "= total" would
// say it twice.
func (w Working) EndsInTotal() bool { return len(w) > 1 && w[len(w)-1].Kind == Total }

// IsCut reports whether this is only the start of a working.
func (w Working) IsCut() bool { return len(w) > 0 && w[len(w)-1].Kind == Cut }

// First returns the working, cut after so many dice if it has more.
func (w Working) First(dice int) Working {
	for i, piece := range w {
		if len(piece.Dice) > dice {
			piece.Dice = piece.Dice[:dice]
			return append(slices.Clone(w[:i]), piece, Piece{Kind: Cut, Text: "…"})
		}
		dice -= len(piece.Dice)
	}
	return w
}

// Concluded gives the last piece its kind, if it is a step that is only the total.
func (w Working) Concluded(total float64) Working {
	last := len(w) - 1
	if (last == 0 || last > 0 && w[last-1].Kind == Arrow) && w[last].Text == text.Number(total) {
		w[last].Kind = Total
	}
	return w
}
