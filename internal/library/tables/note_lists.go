package tables

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"dicetui/internal/text"
)

// This file reads the lists in a note: those that name their die, and the plain ones.

const rollVerb = `\b(?:roll|throw|use)\b`

var (
	itemNumber = text.Pattern(`^[\s>]*(\d+)[.)]`)
	asksToRoll = text.Pattern(`(?i)` + rollVerb)
	// A die in prose, such as "deals 1d4 damage:", is not there for the list.
	leadsToRoll = text.Pattern(`(?i)^[^\pL\d]*` + headerDice + `\b|` + rollVerb + `[^.]*` + headerDice + `|\b` + headerDice + `( table)?\W*$|\([^()]*` + headerDice + `[^()]*\)\W*$`)
)

// readList takes a numbered list for a table if the line or heading above names its die.
func (n *note) readList(items *ast.List) (namesDie bool) {
	paragraph := n.paragraphAbove(items)
	line := paragraph[strings.LastIndexByte(paragraph, '\n')+1:]
	first, count := float64(items.Start), float64(items.ChildCount())
	fitting := func(words string) string {
		return fittingDie([]string{words}, Range{first, first}, Range{first + count - 1, first + count - 1})
	}
	// A list that has lost or gained an entry is still one, with a warning if need be.
	nearly := func(words string) string {
		if !leadsToRoll().MatchString(words) {
			return ""
		}
		return nearlyFittingDie(words, items.ChildCount())
	}
	var die, label string
	if leadsToRoll().MatchString(line) {
		die = cmp.Or(fitting(line), nearly(line))
	}
	if title := WithoutDice(plainCell(line, n.links).Text); die != "" && utf8.RuneCountInString(title) <= longestLabel && !asksToRoll().MatchString(line) {
		label = title
	}
	if die == "" && n.isFirst {
		die = cmp.Or(fitting(n.nearest), nearly(n.nearest))
	}
	if die == "" {
		return false
	}
	table := Table{Label: label, Headers: []string{""}}
	rows, end := n.itemRows(items)
	table.Line = rows[0].Line
	table.arrange(rows, die, nil)
	n.add([]Table{table}, items.Pos(), end)
	return true
}

const longestLabel = 40

// itemRows returns the items of a list, and where they end. An item has the number
// that it is written with, unless Markdown is left to count: "1. 1. 1."
func (n *note) itemRows(items *ast.List) (rows []Row, end int) {
	number := float64(items.Start - 1)
	for item := items.FirstChild(); item != nil; item = item.NextSibling() {
		line, written := n.lineAt(item.Pos())
		number++
		if match := itemNumber().FindSubmatch(written); match != nil && isRange(string(match[1])) {
			number = max(number, parseRanges(string(match[1]))[0].Low)
		}
		var words string
		words, end = n.textOf(item)
		rows = append(rows, Row{Range{number, number}, []Cell{n.cellOf(words)}, line})
	}
	return rows, end
}

// textOf returns all that is in a block but its id, and where that ends.
func (n *note) textOf(block ast.Node) (written string, end int) {
	var lines []string
	end = block.Pos()
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if entering && node.Type() == ast.TypeBlock {
			own, stop := n.ownLines(node)
			lines, end = append(lines, own...), cmp.Or(stop, end)
		}
		return ast.WalkContinue, nil
	})
	return strings.Join(lines, " "), end
}

// ownLines returns those of a block but its id, without its children's, and where they end, or 0.
func (n *note) ownLines(block ast.Node) (lines []string, end int) {
	for i := range block.Lines().Len() {
		if segment := block.Lines().At(i); !blockID().Match(segment.Value(n.source)) {
			lines, end = append(lines, string(segment.Value(n.source))), segment.Stop
		}
	}
	return lines, end
}

// What marks a task, and the id that Obsidian gives an item. A short number there is a weight.
var itemMarks = text.Pattern(`^\[.\]\s+|\s\^(?:[\d.]*\pL[\pL\d_-]*|\d{6,})\s*$`)

// readPlainList takes each item for a row. What is indented under one is only about it.
func (n *note) readPlainList(items *ast.List) {
	var entries []record
	for item := items.FirstChild(); item != nil; item = item.NextSibling() {
		var words []string
		if item.HasChildren() {
			words, _ = n.ownLines(item.FirstChild())
		}
		written := strings.TrimSpace(strings.Join(words, " "))
		if strings.ContainsAny(written, "[^") {
			written = itemMarks().ReplaceAllString(written+" ", "")
		}
		line, _ := n.lineAt(item.Pos())
		if entry := n.cellOf(written); entry.Text != "" && !n.isInComment(item.Pos()) {
			entries = append(entries, record{line, []Cell{entry}})
		}
	}
	if entries == nil {
		return
	}
	table := list(entries, "")
	if !items.IsOrdered() && slices.ContainsFunc(entries, startsWithSpan) && !slices.ContainsFunc(entries, isUnnumbered) {
		if ranged := underPreamble(numbered(entries)); len(ranged) == 1 {
			table = ranged[0]
		}
	}
	_, end := n.textOf(items.LastChild())
	n.addList(table, items.Pos(), end, n.only == items)
}

var leadingSpan = text.Pattern(`^\d+ ?\p{Pd} ?\d`)

func isUnnumbered(r record) bool { return !numberedLine().MatchString(r.text(0)) }

func startsWithSpan(r record) bool { return leadingSpan().MatchString(r.text(0)) }

// readRows takes a pipe table that has an id, and nothing that gives its rows chances, for a list.
func (n *note) readRows(g grid, start, end int) {
	if !blockID().Match(n.source[end:]) || slices.ContainsFunc(g.records, startsWithSpan) || g.header.find(isChanceHeader) >= 0 {
		return
	}
	table := Table{Line: g.header.line}
	if place := g.weightColumn(); place >= 0 {
		table.warn(g.header.line, "the rows are equally likely, whatever %q says; in a note, only a column of chances weighs them", g.header.text(place))
	}
	for _, header := range g.header.cells {
		table.Headers = append(table.Headers, header.Text)
	}
	var rows []Row
	for _, r := range g.records {
		if r.width() > 0 {
			rows = append(rows, Row{Cells: r.cells, Line: r.line})
		}
	}
	if rows != nil {
		table.weigh(rows, slices.Repeat([]weight{{value: 1}}, len(rows)))
		n.addList(table, start, end, false)
	}
}

// addList leaves out a list that nothing could call by name.
func (n *note) addList(table Table, start, end int, isAlone bool) {
	for _, list := range n.placed([]Table{table}, start, end) {
		list.IsList = true
		if list.IsAside = list.ID == "" && !isAlone; !list.IsAside || len(list.Headings) > 0 {
			n.Lists = append(n.Lists, list)
		}
	}
}

// onlyBlock returns all that a note has beside headings, rules and comments, if that is one block.
func (n *note) onlyBlock(document ast.Node) (only ast.Node) {
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		start := max(block.Pos(), 0)
		switch _, line := n.lineAt(start); {
		case block.Kind() == ast.KindHeading, block.Kind() == ast.KindThematicBreak, bytes.HasPrefix(line, []byte("<!--")), n.isInComment(start + 1):
		case only != nil:
			return nil
		default:
			only = block
		}
	}
	return only
}
