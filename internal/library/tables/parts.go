package tables

import (
	"math"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// Part is a piece of a row's text. Unless one of Dice, Name, Link and IsCode is set, it is only text.
type Part struct {
	Text string // as it is shown if nothing is rolled
	Dice string // notation, for "2d4" or "1d6 x 10"
	Name string // notation, for "@loot" or "@loot(d20+5)"
	Link *Link  // with Dice, that many rolls on it

	IsCode bool // it is a `dice: ...`, and so is surely meant to be rolled
}

// Link is what a link, or Obsidian's `dice: [[Note#^id]]`, points to.
type Link struct {
	Note   string // a name or a path, or empty for the same note
	Table  string // a block id or a heading, or empty
	Column string // a header, or empty
}

func linkTo(target string) Link {
	target = oneLine(target)
	if i := strings.IndexAny(target, "#^"); i >= 0 {
		return Link{Note: target[:i], Table: strings.TrimLeft(target[strings.LastIndexAny(target, "#^"):], "#^")}
	}
	return Link{Note: target}
}

// unescaped undoes the %20 of a link's destination.
func unescaped(destination string) string {
	if plain, err := url.PathUnescape(destination); err == nil {
		return oneLine(plain)
	}
	return destination
}

const (
	diceTerm   = `(?:\d*d(?:\d+|%)|\d+` + foreignDie + `)(?:[kd][hl]\d*)?` // without a count, "area W4" is a place
	numberTerm = `\d+(?:,\d{3})*(?:\.\d+)?`
	formula    = diceTerm + `(?: ?[-+−–x×*] ?(?:` + diceTerm + `|` + numberTerm + `))*`
	name       = `[\pL\pM\d_]+`
)

var (
	partPattern = text.Pattern(`(?i)https?://\S+|\d{4}-\d\d-\d\dt\d\d` +
		"|`dice[a-z+-]*: ?(?P<code>[^`]*)`" +
		`|\B(?P<name>@` + name + `(?:\.` + name + `)?(?:\([^()]*\))?)` +
		`|\b(?P<dice>` + formula + `)`)
	unit     = text.Pattern(`(?i)^(?:[cegps]p|[hx]p|ft|lbs?|k?m|kg)\b|^[^a-z\d_]|^$`)
	noteLink = text.Pattern(`^(` + formula + `|\d*) ?(?:\[\[([^|\]]*)[^\]]*\]\]|\[.*?\]\(<?(.*?)>?\))(?:\|(.*)|$)`)
)

// The groups of partPattern.
const (
	codeGroup = iota + 1
	nameGroup
	diceGroup
)

// maxRolled is how many dice terms, names and links of one row are looked at.
const maxRolled = 100

// Split finds what is rolled in each cell. An empty one has no parts.
func (r Row) Split() [][]Part {
	cells, left := make([][]Part, len(r.Cells)), maxRolled
	for i, cell := range r.Cells {
		if cell.Text != "" {
			cells[i] = splitText(cell.Text, left)
			left -= len(cells[i]) / 2
		}
	}
	return cells
}

func splitText(row string, most int) (parts []Part) {
	if most <= 0 || !mayRoll(row) {
		return []Part{{Text: row}}
	}
	done := 0
	for _, match := range partPattern().FindAllStringSubmatchIndex(row, most) {
		start, end := match[0], match[1]
		group := func(n int) string { return row[max(match[2*n], 0):max(match[2*n+1], 0)] }
		var found []Part
		switch {
		case start < done:
		case group(nameGroup) != "":
			found = []Part{{Text: group(nameGroup), Name: group(nameGroup)}}
		case group(diceGroup) != "" && unit().MatchString(row[end:]) && !describes(row[:start], group(diceGroup)):
			found = []Part{dicePart(group(diceGroup))}
		case group(codeGroup) != "":
			found = codeParts(group(codeGroup))
			end += echoLength(row[end:], found[0].Text)
		}
		if found == nil {
			continue
		}
		if isAverage(found[0].Dice, averageBefore().FindStringSubmatch(row[done:start])) && strings.HasPrefix(row[end:], ")") {
			start = done + strings.LastIndexByte(strings.TrimSuffix(row[done:start], " ("), ' ') + 1
			end += len(")")
		} else if match := averageAfter().FindStringSubmatch(row[end:]); isAverage(found[0].Dice, match) {
			end += len(match[0])
		}
		parts = append(append(parts, Part{Text: row[done:start]}), found...)
		done = end
	}
	return append(parts, Part{Text: row[done:]})
}

// describes reports whether a die only says what a thing is, as in "a boathook (d8, bulky)".
func describes(before, dice string) bool {
	return (dice[0] == 'd' || dice[0] == 'D') && strings.LastIndexByte(before, '(') > strings.LastIndexByte(before, ')')
}

// Unrolled returns the text of a row as it is shown if nothing is rolled.
func (r Row) Unrolled() string {
	if written := r.Text(); !strings.ContainsAny(written, "`(") {
		return written // only code and averages are shown otherwise than they are written
	}
	shown := Row{Cells: make([]Cell, len(r.Cells))}
	for i, parts := range r.Split() {
		for _, part := range parts {
			shown.Cells[i].Text += part.Text
		}
	}
	return shown.Text()
}

// mayRoll is a quick test that spares most rows the search.
func mayRoll(row string) bool {
	before := ' '
	for _, r := range row {
		if (r == '%' || '0' <= r && r <= '9') && strings.ContainsRune("d"+parser.ForeignDice, unicode.ToLower(before)) {
			return true
		}
		before = r
	}
	return strings.ContainsAny(row, "@`")
}

var formulaSpelling = strings.NewReplacer("x", "*", ",", "", " ", "")

func dicePart(written string) Part {
	notation := strings.ToLower(written)
	if strings.TrimPrefix(dieSpelling.Replace(notation), "1") == "d66" {
		return Part{Text: written, Dice: d66.notation()}
	}
	return Part{Text: written, Dice: formulaSpelling.Replace(notation)}
}

// MaxRepeats is the most times that `dice: 3[[Note]]` may roll its table.
const MaxRepeats = 20

// codeParts reads what follows "dice:" in the code of Obsidian's Dice Roller.
func codeParts(code string) (parts []Part) {
	match := noteLink().FindStringSubmatch(strings.TrimSpace(code))
	if match == nil {
		written, _, _ := strings.Cut(code, "|") // its options are about display
		part := dicePart(strings.TrimSpace(written))
		part.IsCode = true
		return []Part{part}
	}
	count, target := match[1], match[2]+unescaped(match[3])
	part := Part{Text: "[[" + target + "]]", Link: new(linkTo(target)), IsCode: true}
	part.Link.Column = match[4]
	if count == "" {
		return []Part{part}
	}
	if reach, isKnown := reachOfDie(dicePart(count).Dice); !isKnown || reach.High > MaxRepeats {
		return []Part{{Text: code, IsCode: true}}
	}
	times, err := strconv.Atoi(count)
	if err != nil {
		part.Text, part.Dice = count+part.Text, dicePart(count).Dice
	}
	for range times - 1 {
		parts = append(parts, part, Part{Text: ", "})
	}
	return append(parts, part)
}

// echoLength measures the "(2d6)" that converted rule books put after `dice: 2d6`.
func echoLength(rest, dice string) int {
	const longest = 40
	echo, _, isClosed := strings.Cut(rest[:min(len(rest), longest)], ")")
	if isClosed && strings.ReplaceAll(echo, " ", "") == "("+strings.ReplaceAll(dice, " ", "") {
		return len(echo) + len(")")
	}
	return 0
}

// A stat block gives an average with its dice, as "7 (2d6)" or "2d6 (7)". The roll replaces it.
var (
	averageBefore = text.Pattern(`(?:^| )([\d,]+) \($`)
	averageAfter  = text.Pattern(`^ ?\(([\d,.]+)\)`)
)

func isAverage(dice string, match []string) bool {
	if match == nil {
		return false
	}
	written, err := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
	reach, isKnown := reachOfDie(dice)
	return err == nil && isKnown && math.Abs(written-(reach.Low+reach.High)/2) < 1
}

var (
	// The groups are a "not", "re", "again", a count, its "times", and what follows.
	rollAgain    = text.Pattern(`(not |n['’]t |never )?\b(re-?)?roll( again)?(?: on this table)?(?: (twice|thrice|two|three|four|five|[2-9])(?: more)?( times)?\b)?(?: more| again)?( on (?:this|the same|the table(?: below)?)\b| \pL+|)`)
	timesInWords = strings.NewReplacer("twice", "2", "thrice", "3", "two", "2", "three", "3", "four", "4", "five", "5")
)

// Repeats returns how often a text asks to roll again, and whether that is on some other table.
func Repeats(row string) (times int, isElsewhere bool) {
	for _, match := range rollAgain().FindAllStringSubmatch(strings.ToLower(row), maxRolled) {
		isDenied, isReroll, isAgain, count, hasTimes, next := match[1] != "", match[2] != "", match[3] != "", match[4], match[5] != "", match[6]
		isElsewhere = next == " on" || next == " for" || next == " on the table below"
		switch {
		case isDenied:
		case hasTimes || strings.HasSuffix(count, "ice"):
			times, _ = strconv.Atoi(timesInWords.Replace(count))
			return times, isElsewhere
		case count == "" && (isAgain || isReroll && (next == "" && !strings.ContainsAny(row, "0123456789") || strings.HasPrefix(next, " on"))):
			return 1, isElsewhere
		}
	}
	return 0, false
}
