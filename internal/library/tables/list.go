package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"dicetui/internal/text"
)

// This file reads lists, which have no ranges.

// The power of "10 m^2" is no weight.
var entryWeight = text.Pattern(`^(.*(?:\pL{3}|\S ))\^ ?([\d.,/%]+)$`)

// list returns a table in which each record is equally likely, unless some end in a
// weight such as "^6". The die is that of its header, if it has one.
func list(records []record, die string) Table {
	t := Table{Line: records[0].line, Headers: []string{""}}
	reach, isKnown := reachOfDie(die)
	fits := isKnown && reach.Low > 1 && reach.High-reach.Low+1 == float64(len(records))
	rows, weights := make([]Row, len(records)), make([]weight, len(records))
	for i, r := range records {
		total := reach.Low + float64(i)
		rows[i], weights[i] = Row{Range{total, total}, r.cells, r.line}, weight{value: 1}
		if len(r.cells) > 1 {
			rows[i].Cells = []Cell{{Text: rows[i].Text()}}
		}
		if entry := &rows[i].Cells[0]; strings.Contains(entry.Text, "^") {
			weights[i] = t.cutWeight(entry, r.line)
		}
	}
	if shares := cutShares(rows); shares != nil {
		t.weigh(rows[len(rows)-len(shares):], shares)
	} else if fits {
		t.arrange(rows, die, nil)
	} else {
		t.weigh(rows, weights)
	}
	return t
}

var entryShare = text.Pattern(`^(\d[\d.]* ?%)[ :,;·–-]+([^%]+)$|^([^%]+?)[ :,;·–(-]+(\d[\d.]* ?%)\)?$`)

// cutShares takes their chances from entries such as "goblin (70%)", if all but a header
// have one and they add up.
func cutShares(rows []Row) (shares []weight) {
	var texts []string
	for i, row := range rows {
		var match []string
		if strings.Contains(row.Text(), "%") {
			match = entryShare().FindStringSubmatch(row.Text())
		}
		if match == nil && i > 0 {
			return nil
		}
		if match != nil {
			share, _ := parseWeight(match[1] + match[4])
			shares, texts = append(shares, share), append(texts, match[2]+match[3])
		}
	}
	if whole, _ := wholeOf(shares, true); whole != 100 || len(shares) < 2 {
		return nil
	}
	for i, entry := range texts {
		row := &rows[len(rows)-len(texts)+i]
		row.Cells = []Cell{{entry, row.Cells[0].Links}}
	}
	return shares
}

func (t *Table) cutWeight(entry *Cell, line int) weight {
	match := entryWeight().FindStringSubmatch(entry.Text)
	if match == nil {
		return weight{value: 1}
	}
	w, ok := parseWeight(match[2])
	if !ok || w.outOf == 100 {
		t.refuse(line, fmt.Errorf("^%s is not a weight such as ^3 or ^0.5", text.Shorten(match[2], 24)))
	}
	entry.Text = strings.TrimSpace(match[1])
	return w
}

var (
	usualHeader = text.Pattern(`(?i)^((first |last |full )?name|item|result|entry|entries|text|description|effect|roll)s?$`)
	// Alone, these are as likely to be the first entry.
	columnHeader = text.Pattern(`(?i)^(title|type|weight|cost|price|job|occupation|quirk|date|min|max|first|last|surname|monster|creature|encounter|event|treasure|loot|habitat|terrain|location|place|npc|race|class|gender|role|trait|rarity|value|kind|category|note|source|page)s?$`)
)

// isPreamble matches what programs and people put at the top of a file.
var isPreamble = text.Pattern("^(# |sep=)")

// headerOfList returns how many records are a title and a header, and no entries.
func headerOfList(records []record) int {
	start := slices.IndexFunc(records, func(r record) bool { return !isPreamble().MatchString(r.text(0)) })
	for i := min(len(records)-2, start+maxTitle); i >= start && start >= 0; i-- {
		// A title stands apart from the header, or is narrower.
		isApart := i == start+1 && records[i].line > records[i-1].line+1 && records[i+1].line == records[i].line+1
		isUnderTitle := i == start || isApart || records[i-1].width() < records[i].width() && records[start].width() == 1
		if isUnderTitle && isHeader(records[i], grid{records: records[i+1:]}) {
			return i + 1
		}
	}
	return max(start, 0)
}

const maxTitle = 2 // lines

// isHeader reports whether a record names what stands under it.
func isHeader(r record, below grid) bool {
	if first := r.text(0); r.width() == 1 || below.records[0].width() == 1 {
		reach, isDie := reachOfDie(dieIn(first))
		isDie = isDie && !slices.ContainsFunc(below.records, func(r record) bool { return dieIn(r.text(0)) != "" })
		namesDie := isDie && (WithoutDice(first) == "" || startsWithCapital(WithoutDice(first)) && reach.High-reach.Low+1 == float64(len(below.records)))
		isTitle := func(r record) bool { return strings.HasSuffix(r.text(0), ":") }
		return r.width() == 1 && (usualHeader().MatchString(first) || namesDie || isTitle(r) && !isTitle(below.records[0]))
	}
	named := 0
	for i, cell := range r.cells[:min(r.width(), MaxColumns)] {
		c, words := below.column(i), strings.TrimSuffix(cell.Text, ":")
		if usualHeader().MatchString(words) || words != "" && !isRange(words) && c.count > 1 && c.others == 0 {
			return true
		}
		if columnHeader().MatchString(words) {
			named++
		}
	}
	return named > 1
}

// standsOut reports whether only the first record has capitals, in each of its columns.
func standsOut(records []record) bool {
	first, below := records[0], records[1:]
	for i := range min(first.width(), MaxColumns) {
		if !startsWithCapital(first.text(i)) || slices.ContainsFunc(below, func(r record) bool { return startsWithCapital(r.text(i)) }) {
			return false
		}
	}
	return first.width() > 1 && len(below) > 1
}

func isDieAlone(cell string) bool { return isRollHeader(cell) && WithoutDice(cell) == "" }

func startsWithCapital(words string) bool { return strings.IndexFunc(words, unicode.IsUpper) == 0 }

// listIn returns the list in a file, whose entries are its lines or else its records.
func listIn(source string, entries []record) []Table {
	records := split(source, listSeparator(source))
	var header record
	preamble := headerOfList(records)
	isGuess := preamble == 0 && len(records) > 0 && standsOut(records)
	if isGuess {
		preamble = 1
	}
	if preamble > 0 {
		header = records[preamble-1]
		entries = slices.DeleteFunc(entries, func(r record) bool { return r.line < records[preamble].line })
		if header.width() > 1 && !isPreamble().MatchString(header.text(0)) {
			entries = records[preamble:]
		}
	}
	if len(entries) == 0 {
		return nil
	}
	table := list(entries, dieIn(header.text(0)))
	table.IsPlain, table.Line = true, cmp.Or(header.line, table.Line)
	if isGuess {
		table.warn(header.line, "this line is taken for a header; if it is an entry, put it further down")
	}
	if len(records) > 1 && records[0].width() > 1 && isDieAlone(records[0].text(0)) && isMistyped(records[1].text(0)) {
		table.refuse(records[1].line, fmt.Errorf("%q is not a range such as 7 or 1-5; a spreadsheet may have made a date of it", text.Shorten(records[1].text(0), 24)))
	}
	return []Table{table}
}
