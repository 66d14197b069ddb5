// Package journal tells results in plain words, for a chat or for a log to keep. It
// leaves out what a roll was held against, which the table may not be meant to know.
package journal

import (
	"cmp"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// ForChat returns rolls as plain text, a line for each.
func ForChat(rolls []history.Roll) string {
	const longest = 50_000 // terminals refuse to copy much more
	var lines []string
	size := 0
	for i := range rolls {
		if size > longest {
			lines = append(lines, "and "+text.Count(len(rolls)-i, "more roll"))
			break
		}
		line := cmp.Or(rolls[i].Note(), subject(&rolls[i])+": "+outcome(&rolls[i]))
		lines, size = append(lines, line), size+len(line)
	}
	return strings.Join(lines, "\n")
}

// subject says what was rolled, as in "thorin axe, slashing" or "stealth (d20+4)".
func subject(roll *history.Roll) string {
	var described string
	if len(roll.Subtotals) < 2 { // or else the outcome has them
		described = strings.Join(roll.Descriptions, ", ")
	}
	if roll.Counter != nil && roll.Counter.Set {
		described = cmp.Or(described, text.InWords(roll.Counter.Name))
	}
	if roll.IsBookkeeping() {
		return strings.Join(append([]string{text.InWords(roll.Counter.Name)}, roll.Descriptions...), ", ")
	}
	if roll.Deck != nil {
		return strings.TrimSuffix(text.InWords(roll.Deck.Name)+", "+described, ", ")
	}
	switch names, dice := rolled(roll.Notation); {
	case names != "" && described != "" && !strings.EqualFold(names, described):
		return names + ", " + described
	case dice != "" && described != "":
		return described + " (" + dice + ")"
	default:
		return cmp.Or(names, dice, described, "roll")
	}
}

// rolled returns the dice of some notation if they are a plain sum, and else the
// names that it uses, without their arguments.
func rolled(notation string) (names, dice string) {
	line, err := parser.Parse(notation)
	if err != nil || len(line.Rolls) == 0 {
		return "", ""
	}
	expr := untested(line.Rolls[0].Expr)
	var found []string
	isSum, hasDice := true, false
	syntax.Walk(expr, func(node syntax.Expr) bool {
		switch node := node.(type) {
		case *syntax.Name:
			found = append(found, text.InWords(node.Text))
			isSum = isSum && node.String() == "@"+node.Text
			return false
		case *syntax.Dice:
			hasDice = true
		case *syntax.Number, *syntax.Group, *syntax.Parens, *syntax.Negation, *syntax.Binary, *syntax.Call, *syntax.Advantage:
		default:
			isSum = false
			return false
		}
		return true
	})
	if isSum && !syntax.Is[*syntax.Name](expr) && (hasDice || !syntax.Is[*syntax.Advantage](expr)) {
		return "", needless().ReplaceAllString(expr.String(), "$1")
	}
	return text.List(slices.Compact(found), "and"), ""
}

// needless matches the "@" of a name, and the count of a single die.
var needless = text.Pattern(`@|\b1(d)`)

// untested returns the roll that a check or cases look at.
func untested(expr syntax.Expr) syntax.Expr {
	switch expr := expr.(type) {
	case *syntax.Check:
		return untested(expr.Left)
	case *syntax.Cases:
		return untested(expr.Subject)
	case *syntax.If:
		return untested(expr.Condition[0][0].Left)
	}
	return expr
}

// outcome says how a roll came out, as in "hit with 19, 12 damage (rolled 14 on a d20, plus 5; …)".
func outcome(roll *history.Roll) string {
	if counter := roll.Counter; roll.IsBookkeeping() && counter.Was != nil {
		return "from " + text.Number(*counter.Was) + " to " + text.Number(counter.Now)
	}
	all := roll.Outcome()
	parts := told(all.Only(history.OfVerdict, history.OfCheck))
	switch total, tested := text.Number(roll.Total), testedTotal(roll); {
	case len(parts) == 0:
		parts = append(parts, total)
	case roll.WordsOnly:
	case tested != "": // the total is not what was tested
		if !strings.HasPrefix(roll.Verdict, tested) {
			parts[0] += " with " + tested
		}
		if roll.DealsDamage() && (roll.Total != 0 || roll.Verdict != "miss") {
			parts = append(parts, total+" damage")
		} else if roll.Total != 0 {
			parts = append(parts, "giving "+total)
		}
	case roll.Total != 0 || roll.Check != nil:
		parts = append(parts, "total "+total)
	}
	if subtotals := told(all.Only(history.OfSubtotal)); subtotals != nil {
		parts = append(parts, "with "+text.List(subtotals, "and"))
	}
	said := strings.Join(append(parts, spent(roll)...), ", ") + afterChanges(roll.Changes)
	_, formula := rolled(roll.Notation)
	isSpelledOut := formula != "" && roll.Expanded == "" && roll.Changes == nil && !roll.Working.HasSteps()
	if faces := faces(roll.Working, !isSpelledOut); faces != "" {
		said += " (rolled " + faces + ")"
	}
	return strings.Join(append([]string{said}, told(all.Without(history.OfVerdict, history.OfCheck, history.OfSubtotal))...), "; ")
}

// testedTotal returns what a roll came to before a test led on to its total, or else "".
func testedTotal(roll *history.Roll) string {
	test := slices.IndexFunc(roll.Working, func(piece engine.Piece) bool { return piece.Kind == engine.Sign && strings.Contains(piece.Text, "vs") })
	if test < 0 && roll.DealsDamage() {
		test = slices.IndexFunc(roll.Working, func(piece engine.Piece) bool {
			return piece.Kind == engine.Arrow || piece.Kind == engine.Sign && piece.Text != " = "
		})
	}
	if test < 0 || roll.Check != nil {
		return ""
	}
	switch last := roll.Working[max(test-1, 0)]; {
	case last.Kind == engine.Words && (test == 1 || test > 2 && (roll.Working[test-2].Text == " = " || roll.Working[test-2].Kind == engine.Arrow)):
		return last.Text
	case roll.Working[:test].DiceCount() == 1 && len(last.Dice) == 1: // a die alone has no total written
		return text.Number(last.Dice[0].Value)
	}
	return ""
}

func told(outcome history.Outcome) (words []string) {
	for _, part := range outcome {
		if part.Told != "" {
			words = append(words, part.Told)
		}
	}
	return words
}

// These arguments change a total without a trace in its working. Others are not told, since they may be the target.
var spending = text.Pattern(`(?i)\b(luck|burn) *: *([^,) ]+)`)

// spent says what was paid for a total that the dice do not add up to, as in "with luck 10".
func spent(roll *history.Roll) []string {
	given := spending().FindAllStringSubmatch(roll.Notation+" "+strings.Join(roll.Changes, " "), -1)
	if given == nil {
		return nil
	}
	last := given[len(given)-1] // an amend takes the place of what was given before
	return []string{"with " + strings.ToLower(last[1]) + " " + text.InWords(strings.TrimPrefix(last[2], "@"))}
}

// afterChanges does not say what was amended, which may be the target.
func afterChanges(changes []string) string {
	var kinds []string
	for _, change := range changes {
		kind := "a reroll"
		if strings.HasPrefix(strings.ToLower(change), "amend") {
			kind = "an amendment"
		}
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	if kinds == nil {
		return ""
	}
	return ", after " + text.List(kinds, "and")
}
