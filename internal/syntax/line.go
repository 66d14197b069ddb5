package syntax

import (
	"slices"
	"strings"

	"dicetui/internal/ledger"
	"dicetui/internal/text"
)

// Line is one line of notation. Its span covers the rolls.
type Line struct {
	Span
	Text       string // what the spans refer to
	SaveAs     string // the name in "@name = ...", or empty
	Parameters []Parameter
	Amendments []NamedArgument // given after the fact: see parser.Amend
	Advantages []Advantage     // likewise
	AmendedAt  []int           // where the text of each amend starts
	Rolls      []Roll
	Resets     []Reset // a line with one may have no rolls
	Then       *Then   // or nil
}

// Parameter is one of the names in "@name(@a, @b = 2) = ...".
type Parameter struct {
	Span
	Name    string
	Default Expr // or nil
}

// Roll is one of the rolls on a line. Its span leaves out the repeat.
type Roll struct {
	Span
	Times          int
	Counter        *Assignment // or nil
	Deal           *Deal       // or nil
	Expr           Expr
	Bounds         *Bounds // or nil
	May            *Best   // the reroll that its game allows, or nil
	Descriptions   []string
	Words          []string // those that nothing marks as descriptions, so that more may have been meant
	Warnings       []string // about what is valid, but probably not what was meant
	Repeats        int      // if it starts another time through several rolls, how many those are
	AfterSemicolon bool     // it is not the first of its line or definition
	Unresolved     bool     // Expr has nodes that package resolve must complete or check
}

// Signature returns what stands before the "=" of a line that saves.
func (l Line) Signature() string { return "@" + l.SaveAs + l.ParameterList() }

// ParameterList returns the parameters in their parentheses, as they were
// written, or nothing if there are none.
func (l Line) ParameterList() string {
	if len(l.Parameters) == 0 {
		return ""
	}
	written := make([]string, len(l.Parameters))
	for i, parameter := range l.Parameters {
		written[i] = text.OneLine(parameter.In(l.Text))
	}
	return "(" + strings.Join(written, ", ") + ")"
}

// WithoutUnknowns writes "ac?" for "ac = -1", which is how a definition lets a target be left out.
func WithoutUnknowns(parameters string) string {
	return unknownTarget().ReplaceAllString(parameters, "$1?")
}

var unknownTarget = text.Pattern(`(?i)\b(` + TargetNames + `) *= *-1\b`)

// TargetNames are what parameters call that which a roll is held against, with "|" between them.
const TargetNames = "target|difficulty|opposition|ac|dc"

// Assignment is what a roll does to a counter with its total.
type Assignment struct {
	Span      // of the name
	Name      string
	Operation ledger.Operation
}

// Bounds is the "of 44" of a counter or a definition.
type Bounds struct {
	Span
	Low, High Expr
}

// Reset removes counters and refills decks.
type Reset struct {
	Span
	Name      string // "" for all
	IsShuffle bool
	After     int // so many rolls of the line
}

// Covers reports whether the reset is of a name, in any letter case. A shuffle is of one
// deck, and any other also of the names under its own.
func (r Reset) Covers(name string) bool {
	if r.IsShuffle {
		return text.Fold(name) == text.Fold(r.Name)
	}
	return r.Name == "" || strings.HasPrefix(text.Fold(name)+".", text.Fold(r.Name)+".")
}

// HasEffects reports whether the line changes a counter or a deck.
func (l Line) HasEffects() bool {
	return len(l.Resets) > 0 || slices.ContainsFunc(l.Rolls, func(roll Roll) bool { return roll.Counter != nil || roll.Deal != nil })
}

// Number returns the value of a line that is only a number.
func (l Line) Number() (value float64, isNumber bool) {
	if len(l.Rolls) != 1 || l.Rolls[0].Times != 1 || len(l.Parameters) > 0 {
		return 0, false
	}
	return Literal(l.Rolls[0].Expr)
}

// IsCounter reports whether the line is "@name := number", as "dicetui saved" prints a counter.
func (l Line) IsCounter() bool {
	_, isNumber := l.Number()
	return isNumber && l.Rolls[0].Counter != nil && l.Rolls[0].Counter.Operation == ledger.Set && len(l.Resets) == 0
}

// Deal marks a roll whose Draw takes its cards out of the deck for good.
type Deal struct {
	Span        // of the "deal 2 @deck"
	Cards   int // in a hand
	Deck    string
	Holders []string // who each get a hand
}
