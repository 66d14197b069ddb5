package best

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Rule is how a roll may be played.
type Rule struct {
	Most  int           // dice in each reroll
	Among []syntax.Pick // or nil, for any
	Goal  *syntax.Goal  // or nil, for the roll's own
	Times int           // how many rerolls are left

	amongWritten string
	isAmongTyped bool // and so may be the dice to the right of a "vs"
}

const anyNumber = 1 << 30

// RuleOf takes each part that is not typed from what the game allows, if it says. Both are
// resolved. So many rerolls have been made already.
func RuleOf(typed, allowed *syntax.Best, made int) Rule {
	allowed = cmp.Or(allowed, &syntax.Best{})
	among := allowed
	if typed.Among != nil {
		among = typed
	}
	return Rule{
		Most:  countOr(typed.Most, countOr(allowed.Most, anyNumber)),
		Times: countOr(typed.Times, max(countOr(allowed.Times, 1)-made, 1)),
		Goal:  cmp.Or(typed.Goal, allowed.Goal),
		Among: among.Among, amongWritten: among.AmongWritten, isAmongTyped: among == typed,
	}
}

func countOr(count syntax.Expr, otherwise int) int {
	if value, isGiven := syntax.Literal(count); isGiven {
		return int(value)
	}
	return otherwise
}

func (r Rule) typedPicks() []syntax.Pick {
	if r.isAmongTyped {
		return r.Among
	}
	return nil
}

// String reads the rule in English.
func (r Rule) String() string {
	var english strings.Builder
	english.WriteString("the best reroll")
	if r.Most != anyNumber {
		english.WriteString(" of up to " + text.Count(r.Most, "die"))
	}
	if r.Among != nil {
		english.WriteString(" among " + r.amongWritten)
	}
	if r.Goal != nil {
		english.WriteString(" for " + englishOf(r.Goal))
	}
	if r.Times != 1 {
		english.WriteString(", with " + text.Count(r.Times, "reroll") + " left")
	}
	return english.String()
}

// free reports which of some dice may be chosen, if the rule has those picks.
func (q *Question) free(dice []engine.LineDie, among []syntax.Pick) []bool {
	isFree := engine.Named(dice, among)
	for i, die := range dice {
		isFree[i] = (among == nil || isFree[i]) && !q.spares(die)
	}
	return isFree
}

func (q *Question) spares(die engine.LineDie) bool {
	return !q.rule.isAmongTyped && q.isOpposing(die.Drawn.ID)
}

// Breach says how some picks go against what a game allows, if they do. So many rerolls have
// been made already.
func Breach(allowed *syntax.Best, made int, dice []engine.LineDie, picks []engine.Pick) string {
	game, isNamed := "this roll", engine.Named(dice, allowed.Among)
	if allowed.Of != "" {
		game = "@" + allowed.Of
	}
	var others []string
	picked := 0
	for place, pick := range picks {
		if pick.How != engine.Picked {
			continue
		}
		if picked++; allowed.Among != nil && !isNamed[place] {
			others = append(others, syntax.Letter(place))
		}
	}
	switch most, times := countOr(allowed.Most, anyNumber), countOr(allowed.Times, 1); {
	case picked == 0:
	case others != nil:
		return fmt.Sprintf("%s rerolls only %s, not %s", game, allowed.AmongWritten, listOf(others, "or"))
	case picked > most:
		return fmt.Sprintf("%s rerolls up to %s, not %s", game, text.Count(most, "die"), text.Grouped(picked))
	case made >= times:
		return fmt.Sprintf("%s allows %s, and this would be number %d", game, text.Count(times, "reroll"), made+1)
	}
	return ""
}

// listOf names the first of some things.
func listOf(all []string, conjunction string) string {
	if len(all) > mostListed {
		all = append(slices.Clip(all[:mostListed-1]), text.Grouped(len(all)-mostListed+1)+" more")
	}
	return text.List(all, conjunction)
}
