package tables

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// A header's die may be foreign, as 2W6, and have more words round it: "d20 + level".
const (
	foreignDie = `[` + parser.ForeignDice + `](?:\d+|%)`
	headerDice = `\d*(?:d(?:\d+|%|f)|` + foreignDie + `)(?:[kd][hl]\d*|!+)?`
)

var (
	diePattern        = text.Pattern(`(?:^|[^\pL\d])(` + headerDice + `(?: ?[-+] ?(?:` + headerDice + `|\d+))*)(?:$|[^a-z\d])`)
	dieSpelling       = strings.NewReplacer("w", "d", "t", "d", "к", "d", "д", "d", " ", "", "f", "F")
	percentPattern    = text.Pattern(`^(?:(?:die |dice )?roll )?\(?%\)?(?: roll)?$`)
	rollHeaderPattern = text.Pattern(`^(?:|d|die|dice|(?:die |dice )?roll(?:s|ed| result| range)?):?$`)
)

// dieIn returns the notation of the die that a header names, if it names one.
func dieIn(header string) string {
	header = strings.ToLower(header)
	if percentPattern().MatchString(header) {
		return "d100"
	}
	if match := diePattern().FindStringSubmatch(header); match != nil {
		return notationOf(match[1])
	}
	return ""
}

var bareForeignDie = text.Pattern(`(?i)(^|[^\d(\[])` + foreignDie)

// dieFor is dieIn for a table. A "T2" over rows up to 100 is a tier, and no die.
func dieFor(header string, rows []Row) string {
	die := dieIn(header)
	if reach, isKnown := reachOfDie(die); isKnown && bareForeignDie().MatchString(header) && slices.ContainsFunc(rows, func(row Row) bool { return row.Low > reach.High }) {
		return ""
	}
	return die
}

func notationOf(written string) string {
	die := dieSpelling.Replace(written)
	if die == "d00" || die == "1d00" {
		return "d100"
	}
	return die
}

// fittingDie returns the first die in some texts that rolls from the first row to the last.
func fittingDie(texts []string, first, last Range) string {
	for _, words := range texts {
		for _, match := range diePattern().FindAllStringSubmatch(strings.ToLower(words), -1) {
			die := notationOf(match[1])
			reach, isKnown := reachOfDie(die)
			if isKnown && last.Contains(reach.High) && (first.Contains(reach.Low) || first.Low == 11 && reach.High == 66) {
				return die
			}
		}
	}
	return ""
}

// nearlyFittingDie returns the die of a list that may have lost or gained a few entries.
func nearlyFittingDie(words string, entries int) string {
	die, count := dieIn(words), float64(entries)
	if reach, isKnown := reachOfDie(die); isKnown && entries > 2 && max(count/reach.High, reach.High/count) <= 1.25 {
		return die
	}
	return ""
}

var dieInTitle = text.Pattern(`(?i)[(\[]?(?:\broll(?: an?| on)?:? |\x60?dice: ?)?\b` + headerDice + `(?: ?[-+] ?(?:` + headerDice + `|\d+))*(?:\b|$|[^\pL\d])[)\]\x60]?`)

// WithoutDice returns a title without its "(d6)" or "Roll 1d6:".
func WithoutDice(title string) string {
	if mayRoll(title) {
		title = strings.Join(strings.Fields(dieInTitle().ReplaceAllStringFunc(title, func(die string) string {
			if bareForeignDie().MatchString(die) { // such as "Area W4"
				return die
			}
			return " "
		})), " ")
	}
	return strings.Trim(title, " :,.-–—")
}

// isRollHeader reports whether a column under this header would be rolled on.
func isRollHeader(header string) bool {
	return rollHeaderPattern().MatchString(strings.ToLower(header)) || dieIn(header) != ""
}

// chooseDie takes the die that was written. Where that cannot reach a row, there is a
// gap, but one plain die is rather cut down to the rows, as if it were rolled again.
func (t *Table) chooseDie(written string, above []string) {
	first, last := t.Rows[0], t.Rows[len(t.Rows)-1]
	t.Die = spanningDie(first.Range, last.Range)
	if written == "" {
		if die := fittingDie(above, first.Range, last.Range); die == "" {
			t.chooseSum(first.Range, last.Range)
		} else if strings.TrimPrefix(die, "1") != t.Die {
			t.Die = die
		}
		return
	}
	line, err := parser.Parse(written)
	if err != nil {
		t.refuse(t.Line, fmt.Errorf("its die, %s, cannot be rolled", text.Shorten(written, 24)))
		return
	}
	reach, isKnown := reachOf(line.Rolls[0].Expr)
	if dice, isDice := line.Rolls[0].Expr.(*syntax.Dice); isKnown && isDice && dice.Count == 1 && reach.High > last.High && last.High >= reach.Low {
		reach = Range{min(first.Low, reach.Low), last.High}
		t.Die = spanningDie(Range{reach.Low, first.High}, last.Range)
		t.warn(t.Line, "%s can roll past %s, where the rows end, so %s is used", written, text.Number(last.High), t.Die)
	} else {
		t.Die = written
	}
	if isKnown {
		t.markGapsAtEnds(reach, nil)
	}
}

func (t *Table) markGapsAtEnds(reach Range, digits digitDice) {
	first, last := t.Rows[0], t.Rows[len(t.Rows)-1]
	if t.GapBelow = reach.Low < first.Low; t.GapBelow {
		t.warn(first.Line, "no row has %s", Range{reach.Low, digits.next(first.Low, -1)})
	}
	if t.GapAbove = reach.High > last.High; t.GapAbove {
		t.warn(last.Line, "no row has %s", Range{digits.next(last.High, 1), reach.High})
	}
}

// chooseSum takes two or three usual dice for rows that run as their totals do, when no
// die is named. Rows that only look like those of several dice are refused.
func (t *Table) chooseSum(first, last Range) {
	count, top := first.Low, last.High
	if math.IsInf(count, -1) {
		count = first.High
	}
	if math.IsInf(top, 1) {
		top = last.Low
	}
	isOpen, isUsual := count != first.Low || top != last.High, slices.Contains([]float64{4, 6, 8, 10, 12}, top/count)
	switch {
	case (count == 2 || count == 3) && isUsual && (!isOpen || top/count == 6):
		t.Die = fmt.Sprintf("%.0fd%.0f", count, top/count)
	case count < 2 || first.Low > 10:
	case isUsual, top/count == 20, count != first.Low, count <= 3 && isOpen:
		t.refuse(t.Line, fmt.Errorf("the rows from %v may be for one die or several; name the dice in the header, as in 2d6", count))
	}
}

// spanningDie returns one die that rolls from the first row to the last.
func spanningDie(first, last Range) string {
	low, high := first.Low, last.High
	if math.IsInf(low, -1) {
		low = min(1, first.High)
	}
	if math.IsInf(high, 1) {
		high = max(low, last.Low)
	}
	if low == 1 {
		return fmt.Sprintf("d%.0f", high)
	}
	return fmt.Sprintf("d%.0f%+.0f", high-low+1, low-1)
}

// reachOfDie is reachOf for notation.
func reachOfDie(notation string) (reach Range, isKnown bool) {
	line, err := parser.Parse(notation)
	if err != nil {
		return Range{}, false
	}
	return reachOf(line.Rolls[0].Expr)
}

// reachOf returns the least and the most of simple arithmetic on unmodified dice.
func reachOf(expr syntax.Expr) (reach Range, isKnown bool) {
	switch node := expr.(type) {
	case *syntax.Number:
		return Range{node.Value, node.Value}, true
	case *syntax.Dice:
		count := float64(node.Count)
		return Range{count * node.Shape.Lowest(), count * node.Shape.Highest()}, len(node.Modifiers) == 0
	case *syntax.Binary:
		left, leftIsKnown := reachOf(node.Left)
		right, rightIsKnown := reachOf(node.Right)
		switch node.Operator {
		case arithmetic.Add:
			return Range{left.Low + right.Low, left.High + right.High}, leftIsKnown && rightIsKnown
		case arithmetic.Multiply:
			return Range{left.Low * right.Low, left.High * right.High}, leftIsKnown && rightIsKnown && min(left.Low, right.Low) >= 0
		case arithmetic.Subtract:
			return Range{left.Low - right.High, left.High - right.Low}, leftIsKnown && rightIsKnown
		}
	}
	return Range{}, false
}

// digitDice is dice that are read as the digits of a number, such as a d66. It
// has the sides of each die, from the tens or hundreds down to the units.
type digitDice []int

var d66 = digitDice{6, 6}

// digitDiceOf returns the digit dice that rows are for, or nil. The rows must name only
// what such dice can show. Unless the header says d66, they must run from 11 or 111 to
// the highest roll, and unless it names that, be a d66 or d666 whose rows skip the rest.
func digitDiceOf(rows []Row, die string) digitDice {
	lowest, highest := text.Number(rows[0].Low), text.Number(rows[len(rows)-1].High)
	if sides := strings.TrimPrefix(strings.TrimPrefix(die, "1"), "d"); (sides == "66" || sides == "666") && len(lowest) == len(sides) && len(highest) == len(sides) {
		lowest, highest = strings.Repeat("1", len(sides)), sides
	}
	if (lowest != "11" && lowest != "111") || len(highest) != len(lowest) {
		return nil
	}
	var dice digitDice
	for _, digit := range highest {
		dice = append(dice, int(digit-'0'))
	}
	if slices.ContainsFunc(rows, func(row Row) bool { return !dice.canShow(row.Low) || !dice.canShow(row.High) }) {
		return nil
	}
	if strings.TrimPrefix(die, "1") == "d"+highest {
		return dice
	}
	for i, row := range rows[1:] {
		if strings.Trim(highest, "6") == "" && row.Low > rows[i].High+1 && row.Low == dice.next(rows[i].High, 1) {
			return dice
		}
	}
	return nil
}

func (d digitDice) canShow(number float64) bool {
	rest := int(number)
	for _, sides := range slices.Backward(d) {
		if digit := rest % 10; digit < 1 || digit > sides {
			return false
		}
		rest /= 10
	}
	return true
}

// next steps up or down to a number that the dice can show. For nil, that is any.
func (d digitDice) next(number, step float64) float64 {
	for number += step; !d.canShow(number); {
		number += step
	}
	return number
}

func (d digitDice) notation() string {
	terms := make([]string, len(d))
	for i, sides := range d {
		terms[i] = "d" + strconv.Itoa(sides)
		if zeros := len(d) - 1 - i; zeros > 0 {
			terms[i] += "*1" + strings.Repeat("0", zeros)
		}
	}
	return strings.Join(terms, "+")
}
