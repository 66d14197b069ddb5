package engine

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Result is a rolled expression. The history stores it by these names.
type Result struct {
	Total    float64  `json:"total"`
	Verdict  string   `json:"verdict,omitempty"` // filled in
	Label    string   `json:"-"`                 // the verdict as written; empty for several dice whose faces are results
	Check    *Check   `json:"check,omitempty"`   // if the roll ends in "vs"
	Warnings []string `json:"warnings,omitempty"`
	Columns  []Column `json:"columns,omitempty"`   // the verdict again, if it is a row of several texts
	FollowUp string   `json:"follow_up,omitempty"` // the line that rolls what its rows point to

	// Only RollInFull gives these.
	Working   Working    `json:"-"`
	Subtotals []Subtotal `json:"subtotals,omitempty"`
	Hand      *Hand      `json:"hand,omitempty"`       // if the roll is cards and nothing else
	WordsOnly bool       `json:"words_only,omitempty"` // the total adds nothing to the verdict
}

// Column is one text of a table's row.
type Column struct {
	Header string `json:"header"`
	Text   string `json:"text"`
}

// MostFollowUps keeps a follow-up short enough to be rolled.
const MostFollowUps = 20

// Headed returns the verdict with a header before each text that has one.
func (r *Result) Headed(gap string) string {
	if !slices.ContainsFunc(r.Columns, func(column Column) bool { return column.Header != "" }) {
		return r.Verdict
	}
	texts := make([]string, len(r.Columns))
	for i, column := range r.Columns {
		texts[i] = strings.TrimPrefix(strings.TrimSuffix(column.Header, ":")+": "+column.Text, ": ")
	}
	return strings.Join(texts, gap)
}

// Check is how a total did against its target.
type Check struct {
	Success bool    `json:"success"`
	Margin  float64 `json:"margin"` // the distance from the target
}

func (c Check) String() string {
	if c.Success {
		return "success by " + text.Number(c.Margin)
	}
	return "failure by " + text.Number(c.Margin)
}

func (r *Roller) result(root *node) Result {
	result := Result{Total: arithmetic.RoundTotal(root.value), Warnings: r.warnings}
	if root.verdict != nil {
		result.Verdict, result.Label, result.Columns = root.verdict.text, root.verdict.label, root.verdict.columns
	}
	result.FollowUp = strings.Join(r.followUp[:min(len(r.followUp), MostFollowUps)], "; ")
	if syntax.CheckOf(root.expr) != nil {
		result.Check = checkOf(root)
	}
	return result
}

func (r *Roller) fullResult(root *node) Result {
	result := r.result(root)
	working := r.writer.working(root)
	result.Working = r.pieces.Take(len(working))
	copy(result.Working, working)
	result.Subtotals, result.Hand = subtotalsOf(root), root.meaning().hand()
	result.WordsOnly = root.showsVerdict() && root.verdict.number != ownNumber && (result.Total == 0 || PicksWords(root.expr))
	return result
}

// PicksWords reports whether the dice of expr only pick a row, a face or a case.
// The total of a verdict that has no number of its own then says nothing more.
func PicksWords(expr syntax.Expr) bool {
	switch expr := expr.(type) {
	case *syntax.Name:
		return PicksWords(expr.Meaning)
	case *syntax.Parens:
		return PicksWords(expr.Inner)
	case *syntax.Let:
		return PicksWords(expr.Body)
	case *syntax.Cases:
		subject := expr.Subject
		if bound, isBound := subject.(*syntax.Bound); isBound && bound.Binding.Role == syntax.OfLet {
			subject = bound.Binding.Value
		}
		die, isDice := subject.(*syntax.Dice)
		return isDice && die.Count == 1 && len(die.Modifiers) == 0
	case *syntax.Repeat:
		return PicksWords(expr.Result)
	case *syntax.Draw:
		return PicksWords(expr.Deck)
	case *syntax.Table, *syntax.ResultDice:
		return true
	}
	return false
}

func checkOf(n *node) *Check {
	if _, isCheck := n.expr.(*syntax.Check); !isCheck {
		return checkOf(&n.parts[len(n.parts)-1])
	}
	total, target := compared(n.parts, true)
	margin := min(math.Abs(total-target), math.MaxFloat64)
	return &Check{n.parts[1].flags.Has(Success), arithmetic.RoundTotal(margin)}
}
