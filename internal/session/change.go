package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file reads reroll and amend, which work a line out again with dice held.

// maxChanges keeps a line's replay short, which grows with each.
const maxChanges = 100

// Change is how a plan comes of an earlier line.
type Change struct {
	Of      *Played
	English string
	Breach  string // how its picks go against what the roll's game allows, if they do

	typed []string       // all the changes of the line so far
	plan  Plan           // the line with any amendments, and holding no dice
	picks []engine.Picks // for each roll
}

// Read works out what a reroll or an amend asks for. The line's own names keep their meanings,
// and those of an amend are today's. Its error is always a *parser.Error.
func (p *Played) Read(line string, today resolve.World) (Plan, error) {
	return p.read(line, append(slices.Clip(p.takes), take{meanings: newMeanings(today)}))
}

// read is for the last of some takes.
func (p *Played) read(line string, takes []take) (Plan, error) {
	line = text.Clean(line)
	parsed, err := parser.ParseChange(line)
	if fault, failed := errors.AsType[*parser.Error](err); failed {
		parser.OfferIdiom(fault)
		return Plan{}, err
	}
	fail := func(cause error) error { return faultAt(line, parsed.Span, cause) }
	if len(p.Rolls[0].Changes) >= maxChanges {
		return Plan{}, fail(fmt.Errorf("a line can be rerolled or amended %d times", maxChanges))
	}
	if parsed.Best != nil {
		return p.readBest(line, parsed, takes[len(takes)-1].meanings.world())
	}
	change := &Change{Of: p, typed: append(slices.Clip(p.Rolls[0].Changes), parsed.In(line)), plan: p.plan}
	var known *meanings
	picks := make([]engine.Pick, len(diceOfLine(p.Rolls)))
	if !parsed.IsAmend() {
		picks, err = p.picks(line, parsed)
	} else {
		takes = slices.Clone(takes)
		takes[len(takes)-1].Change, known = parsed.In(line), takes[len(takes)-1].meanings
		change.plan, err = p.replay.plan(takes[1:])
		err = placeInAmend(err, line, parsed)
	}
	if err != nil {
		return Plan{}, err
	}
	change.English, change.Breach = p.english(picks, parsed), p.breach(picks)
	for i := range p.Rolls {
		working := p.Rolls[i].Working
		change.picks, picks = append(change.picks, working.Pick(picks)), picks[working.DiceCount():]
	}
	plan, err := change.plan.holding(change.picks)
	if err != nil {
		return Plan{}, fail(err)
	}
	for i := range plan.Steps {
		plan.Steps[i].Span = parsed.Span
	}
	if parsed.IsAmend() && !plan.holdsDice() {
		return Plan{}, fail(errHoldsNone)
	}
	plan.Line, plan.Change, plan.meanings = line, change, known
	return plan, nil
}

var errHoldsNone = errors.New("this would keep none of the dice, so it is a new roll")

// plan reads the line with the arguments of every amend among some changes.
func (r *replay) plan(changes []take) (Plan, error) {
	parsed, err := parser.Parse(r.line)
	var ofAmends []resolve.World
	for _, change := range changes {
		if earlier, _ := parser.ParseChange(change.Change); err == nil && earlier.IsAmend() {
			parsed, err = parser.Amend(parsed, change.Change)
			if change.meanings != nil { // in format 3, they are the line's
				ofAmends = append(ofAmends, change.meanings.world())
			}
		}
	}
	if err != nil {
		return Plan{}, err
	}
	return planOf(parsed, r.meanings.world(), ofAmends...)
}

// placeInAmend moves a fault from the amended line, which ends in the latest amend,
// to that amend as it was typed.
func placeInAmend(err error, line string, amend syntax.Change) error {
	if fault, placed := errors.AsType[*parser.Error](err); placed {
		shift := amend.End - len(fault.Line)
		fault.Line, fault.Span = line, syntax.Span{Start: fault.Start + shift, End: fault.End + shift}
		if fault.Start < amend.Start {
			fault.Span, fault.Fixes, fault.IsCertain = amend.Span, nil, false
		}
		for i, fix := range fault.Fixes {
			fault.Fixes[i].Line = line[:amend.Start] + fix.Line[amend.Start-shift:] + line[amend.End:]
			fault.Fixes[i].Span = syntax.Span{Start: fix.Start + shift, End: fix.End + shift}
		}
	}
	return err
}

// holdsDice tries the plan with dice of its own, since only rolling tells which of
// its terms are reached. One that fails is left to say why when it is played.
func (p *Plan) holdsDice() bool {
	rolls, err := p.Roll(&engine.Roller{Source: engine.Random{Rand: random.Seed(0).Dice()}})
	return err != nil || slices.ContainsFunc(diceOfLine(rolls), func(die engine.LineDie) bool { return die.Flags.Has(engine.Held) })
}

// Replaces reports whether the change is of a line that has just been played.
func (c *Change) Replaces(line *LineResult) bool {
	return len(line.Rolls) > 0 && c.Of.key == line.Key && strings.TrimSpace(c.Of.Line) == strings.TrimSpace(line.First())
}

// mark notes on the rolls that came of the change what became of their dice.
func (c *Change) mark(rolls []history.Roll) {
	for i := range rolls {
		rolls[i].Changes = c.typed
		if i < len(c.picks) {
			c.picks[i].Mark(rolls[i].Working)
		}
	}
}

// holding returns the plan with a step for each roll, which holds the dice that
// its picks leave, if there are any.
func (p Plan) holding(picks []engine.Picks) (_ Plan, err error) {
	steps := p.Steps
	p.Steps = nil
	starts := make([]int, len(steps))
	for i, step := range steps {
		starts[i] = len(p.Steps)
		for repeat := range step.Times {
			var held []*syntax.Drawn
			if len(p.Steps) < len(picks) {
				held = picks[len(p.Steps)].Held()
			}
			once := step
			once.Times, once.Repeats = 1, len(p.Steps)-starts[i-step.Repeats]
			if repeat > 0 && step.Effect != nil {
				once.Effect = &resolve.Effect{Posting: step.Effect.Posting}
			}
			if once.Expr, err = engine.Identify(step.Expr, held); err != nil {
				return Plan{}, err
			}
			p.Steps = append(p.Steps, once)
		}
	}
	return p, nil
}

func (p *Played) english(picks []engine.Pick, parsed syntax.Change) string {
	switch held := "hold the dice of " + strings.TrimSpace(p.Line); {
	case parsed.Arguments != nil:
		return held + ", and work it out with the new arguments"
	case parsed.Advantages != nil && parsed.Advantages[0].Keep == syntax.KeepHighest:
		return held + ", and give its d20 advantage"
	case parsed.Advantages != nil:
		return held + ", and give its d20 disadvantage"
	}
	counts := map[engine.Flags]int{}
	for _, pick := range picks {
		counts[pick.How]++
	}
	var parts []string
	for i, how := range []engine.Flags{engine.Picked, engine.Turned, 0} {
		if count := counts[how]; count > 0 {
			parts = append(parts, fmt.Sprintf([...]string{"roll %s again", "turn %s", "hold %s"}[i], text.Count(count, "die")))
		}
	}
	return strings.Join(parts, ", ") + ", of " + strings.TrimSpace(p.Line)
}
