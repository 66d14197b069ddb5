package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file finds the dice that the picks of a reroll name.

func diceOfLine(rolls []history.Roll) (dice []engine.LineDie) {
	for i := range rolls {
		dice = append(dice, rolls[i].Working.LineDice()...)
	}
	return dice
}

// Pools returns the names that some of the dice, but not all, can be picked by.
func (p *Played) Pools() (names []string) {
	for _, die := range diceOfLine(p.Rolls) {
		if !slices.Contains(names, die.Pool) {
			names = append(names, die.Pool)
		}
	}
	if len(names) == 1 {
		return nil
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Picked reports which of the dice a line rolls again or turns, as far as it can be read.
func (p *Played) Picked(line string) []bool {
	parsed, _ := parser.ParseChange(line)
	picked, _ := p.named(parsed)
	if parsed.Keeps && slices.Contains(picked, true) {
		for place := range picked {
			picked[place] = !picked[place]
		}
	}
	return picked
}

// named reports which dice the picks name, and the face that each is turned to, or nil.
func (p *Played) named(parsed syntax.Change) (isNamed []bool, faces []*float64) {
	dice := diceOfLine(p.Rolls)
	isNamed, faces = make([]bool, len(dice)), make([]*float64, len(dice))
	for _, pick := range parsed.Picks {
		for _, place := range engine.Matching(dice, pick) {
			isNamed[place], faces[place] = true, cmp.Or(pick.Face, faces[place])
		}
	}
	return isNamed, faces
}

// Toggle returns a reroll or a keep that names one more die, or one fewer. All the picks are
// then written as letters.
func (p *Played) Toggle(line string, die int) string {
	parsed, _ := parser.ParseChange(line)
	isNamed, faces := p.named(parsed)
	if die >= len(isNamed) {
		return line
	}
	isNamed[die] = !isNamed[die]
	if line = Reroll + " "; parsed.Keeps {
		line = "keep "
	}
	for place := range isNamed {
		if isNamed[place] && faces[place] != nil {
			line += pickOf(place) + "=" + text.Number(*faces[place]) + " "
		} else if isNamed[place] {
			line += pickOf(place) + " "
		}
	}
	return line
}

// pickOf returns the pick of one die alone.
func pickOf(place int) string {
	if letters := syntax.Letter(place); letters != "all" {
		return letters
	}
	return "all-all" // the thousandth die
}

// Rerolled reports which rolls of its line a reroll picks from. It is nil for any other plan.
func (p *Plan) Rerolled() (rerolled []bool) {
	if p.Change == nil || IntentOf(p.Line) != ToReroll {
		return nil
	}
	picked := p.Change.Of.Picked(p.Line)
	for _, roll := range p.Change.Of.Rolls {
		count := roll.Working.DiceCount()
		rerolled, picked = append(rerolled, slices.Contains(picked[:count], true)), picked[count:]
	}
	return rerolled
}

// picks returns what is to become of each die.
func (p *Played) picks(line string, parsed syntax.Change) ([]engine.Pick, error) {
	dice := diceOfLine(p.Rolls)
	fault := func(span syntax.Span, format string, args ...any) *parser.Error {
		return &parser.Error{Span: span, Line: line, Message: fmt.Sprintf(format, args...)}
	}
	if len(parsed.Picks) == 0 {
		none := fault(syntax.Span{Start: parsed.End, End: parsed.End}, "pick from %s", lettered(dice))
		none.Unfinished = true
		return nil, none
	}
	if first := parsed.Picks[0]; first.IsAll && first.Face == nil && len(parsed.Picks) > 1 && parsed.Picks[1].Face == nil { // all 2s
		needless := fault(first.Span, "all is every die, whatever follows it")
		if !parser.OfferIdiom(needless) {
			needless.Correct(syntax.Span{Start: first.Start, End: parsed.Picks[1].Start}, "")
		}
		return nil, needless
	}
	for _, pick := range parsed.Picks {
		if engine.Matching(dice, pick) == nil {
			return nil, offerPicks(missedPick(line, pick, dice), pick.Test != nil && len(parsed.Picks) > 1, dice)
		}
	}
	picks, err := engine.PicksOf(dice, parsed)
	if refused, failed := errors.AsType[*parser.Error](err); failed {
		refused.Line = line
	} else if parsed.Keeps && !slices.Contains(picks, engine.Pick{How: engine.Picked}) {
		return nil, offerOneEach(fault(parsed.Span, "this keeps all of %s, so there is nothing to roll", lettered(dice)), parsed, dice)
	}
	return picks, err
}

func missedPick(line string, pick syntax.Pick, dice []engine.LineDie) *parser.Error {
	return &parser.Error{
		Span: pick.Span, Line: line, Message: fmt.Sprintf("%s picks no die of %s", text.Shorten(pick.In(line), 20), lettered(dice)),
		Unfinished: pick.End == len(line) && (pick.Letters == nil || strings.EqualFold(pick.In(line), "d") || parser.BeginsBest(line)),
	}
}

// lettered lists the first dice, as in a[9] b[3].
func lettered(dice []engine.LineDie) string {
	const most = 30
	var listed []string
	for place, die := range dice[:min(len(dice), most)] {
		listed = append(listed, syntax.Letter(place)+"["+faceOf(die)+"]")
	}
	if len(dice) > most {
		listed = append(listed, "… "+syntax.Letter(len(dice)-1)+"["+faceOf(dice[len(dice)-1])+"]")
	}
	return strings.Join(listed, " ")
}

func faceOf(d engine.LineDie) string {
	d.Flags = 0
	return string(d.AppendText(nil))
}
