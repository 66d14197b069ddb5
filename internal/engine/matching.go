package engine

import (
	"cmp"
	"fmt"
	"slices"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// LineDie is a die as a pick sees it.
type LineDie struct {
	Die
	Shape syntax.Shape
	Pool  string        // the folded name that it is bound to, if any
	Drawn *syntax.Drawn // of its term
}

// LineDice returns the dice in the order that they are lettered.
func (w Working) LineDice() (dice []LineDie) {
	for piece, name := range w.PoolNames() {
		for _, die := range w[piece].Dice {
			dice = append(dice, LineDie{die, w[piece].Shape, text.Fold(name), w[piece].Drawn})
		}
	}
	return dice
}

// Matching returns the places of the dice that a pick names.
func Matching(dice []LineDie, pick syntax.Pick) (places []int) {
	if pick.MayBeFate() && float64(len(dice)) <= pick.Letters.Low {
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
			matches = die.Pool == text.Fold(pick.Pool)
		default:
			matches = pick.IsAll || die.Shape.String() == pick.Kind.String()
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

func (d LineDie) showsNumber() bool { return d.Past == nil || d.Label == "" }

// Named reports which of the dice any of the picks names.
func Named(dice []LineDie, picks []syntax.Pick) []bool {
	isNamed := make([]bool, len(dice))
	for _, pick := range picks {
		for _, place := range Matching(dice, pick) {
			isNamed[place] = true
		}
	}
	return isNamed
}

// PicksOf returns what a reroll or a keep makes of each die. To turn one counts for more than to
// roll it. Its error is a *parser.Error without its line.
func PicksOf(dice []LineDie, change syntax.Change) ([]Pick, error) {
	picks := make([]Pick, len(dice))
	for _, pick := range change.Picks {
		fault := func(format string, args ...any) error {
			return &parser.Error{Span: pick.Span, Message: fmt.Sprintf(format, args...)}
		}
		for _, place := range Matching(dice, pick) {
			switch earlier := &picks[place]; {
			case pick.Face == nil:
				earlier.How = cmp.Or(earlier.How, Picked)
			case !dice[place].Shape.Has(*pick.Face):
				return nil, fault("%s is a %s, which cannot show %s", syntax.Letter(place), dice[place].Shape, text.Number(*pick.Face))
			case earlier.How == Turned && earlier.Face != *pick.Face:
				return nil, fault("%s is turned to %s already", syntax.Letter(place), text.Number(earlier.Face))
			default:
				*earlier = Pick{How: Turned, Face: *pick.Face}
			}
		}
	}
	for place := 0; change.Keeps && place < len(picks); place++ {
		picks[place].How ^= Picked
	}
	return picks, nil
}
