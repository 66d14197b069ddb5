package session

import (
	"cmp"
	"errors"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file follows the fixes of a line's faults, for a prompt. Commands never do.

// Mended is a line with its certain fixes made.
type Mended struct {
	Line    string
	Plan    Plan
	Err     error        // the fault that is left in it, if any is
	Choices []parser.Fix // that may have been meant then, each mended in its turn
}

// Mend makes of a typed line what it is certain to mean. Read reads any line, and rolls nothing.
func Mend(typed string, read func(line string) (Plan, error)) Mended {
	m := mender{read: read, readsLeft: mostReads}
	mended := m.certainly(typed)
	if doubt := mended.Plan.doubtOfKeep(typed); doubt != nil {
		mended.Plan, mended.Err = Plan{}, doubt
	}
	switch {
	case mended.Err != nil:
		if mended.Choices = m.choices(mended.Err); mended.Choices == nil && mended.Line != typed {
			mended.Choices = []parser.Fix{{Line: mended.Line}} // to go on from
		}
	case mended.Line != typed && !mended.Plan.doesSomething(): // "str" is more likely d20+@str than 4
		_, mended.Err = read(typed)
		mended = Mended{Line: typed, Err: mended.Err, Choices: []parser.Fix{{Line: mended.Line}}}
	}
	return mended
}

// PlayMended is Play for what a line is certain to mean. A reroll or an amend is of the given
// line, or with nil of the last.
func (s *Session) PlayMended(played *Played, typed string) (LineResult, error) {
	play := func(line string) (LineResult, error) {
		if parser.IsChange(line) {
			return s.PlayOn(played, line)
		}
		return s.Play(line)
	}
	if !parser.IsChange(typed) { // which may be in doubt without a fault
		result, err := play(typed)
		if fault, failed := errors.AsType[*parser.Error](err); !failed || fault.Fixes == nil {
			return result, err
		}
	}
	mended := Mend(typed, func(line string) (Plan, error) {
		if parser.IsChange(line) {
			return s.readChange(played, line)
		}
		return s.Read(line)
	})
	if mended.Err != nil {
		return LineResult{}, mended.Err
	}
	return play(mended.Line)
}

// mostReads keeps a keystroke quick, and ends any circle of fixes.
const mostReads = 40

type mender struct {
	read      func(line string) (Plan, error)
	readsLeft int
}

func (m *mender) certainly(line string) Mended {
	m.readsLeft--
	plan, err := m.read(line)
	fault, failed := errors.AsType[*parser.Error](err)
	switch {
	case !failed || m.readsLeft <= 0:
	case fault.IsCertain:
		return m.certainly(fault.Fixes[0].Line)
	case errors.Is(fault, parser.ErrFollowsRoll):
		switch amend := m.certainly(fault.Fixes[0].Line); {
		case amend.Err != nil:
		case addedDice().MatchString(amend.Line) && syntax.Contains(amend.Plan.Steps[0].Expr, hasRolledCount): // a bonus is so many more dice
			count := addedDice().FindStringSubmatch(amend.Line)
			fault.Fixes[0] = parser.Fix{Line: count[1] + cmp.Or(count[2], "1"), Purpose: "to change the pool"}
		case amend.Plan.Change.isOnlyWay():
			return amend
		}
	}
	return Mended{Line: line, Plan: plan, Err: err}
}

// choices returns the lines that the fixes of a fault lead to. It leaves out those that fail,
// unless all do, and only further on.
func (m *mender) choices(err error) (choices []parser.Fix) {
	fault, failed := errors.AsType[*parser.Error](err)
	if !failed {
		return nil
	}
	var partly []parser.Fix
	for _, fix := range fault.Fixes {
		if m.readsLeft <= 0 {
			break
		}
		mended := m.certainly(fix.Line)
		found := m.choices(mended.Err)
		if later, failed := errors.AsType[*parser.Error](mended.Err); mended.Err == nil {
			found = []parser.Fix{{Line: mended.Line}}
		} else if failed && (later.Unfinished || later.Start >= fix.End) {
			partly = append(partly, parser.Fix{Line: mended.Line, Purpose: fix.Purpose})
		}
		for _, choice := range found {
			if choice.Purpose = cmp.Or(choice.Purpose, fix.Purpose); !slices.ContainsFunc(choices, func(other parser.Fix) bool { return other.Line == choice.Line }) {
				choices = append(choices, choice)
			}
		}
	}
	if choices == nil {
		return partly
	}
	return choices
}

func (p *Plan) doesSomething() bool {
	return p.Save.Name != "" || p.HasEffects() || slices.ContainsFunc(p.Steps, func(step Step) bool { return syntax.HasDice(step.Expr) })
}

var (
	namesAttack = text.Pattern(`(?i)attack|to hit`)
	addedDice   = text.Pattern(`(?i)^(amend bonus: -?) ?(\d*)d\d+$`)
)

func hasRolledCount(node syntax.Expr) bool {
	dice, isDice := node.(*syntax.Dice)
	return isDice && dice.CountFrom != nil || syntax.Is[*syntax.ResultDice](node)
}

// isOnlyWay reports whether a lone adv or +d4 can mean nothing but this amend. It follows a roll
// of this run, only one d20 could be meant, and dice follow neither an attack, whose damage they may
// be, nor a pool.
func (c *Change) isOnlyWay() bool {
	if !c.Of.Time.IsZero() {
		return false
	}
	if parsed, _ := parser.ParseChange(c.typed[len(c.typed)-1]); parsed.Advantages != nil {
		return !slices.ContainsFunc(diceOfLine(c.Of.Rolls[1:]), func(die engine.LineDie) bool { return die.Shape == syntax.Numbered(20) })
	}
	return len(c.Of.Rolls) == 1 && !namesAttack().MatchString(c.Of.Line) && !syntax.Contains(c.Of.plan.Steps[0].Expr, func(node syntax.Expr) bool {
		name, isName := node.(*syntax.Name)
		dice, isDice := node.(*syntax.Dice)
		return syntax.IsVersus(node) || isName && name.Text == "dnd.attack" || hasRolledCount(node) || isDice && dice.Modifiers.Find(syntax.Target) != nil
	})
}

// MayMean reports whether a line is notation, or its fault is one that Mend may get past.
func MayMean(line string) bool {
	_, err := parser.Parse(line)
	fault, failed := errors.AsType[*parser.Error](err)
	return !failed || fault.IsCertain || fault.Loose != nil || fault.Cause != nil
}
