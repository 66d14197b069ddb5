package session

import (
	"cmp"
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

// letteredDie is a die of a line.
type letteredDie struct {
	shape syntax.Shape
	pool  string // the folded name that it is bound to, if any
	engine.Die
}

func diceOfLine(rolls []history.Roll) (dice []letteredDie) {
	for i := range rolls {
		for piece, name := range rolls[i].Working.PoolNames() {
			pool := rolls[i].Working[piece]
			for _, die := range pool.Dice {
				dice = append(dice, letteredDie{pool.Shape, text.Fold(name), die})
			}
		}
	}
	return dice
}

// Pools returns the names that some of the dice, but not all, can be picked by.
func (p *Played) Pools() (names []string) {
	for _, die := range diceOfLine(p.Rolls) {
		if !slices.Contains(names, die.pool) {
			names = append(names, die.pool)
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
		for _, place := range matching(dice, pick) {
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

func matching(dice []letteredDie, pick syntax.Pick) (places []int) {
	const fate = 4*26 + 5 // the place whose letters are df
	if pick.Letters != nil && *pick.Letters == (syntax.Range{Low: fate, High: fate}) && len(dice) <= fate {
		pick = syntax.Pick{Kind: syntax.Fate}
	}
	for place, die := range dice {
		var matches bool
		switch {
		case pick.Letters != nil:
			matches = pick.Letters.Contains(float64(place)) && pick.Letters.High < float64(len(dice))
		case pick.Test != nil:
			matches = die.showsNumber() && pick.Test(die.Value)
		case pick.Ranked != 0:
			matches = die.showsNumber()
		case pick.Pool != "":
			matches = die.pool == text.Fold(pick.Pool)
		default:
			matches = pick.IsAll || die.shape.String() == pick.Kind.String()
		}
		if matches {
			places = append(places, place)
		}
	}
	if pick.Ranked == 0 {
		return places
	}
	direction := cmp.Compare(0, pick.Ranked)
	slices.SortStableFunc(places, func(a, b int) int { return direction * cmp.Compare(dice[a].Value, dice[b].Value) })
	return places[:min(len(places), -direction*pick.Ranked)]
}

func (d letteredDie) showsNumber() bool { return d.Past == nil || d.Label == "" }

// picks returns what is to become of each die. To turn one counts for more than to roll it.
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
	picks := make([]engine.Pick, len(dice))
	for _, pick := range parsed.Picks {
		places := matching(dice, pick)
		if len(places) == 0 {
			missed := fault(pick.Span, "%s picks no die of %s", text.Shorten(pick.In(line), 20), lettered(dice))
			missed.Unfinished = pick.End == len(line) && (pick.Letters == nil || strings.EqualFold(pick.In(line), "d"))
			return nil, offerPicks(missed, pick.Test != nil && len(parsed.Picks) > 1, dice)
		}
		for _, place := range places {
			switch earlier := &picks[place]; {
			case pick.Face == nil:
				earlier.How = cmp.Or(earlier.How, engine.Picked)
			case parsed.Keeps:
				return nil, fault(pick.Span, "keep leaves a die as it is; reroll can turn one")
			case !dice[place].shape.Has(*pick.Face):
				return nil, fault(pick.Span, "%s is a %s, which cannot show %s", syntax.Letter(place), dice[place].shape, text.Number(*pick.Face))
			case earlier.How == engine.Turned && earlier.Face != *pick.Face:
				return nil, fault(pick.Span, "%s is turned to %s already", syntax.Letter(place), text.Number(earlier.Face))
			default:
				*earlier = engine.Pick{How: engine.Turned, Face: *pick.Face}
			}
		}
	}
	if !parsed.Keeps {
		return picks, nil
	}
	for place, named := range picks {
		if picks[place] = (engine.Pick{}); named.How == 0 {
			picks[place].How = engine.Picked
		}
	}
	if !slices.Contains(picks, engine.Pick{How: engine.Picked}) {
		return nil, offerOneEach(fault(parsed.Span, "this keeps all of %s, so there is nothing to roll", lettered(dice)), parsed, dice)
	}
	return picks, nil
}

// lettered lists the first dice, as in a[9] b[3].
func lettered(dice []letteredDie) string {
	const most = 30
	var listed []string
	for place, die := range dice[:min(len(dice), most)] {
		listed = append(listed, syntax.Letter(place)+"["+die.face()+"]")
	}
	if len(dice) > most {
		listed = append(listed, "… "+syntax.Letter(len(dice)-1)+"["+dice[len(dice)-1].face()+"]")
	}
	return strings.Join(listed, " ")
}

func (d letteredDie) face() string {
	d.Flags = 0
	return string(d.AppendText(nil))
}
