package syntax

// Best is what follows "reroll best". After "may reroll", it is what a game allows.
// Each of its parts may be left out. Once it is resolved, its amounts are numbers.
type Best struct {
	Span
	Most  Expr   // dice in each reroll
	Among []Pick // the dice that may be chosen
	Goal  *Goal
	Times Expr // how many rerolls are left

	AmongWritten string
	GoalAt       Span   // of the " for ...", which is empty where that would stand
	Of           string // once resolved, the name of the definition that it is written in, if any
}

// Formulas returns the amounts and conditions, some of which may be nil. b may be nil too.
func (b *Best) Formulas() (formulas []Expr) {
	if b == nil {
		return nil
	}
	for goal := b.Goal; goal != nil; goal = goal.Else {
		formulas = append(formulas, goal.Target, &If{Condition: goal.Condition})
	}
	return append(formulas, b.Most, b.Times)
}

// Goal is what a reroll is for. It has an Aim, a Comparison or Phrases.
type Goal struct {
	Span
	Aim        Aim
	Comparison Comparison
	Target     Expr
	Phrases    []Phrase
	IsNegated  bool // it is for the verdicts that no phrase matches

	// Only after "may reroll", and until it is resolved:
	Condition [][]Relation // like that of an If
	Else      *Goal
}

// Aim is the end of its range that a mean total should be near.
type Aim uint8

// The aims.
const (
	High Aim = iota + 1
	Low
)

// Phrase is some words to look for in a verdict.
type Phrase struct {
	Span
	Text     string
	IsQuoted bool // so "success" is only that word
}
