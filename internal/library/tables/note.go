package tables

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
	markdown "github.com/yuin/goldmark/parser"

	"dicetui/internal/text"
)

// note is a Markdown file that is being read.
type note struct {
	source   []byte
	lineEnds []int
	comments [][]int          // where each starts and ends
	links    markdown.Context // the definitions of [text][label] links

	headings [6]string // by level, down to the nearest that is in no comment
	nearest  string    // the last heading, in a comment or not
	isFirst  bool      // no list or table has come since that
	tables   []Table
}

var (
	frontMatter = text.Pattern(`(?s)\A---[ \t]*\n(?:.*?\n)??(?:---|\.\.\.)[ \t]*\n`)
	// People often forget to escape the pipe of [[Note|alias]] or `dice: d4|avg`.
	mayHoldPipe = text.Pattern("\\[\\[[^\\[\\]\n]*\\]\\]|`dice:[^`\n]*`")
	blockID     = text.Pattern(`\A[\s>|]*\^([\pL\d_-]+)[ \t|]*(?:\n|\z)`)
	escapePipes = strings.NewReplacer(`\|`, `\|`, `|`, `\|`)
	// Code is matched only so that a %% in it is passed over.
	codeOrComment = text.Pattern("(?s)``[^\n]*?``|`[^`\n]*`|%%.*?%%")
)

func newNote(source string) *note {
	if matter := frontMatter().FindString(source); matter != "" {
		source = strings.Repeat("\n", strings.Count(matter, "\n")) + source[len(matter):]
	}
	if strings.Contains(source, "[[") || strings.Contains(source, "`dice:") {
		source = mayHoldPipe().ReplaceAllStringFunc(source, escapePipes.Replace)
	}
	n := &note{source: []byte(source + "\n"), links: markdown.NewContext()}
	for offset, b := range n.source {
		if b == '\n' {
			n.lineEnds = append(n.lineEnds, offset)
		}
	}
	return n
}

// findComments looks for them outside the blocks of code.
func (n *note) findComments(document ast.Node) {
	if !bytes.Contains(n.source, []byte("%%")) {
		return
	}
	prose := bytes.Clone(n.source)
	_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) { // it returns no error
		for i := 0; node.Kind() == ast.KindFencedCodeBlock && i < node.Lines().Len(); i++ {
			clear(prose[node.Lines().At(i).Start:node.Lines().At(i).Stop])
		}
		return ast.WalkContinue, nil
	})
	n.comments = slices.DeleteFunc(codeOrComment().FindAllIndex(prose, -1), func(span []int) bool { return prose[span[0]] == '`' })
}

// lineAt returns the number of the line at an offset, and the rest of that line.
func (n *note) lineAt(offset int) (number int, rest []byte) {
	line, _ := slices.BinarySearch(n.lineEnds, offset)
	return line + 1, n.source[offset:n.lineEnds[line]]
}

func (n *note) isInComment(offset int) bool {
	i, _ := slices.BinarySearchFunc(n.comments, offset, func(span []int, offset int) int { return span[0] - offset })
	return i > 0 && offset < n.comments[i-1][1]
}

// maxHeading cuts a paragraph that a "---" under it has made into a heading.
const maxHeading = 200

func (n *note) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.Heading:
		n.nearest, n.isFirst = text.Shorten(n.cell(node).Text, maxHeading), true
		if !n.isInComment(node.Pos()) {
			clear(n.headings[node.Level:])
			n.headings[node.Level-1] = n.nearest
		}
	case *ast.List:
		if node.IsOrdered() {
			n.readList(node)
			n.isFirst = false
		}
	case *tableast.Table:
		n.readTable(node)
		n.isFirst = false
		return ast.WalkSkipChildren, nil
	}
	return ast.WalkContinue, nil
}

// add takes the tables of a block that lies from start to end.
func (n *note) add(found []Table, start, end int) {
	if n.isInComment(start) {
		return
	}
	for i, table := range found {
		if id := blockID().FindSubmatch(n.source[end:]); id != nil && i == 0 {
			table.ID = string(id[1])
		}
		table.Headings = n.openHeadings()
		n.tables = append(n.tables, table)
	}
}

func (n *note) openHeadings() []string {
	return slices.DeleteFunc(slices.Clone(n.headings[:]), func(heading string) bool { return heading == "" })
}

// paragraphAbove returns the end of the text just before a block, as it is written.
func (n *note) paragraphAbove(block ast.Node) string {
	const longest = 1000
	above := block.PreviousSibling()
	for above != nil && slices.Contains([]ast.NodeKind{ast.KindList, ast.KindListItem, ast.KindBlockquote}, above.Kind()) {
		above = above.LastChild() // the end of a list or a quote
	}
	if above == nil || above.Kind() != ast.KindParagraph && above.Kind() != ast.KindTextBlock {
		return ""
	}
	written := above.Lines().Value(n.source)
	return strings.TrimSpace(strings.ToValidUTF8(string(written[max(len(written)-longest, 0):]), ""))
}

func (n *note) readTable(table ast.Node) {
	var records []record
	start, end, isOpen := 0, 0, false
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		offset := max(row.Pos(), table.Pos())
		line, written := n.lineAt(offset)
		if blockID().Match(written) {
			break
		}
		switch bare := bytes.TrimSpace(written); {
		case isOpen && !bytes.HasPrefix(bare, []byte("|")) && bytes.IndexByte(bare, '|') == len(bare)-1: // the row was broken in two
			last := records[len(records)-1]
			last.cells[max(last.width()-1, 0)].extend(n.cellOf(string(bare[:len(bare)-1])))
			isOpen = false
		case !bytes.Contains(written, []byte("|")):
			continue // text that follows without an empty line
		default:
			records = append(records, record{line, n.cellsOf(row, string(written))})
			isOpen = bytes.HasPrefix(bare, []byte("|")) && !bytes.HasSuffix(bare, []byte("|"))
		}
		start, end = offset, offset+bytes.LastIndexByte(written, '|')
	}
	switch {
	case len(records) < 2:
	case len(records[0].cells) > 1:
		above := append(n.openHeadings(), n.paragraphAbove(table))
		slices.Reverse(above)
		n.add(pipeTables(records, above), start, end)
	case blockID().Match(n.source[end:]): // the id shows that something rolls on it
		if entries := slices.DeleteFunc(records[1:], func(r record) bool { return r.width() == 0 }); len(entries) > 0 {
			n.add([]Table{list(entries, "")}, start, end)
		}
	}
}

// cellsOf returns the cells of a row. Any that are past the header stay in the last, as
// the text that they were meant for: "a {grey|green} cloak".
func (n *note) cellsOf(row ast.Node, written string) []Cell {
	cells := make([]Cell, 0, row.ChildCount())
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, n.cell(cell))
	}
	if last := strings.LastIndexByte(written, '|'); blockID().MatchString(written[last:]) {
		written = written[:last]
	}
	written = strings.TrimRight(strings.TrimPrefix(strings.TrimSpace(written), "|"), "| \t")
	if strings.Count(written, "|") >= len(cells) {
		if all := strings.SplitN(strings.ReplaceAll(written, `\|`, "\x00"), "|", len(cells)); len(all) == len(cells) && strings.Contains(all[len(all)-1], "|") {
			last := &cells[len(cells)-1]
			*last = n.cellOf(strings.ReplaceAll(all[len(all)-1], "\x00", "|"))
			last.Text = strings.Trim(last.Text, "| ")
		}
	}
	return cells
}

// pipeTables finds the header of a pipe table, which may be under an empty one or a title.
func pipeTables(records []record, above []string) []Table {
	if len(records) > 2 && records[1].text(0) != "" && isRollHeader(records[1].text(0)) && dieIn(records[0].text(0)) == "" {
		records = records[1:]
	}
	g := grid{header: records[0], records: records[1:], above: above}
	if table, hasWeights := g.weighed(); hasWeights {
		table.IsPlain = isRollHeader(g.header.text(0))
		return []Table{table}
	}
	first := g.column(0)
	isPlain := isRollHeader(g.header.text(0)) && first.count > 0 && first.count >= first.others+first.dashes
	if g.header.width() == 0 && len(records) > 2 && couldBeHeader(records[1]) {
		g.header, g.records = records[1], records[2:]
		g.startsRolls = isPlain && !isChartHeader(g.header.text(0))
	}
	found := g.tables()
	for i := range found {
		found[i].IsPlain = isPlain && (i == 0 || found[i].IsPlain)
	}
	return found
}

// couldBeHeader tells a header from a row whose range is mistyped.
func couldBeHeader(r record) bool {
	first := r.text(0)
	return r.find(isRange) < 0 && !isDash(first) && !strings.ContainsAny(first, "0123456789") && (first == "#" || utf8.RuneCountInString(first) > 1)
}

const rollVerb = `\b(?:roll|throw|use)\b`

var (
	itemNumber = text.Pattern(`^[\s>]*(\d+)[.)]`)
	asksToRoll = text.Pattern(`(?i)` + rollVerb)
	// A die in prose, such as "deals 1d4 damage:", is not there for the list.
	leadsToRoll = text.Pattern(`(?i)^[^\pL\d]*` + headerDice + `\b|` + rollVerb + `[^.]*` + headerDice + `|\b` + headerDice + `( table)?\W*$|\([^()]*` + headerDice + `[^()]*\)\W*$`)
)

// readList takes a numbered list for a table if the line or heading above names its die.
func (n *note) readList(items *ast.List) {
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
		return
	}
	table := Table{Label: label, Headers: []string{""}}
	rows, end := n.itemRows(items)
	table.Line = rows[0].Line
	table.arrange(rows, die, nil)
	n.add([]Table{table}, items.Pos(), end)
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
		var words []string
		_ = ast.Walk(item, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
			for i := 0; entering && node.Type() == ast.TypeBlock && i < node.Lines().Len(); i++ {
				segment := node.Lines().At(i)
				if !blockID().Match(segment.Value(n.source)) {
					words, end = append(words, string(segment.Value(n.source))), segment.Stop
				}
			}
			return ast.WalkContinue, nil
		})
		rows = append(rows, Row{Range{number, number}, []Cell{n.cellOf(strings.Join(words, " "))}, line})
	}
	return rows, end
}

func (n *note) cell(block ast.Node) Cell { return n.cellOf(string(block.Lines().Value(n.source))) }

func (n *note) cellOf(written string) Cell {
	return plainCell(strings.ReplaceAll(written, `\|`, "|"), n.links)
}
