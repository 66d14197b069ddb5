// Package best finds the dice to reroll for a goal, and the odds of a roll that is played so.
// All its figures are exact.
//
// One reroll of dice that have been rolled is found by asking package odds about each choice
// (choices.go). That works for any roll. A fresh roll, or more rerolls than one, would need that
// for every way that the dice can land. Instead each sorted hand is scored once (hands.go), and
// the play is worked out backwards through the hands that can be held (search.go). The odds
// then follow forwards (play.go).
package best

import (
	"context"
	"slices"
	"time"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/syntax"
)

// Advice is what comes of playing a roll by a rule.
type Advice struct {
	Goal           *Goal
	Value, Without float64   // the goal's mean or chance, and the same with no reroll
	Odds           odds.Odds // as the play leaves the roll

	Picks []int // of a roll that has been made, the places of the dice to reroll now

	// Of a fresh roll:
	Before *odds.Odds // with no reroll
	Uses   float64    // the chance of rerolling at all
}

// Question is a roll with a rule and a goal that suit it.
type Question struct {
	roll
	rule Rule
	goal *Goal
}

// roll is what is known of one before its dice are.
type roll struct {
	expr     syntax.Expr
	fresh    odds.Endings  // none if they are not exact
	terms    []odds.Term   // or nil, if the formulas do not cover them
	written  []writtenTerm // in order
	deadline time.Time
}

// studyTime is the most of a line's time that its fresh odds may take.
const studyTime = time.Second

func study(ctx context.Context, expr syntax.Expr) (roll, error) {
	r := roll{expr: expr, deadline: time.Now().Add(odds.LineTime)}
	identified, err := engine.Identify(expr, nil)
	if err != nil {
		return r, err
	}
	quickly, stop := context.WithTimeout(ctx, studyTime)
	defer stop()
	r.fresh, r.terms, err = odds.Study(quickly, identified)
	r.written = writtenTerms(identified)
	if err == nil && r.fresh.All == nil {
		return r, r.fresh.Cause
	}
	return r, ctx.Err()
}

// Ask checks a rule against a resolved roll. A goal that does not suit it gives a *GoalError.
func Ask(ctx context.Context, expr syntax.Expr, rule Rule) (*Question, error) {
	q, err := ask(ctx, expr, rule, false)
	if err == nil && rule.Times > 1 {
		_, err = q.hands(rule.Among)
	}
	return q, err
}

func ask(ctx context.Context, expr syntax.Expr, rule Rule, isFresh bool) (q *Question, err error) {
	q = &Question{rule: rule}
	if q.roll, err = study(ctx, expr); err == nil {
		q.goal, err = q.goalOf(ctx, rule.Goal, isFresh)
	}
	return q, err
}

// Rolled gives advice on a roll that was made with its terms identified.
func (q *Question) Rolled(ctx context.Context, rolled engine.Working) (Advice, error) {
	ctx, stop := context.WithDeadline(ctx, q.deadline)
	defer stop()
	dice := rolled.LineDice()
	if q.rule.Times <= 1 {
		if all := q.choicesOf(dice); !q.handsAreQuicker(dice, all.count) {
			return q.tryEach(ctx, all, rolled)
		}
	}
	p, err := q.bestPlay(ctx)
	if err != nil {
		return Advice{}, err
	}
	return p.fromRolled(ctx, dice)
}

// handsAreQuicker is true of large pools whose dice are of few kinds.
func (q *Question) handsAreQuicker(dice []engine.LineDie, choices float64) bool {
	const few, handsPerChoice = 500, 30
	if choices <= few || ranks(q.rule.Among) || lettersIn(q.rule.Among) != nil || slices.ContainsFunc(dice, func(die engine.LineDie) bool { return q.termOf(die.Drawn) == nil || q.isUnforeseen(die) }) {
		return false
	}
	h, err := q.hands(q.rule.Among)
	return err == nil && float64(h.size) < handsPerChoice*choices
}

// Fresh gives the odds of a roll that is yet to be made, and is then played as well as it can be.
func Fresh(ctx context.Context, expr syntax.Expr, rule Rule) (Advice, error) {
	q, err := ask(ctx, expr, rule, true)
	if err != nil {
		return Advice{}, err
	}
	ctx, stop := context.WithDeadline(ctx, q.deadline)
	defer stop()
	p, err := q.bestPlay(ctx)
	if err == nil {
		err = p.refuseIdlePicks(rule.typedPicks())
	}
	if err != nil {
		return Advice{}, err
	}
	return p.fromFresh(ctx)
}

// Fixed is Fresh for a reroll or a keep that always has the same picks. Its goal is the mean.
func Fixed(ctx context.Context, expr syntax.Expr, change syntax.Change) (Advice, error) {
	r, err := study(ctx, expr)
	if err != nil {
		return Advice{}, err
	}
	ctx, stop := context.WithDeadline(ctx, r.deadline)
	defer stop()
	p, err := r.fixedPlay(ctx, change)
	if err != nil {
		return Advice{}, err
	}
	return p.fromFresh(ctx)
}
