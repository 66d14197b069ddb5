package history

import (
	"cmp"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Outcome is how a roll came out, beside its total. Every view says it from these parts,
// and names only those that it moves or leaves out, so a new one shows everywhere.
type Outcome []Part

// Part is one thing to say, in each of the ways that it is said.
type Part struct {
	Of    Aspect
	Tone  Tone
	Text  string
	Brief string // where room is short
	Told  string // in a chat or the journal, which never give a target away; may be empty
}

// Aspect is what a part is about.
type Aspect uint8

// The aspects.
const (
	OfVerdict Aspect = iota
	OfCheck
	OfNatural
	OfCounter
	OfDeck
	OfSubtotal
)

// Tone is what kind of news a part is.
type Tone uint8

// The tones.
const (
	Neutral Tone = iota
	Good
	Bad
	Best
	Worst
	Changed // of what lasts
)

// Outcome lists all that applies.
func (r *Roll) Outcome() (parts Outcome) {
	if r.Verdict != "" {
		headed := r.Headed(syntax.ColumnGap)
		parts = append(parts, Part{OfVerdict, Neutral, headed, r.Verdict, headed})
	}
	if r.Check != nil && r.Check.Success {
		parts = append(parts, Part{OfCheck, Good, r.Check.String(), "pass", "success"})
	} else if r.Check != nil {
		parts = append(parts, Part{OfCheck, Bad, r.Check.String(), "fail", "failure"})
	}
	if face, isNatural := r.Working.Natural(); isNatural && face == 20 {
		parts = append(parts, Part{OfNatural, Best, "natural 20", "nat 20", ""})
	} else if isNatural && face == 1 {
		parts = append(parts, Part{OfNatural, Worst, "natural 1", "nat 1", ""})
	}
	if change := r.Counter.String(); change != "" {
		parts = append(parts, Part{OfCounter, Changed, change, r.Counter.Brief(), r.Counter.told()})
	}
	if r.Deck != nil {
		left := text.Grouped(r.Deck.Left) + " left"
		parts = append(parts, Part{OfDeck, Changed, left, left, ""})
	}
	for _, subtotal := range r.Subtotals {
		kind, total := cmp.Or(subtotal.Description, "other"), text.Number(subtotal.Total)
		parts = append(parts, Part{OfSubtotal, Neutral, kind + " " + total, kind + " " + total, total + " " + kind})
	}
	return parts
}

// Only returns the parts of some aspects.
func (o Outcome) Only(aspects ...Aspect) Outcome {
	return slices.DeleteFunc(slices.Clone(o), func(part Part) bool { return !slices.Contains(aspects, part.Of) })
}

// Without returns the parts of all other aspects.
func (o Outcome) Without(aspects ...Aspect) Outcome {
	return slices.DeleteFunc(slices.Clone(o), func(part Part) bool { return slices.Contains(aspects, part.Of) })
}

// InBrief returns the outcome in its fewest words.
func (o Outcome) InBrief() Outcome {
	o = slices.Clone(o)
	for i := range o {
		o[i].Text = o[i].Brief
	}
	return o
}

// Shortened cuts each part to a length.
func (o Outcome) Shortened(length int) Outcome {
	o = slices.Clone(o)
	for i := range o {
		o[i].Text, o[i].Brief = text.Shorten(o[i].Text, length), text.Shorten(o[i].Brief, length)
	}
	return o
}

// Ending is the outcome as the plain line has it, after a working that shows the dice.
// Scripts read it, so a row of a table has no headers there.
func (r *Roll) Ending() Outcome {
	ending := r.Outcome().Without(OfNatural, OfSubtotal)
	if r.Verdict != "" {
		ending[0].Text = r.Verdict
	}
	return ending
}

// AppendOutput appends the roll as a plain line: 4d6dl1+2: [1d, 4, 6, 3]+2 = 15.
func (r *Roll) AppendOutput(b []byte) []byte {
	b = r.Working.AppendText(append(append(b, r.Title()...), ": "...))
	if !r.Working.EndsInTotal() {
		b = text.AppendNumber(append(b, " = "...), r.Total)
	}
	for _, part := range r.Ending() {
		b = append(append(b, ", "...), part.Text...)
	}
	return b
}

// Output returns what AppendOutput appends.
func (r *Roll) Output() string { return string(r.AppendOutput(make([]byte, 0, 128))) }

// DealsDamage reports whether the total is the damage that follows from a d20: by the verdict of
// an attack, or because the test led on to dice, or to half of something, that nothing describes.
func (r *Roll) DealsDamage() bool {
	step := slices.IndexFunc(r.Working, func(piece engine.Piece) bool { return piece.Kind == engine.Arrow })
	if _, isD20 := r.Working.Natural(); !isD20 || step < 0 || r.Check != nil || r.WordsOnly && r.Total != 0 {
		return false
	}
	switch r.Verdict {
	case "hit", "critical hit", "miss":
		return true
	case "success", "failure":
		return isSave().MatchString(r.Expanded) || len(r.Descriptions) == 0 && r.Working[step:].DiceCount() > 0
	}
	return strings.HasSuffix(r.Verdict, " to hit")
}

var isSave = text.Pattern(` then floor\(.*/2\)`)
