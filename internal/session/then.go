package session

import (
	"context"
	"errors"
	"slices"
	"strings"

	"dicetui/internal/best"
	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file is for a reroll that follows the rolls on their line, as in "8d6; reroll best 3".

var errNoDice = errors.New("nothing before the reroll has dice")

// readThen refuses what it can before any die is rolled.
func (p *Plan) readThen(then *syntax.Then, world resolve.World) (err error) {
	const lastTwoLetters = 26 * 27 // a longer pick is a word
	p.Then = then
	switch {
	case !slices.ContainsFunc(p.Steps, func(step Step) bool { return syntax.HasDice(step.Expr) }):
		return faultAt(p.Line, then.Span, errNoDice)
	case slices.ContainsFunc(p.Steps, func(step Step) bool { return step.Deal != nil }):
		return faultAt(p.Line, then.Span, errDealt)
	case then.Best != nil && !p.isOneRoll():
		return faultAt(p.Line, then.Span, errSeveralRolls)
	case then.Best != nil:
		p.best, err = resolve.Best(p.Line, then.Best, world)
		return err
	case then.Picks == nil:
		return &parser.Error{Span: syntax.Span{Start: then.End, End: then.End}, Line: p.Line, Message: "say which dice, as in <3, lowest or best", Unfinished: true}
	}
	for _, pick := range then.Picks {
		if pick.Letters != nil && pick.Letters.High >= lastTwoLetters {
			fault := &parser.Error{Span: pick.Span, Line: p.Line, Message: text.Shorten(pick.In(p.Line), 20) + " is no pick", Unfinished: pick.End == len(p.Line)}
			return offerPicks(fault, false, nil)
		}
	}
	return nil
}

// ThenInEnglish reads the reroll that follows the plan's rolls.
func (p *Plan) ThenInEnglish() string {
	if p.best != nil {
		return "make " + p.rule().String()
	}
	return p.Then.In(p.Line)
}

// playThen plays the rolls and then the reroll, as two lines.
func (s *Session) playThen(plan *Plan) (LineResult, error) {
	if plan.best != nil {
		if _, err := best.Ask(context.Background(), plan.Steps[0].Expr, plan.rule()); err != nil {
			return LineResult{}, plan.placeRefusal(err)
		}
	}
	first, err := s.Play(plan.Line[:plan.Then.RollsEnd])
	if err != nil {
		return LineResult{}, err
	}
	line, dice := plan.Then.In(plan.Line), diceOfLine(first.Rolls)
	first.Sequel = &Sequel{Whole: plan.Line, Typed: line}
	if plan.best == nil {
		line = rerollFor(line, dice)
	}
	if line == "" || dice == nil { // without dice, an earlier line would be the last
		first.Sequel.Advice = &Advice{IsFixed: true}
	} else {
		first.Sequel.LineResult, first.Sequel.Err = s.PlayOn(nil, line)
	}
	return first, nil
}

// Sequel is what came of the reroll at the end of a line. The rolls before it stand in any case.
type Sequel struct {
	LineResult
	Whole string // the line
	Typed string // the reroll in it
	Err   error
}

// rerollFor makes a rule fit the dice that came up, since it could not know them: it leaves out
// the picks that name none. It returns "" if the rule then does nothing.
func rerollFor(rule string, dice []engine.LineDie) string {
	parsed, _ := parser.ParseChange(rule) // it has been read already
	var fitting []string
	for _, pick := range parsed.Picks {
		if pick.Letters != nil || engine.Matching(dice, pick) != nil {
			fitting = append(fitting, pick.In(rule))
		}
	}
	switch {
	case parsed.Keeps && fitting == nil:
		return Reroll + " all"
	case fitting == nil, parsed.Keeps && !slices.Contains(engine.Named(dice, parsed.Picks), false):
		return ""
	case len(fitting) == len(parsed.Picks):
		return rule
	}
	return rule[:parsed.Picks[0].Start] + strings.Join(fitting, ", ")
}
