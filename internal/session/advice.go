package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/best"
	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
)

// This file asks package best about a line, and makes the reroll that it advises.

// RerollBest is the line that asks for the best picks.
const RerollBest = Reroll + " best"

// Advice is what comes of "reroll best", or of a fresh roll that a reroll follows.
type Advice struct {
	best.Advice
	IsFixed  bool   // the picks were given, so there is no goal to speak of
	Line     string // the reroll to make now, in letters; "" for none, and for a fresh roll
	Breach   string // how that goes against the roll's game, if it does
	FollowUp string // the line for the next reroll, if more are left
}

// Asks reports whether the odds of the plan are those of Advise, and not of its steps.
func (p *Plan) Asks() bool { return p.best != nil || p.Then != nil }

var errSeveralRolls = errors.New("this works on one roll, and the line has several")

func (p *Plan) isOneRoll() bool { return len(p.Steps) == 1 && p.Steps[0].Times == 1 }

// readBest is for a line that has been rolled. Its plan holds every die until it is advised.
func (p *Played) readBest(line string, parsed syntax.Change, today resolve.World) (plan Plan, err error) {
	if !p.plan.isOneRoll() {
		return Plan{}, faultAt(line, parsed.Span, errSeveralRolls).Hinting("pick the dice by their letters, or roll each on its own line")
	}
	dice := diceOfLine(p.Rolls)
	for _, pick := range parsed.Best.Among {
		if pick.Test == nil && engine.Matching(dice, pick) == nil {
			return Plan{}, offerPicks(missedPick(line, pick, dice), false, dice)
		}
	}
	plan = p.plan
	plan.Line, plan.Steps = line, slices.Clone(plan.Steps)
	plan.Steps[0].Span = parsed.Span
	plan.Change = &Change{Of: p, typed: append(slices.Clip(p.Rolls[0].Changes), parsed.In(line))}
	if plan.best, err = resolve.Best(line, parsed.Best, today); err == nil {
		plan.Change.English = plan.rule().String() + ", of " + strings.TrimSpace(p.Line)
	}
	return plan, err
}

func faultAt(line string, span syntax.Span, cause error) *parser.Error {
	return &parser.Error{Span: span, Line: line, Message: cause.Error(), Cause: cause}
}

func (p *Plan) rule() best.Rule {
	made := 0
	if p.Change != nil {
		made = p.Change.Of.rerollsMade()
	}
	return best.RuleOf(p.best, p.Steps[0].May, made)
}

// rerollsMade leaves out the changes that only turn dice.
func (p *Played) rerollsMade() (made int) {
	for _, change := range p.Rolls[0].Changes {
		parsed, _ := parser.ParseChange(change) // it has been made
		if slices.ContainsFunc(parsed.Picks, func(pick syntax.Pick) bool { return pick.Face == nil }) {
			made++
		}
	}
	return made
}

func (p *Played) breach(picks []engine.Pick) string {
	if !p.plan.isOneRoll() || p.plan.Steps[0].May == nil {
		return ""
	}
	return best.Breach(p.plan.Steps[0].May, p.rerollsMade(), diceOfLine(p.Rolls), picks)
}

// Advise works out a plan that Asks. It may take a few seconds. Its error is a *parser.Error,
// or that of the context.
func (p *Plan) Advise(ctx context.Context) (advice Advice, err error) {
	if p.Change != nil {
		advice, err = p.adviseRolled(ctx)
	} else {
		advice, err = p.adviseFresh(ctx)
	}
	if err != nil && ctx.Err() == nil {
		err = p.placeRefusal(err)
	}
	return advice, err
}

func (p *Plan) adviseRolled(ctx context.Context) (advice Advice, err error) {
	played, rule := p.Change.Of, p.rule()
	question, err := best.Ask(ctx, p.Steps[0].Expr, rule)
	if err != nil {
		return advice, err
	}
	if advice.Advice, err = question.Rolled(ctx, played.Rolls[0].Working); advice.Picks == nil {
		return advice, err
	}
	picks := make([]engine.Pick, played.Rolls[0].Working.DiceCount())
	for _, place := range advice.Picks {
		picks[place].How = engine.Picked
	}
	advice.Line, advice.Breach = Reroll+" "+lettersOf(advice.Picks), played.breach(picks)
	if again := strings.TrimSpace(p.Line[:p.best.GoalAt.End]); rule.Times > 2 {
		advice.FollowUp = fmt.Sprintf("%s, %d times", again, rule.Times-1)
	} else if rule.Times == 2 {
		advice.FollowUp = again + ", once"
	}
	return advice, err
}

var errFreshCounter = errors.New("the odds of a reroll cannot follow a counter or a deck; leave out the change")

func (p *Plan) adviseFresh(ctx context.Context) (advice Advice, err error) {
	switch {
	case !p.isOneRoll():
		return advice, errSeveralRolls
	case p.HasEffects():
		return advice, errFreshCounter
	case p.best == nil:
		advice.Advice, err = best.Fixed(ctx, p.Steps[0].Expr, p.Then.Change)
		advice.IsFixed = true
		return advice, err
	}
	advice.Advice, err = best.Fresh(ctx, p.Steps[0].Expr, p.rule())
	return advice, err
}

// placeRefusal gives an error of package best its place in the line, and its fixes.
func (p *Plan) placeRefusal(err error) error {
	fault := faultAt(p.Line, p.Steps[0].Span, err)
	if p.Then != nil {
		fault.Span = p.Then.Span
	}
	instead := `leave out the "times", to weigh this reroll alone`
	if p.best == nil {
		instead = "write a modifier such as ro<3, which has odds in any pool"
	} else if p.Then != nil {
		instead = "roll it first, and then ask for " + RerollBest
	}
	if placed, isPlaced := errors.AsType[*parser.Error](err); isPlaced {
		placed.Line = p.Line
		return placed
	}
	if _, isOfRoll := errors.AsType[*engine.Error](err); isOfRoll {
		return p.Blame(&p.Steps[0], err)
	}
	if goal, isOfGoal := errors.AsType[*best.GoalError](err); isOfGoal {
		return p.offerGoals(fault, goal)
	}
	switch large, isLarge := errors.AsType[*best.TooLargeError](err); {
	case isLarge && !large.OfHands:
		fault.Hint = "allow fewer dice, as in reroll best 3, or only some, as in reroll best of 1-2"
	case isLarge:
		fault.Hint = "use fewer dice, or " + instead
	case errors.Is(err, best.ErrNotFixed):
		fault.Hint = instead
	case errors.Is(err, best.ErrLetters), errors.Is(err, best.ErrLettersMove):
		fault.Hint = "pick by value, kind or name, as in <3, d6 or lowest"
	}
	return fault
}

// offerGoals has a fix for each goal that suits the roll.
func (p *Plan) offerGoals(fault *parser.Error, refusal *best.GoalError) *parser.Error {
	if p.best.Goal != nil {
		fault.Span = refusal.Phrase.Span
		fault.Unfinished = fault.End == len(fault.Line) && refusal.IsBegun()
	} else if refusal.Phrase != nil {
		fault.Message = "after may reroll, " + fault.Message
	}
	for _, goal := range refusal.Goals() {
		fault.Offer(p.best.GoalAt, " for "+goal, "")
	}
	return fault.Hinting("write %s, or aim at another verdict, high, low, or a total as in >= 10", fault.Fixes[0])
}

// playBest works the advice out before it takes the lock. Only its letters are stored, so that
// the line comes out the same in any later release.
func (s *Session) playBest(played *Played, line string) (result LineResult, err error) {
	plan, err := s.readChange(played, line)
	if err != nil {
		return result, err
	}
	advice, err := plan.Advise(context.Background())
	if err != nil {
		return result, err
	}
	if advice.Line != "" {
		result, err = s.PlayOn(plan.Change.Of, advice.Line)
	}
	result.Advice = &advice
	return result, err
}
