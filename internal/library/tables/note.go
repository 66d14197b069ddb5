package tables

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
	markdown "github.com/yuin/goldmark/parser"

	"dicetui/internal/text"
)

// Note is what can be rolled in a Markdown file.
type Note struct {
	Tables []Table
	Lists  []Table // plain ones, which may be there for another purpose
}

// note is a Markdown file that is being read.
type note struct {
	source   []byte
	lineEnds []int
	comments [][]int          // where each starts and ends
	links    markdown.Context // the definitions of [text][label] links
	only     ast.Node         // see onlyBlock

	headings [6]string // by level, down to the nearest that is in no comment
	nearest  string    // the last heading, in a comment or not
	isFirst  bool      // no list or table has come since that
	Note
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
		if namesDie := node.IsOrdered() && n.readList(node); !namesDie && node.Parent().Kind() != ast.KindListItem {
			n.readPlainList(node)
		}
		n.isFirst = n.isFirst && !node.IsOrdered()
	case *tableast.Table:
		n.readTable(node)
		n.isFirst = false
		return ast.WalkSkipChildren, nil
	}
	return ast.WalkContinue, nil
}

func (n *note) add(found []Table, start, end int) {
	n.Tables = append(n.Tables, n.placed(found, start, end)...)
}

// placed gives the tables of a block their id and headings. It returns none for a block in a comment.
func (n *note) placed(found []Table, start, end int) []Table {
	if n.isInComment(start) {
		return nil
	}
	for i := range found {
		if id := blockID().FindSubmatch(n.source[end:]); id != nil && i == 0 {
			found[i].ID = string(id[1])
		}
		found[i].Headings = n.openHeadings()
	}
	return found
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
		found := pipeTables(records, above)
		if n.add(found, start, end); len(found) == 0 {
			n.readRows(grid{header: records[0], records: records[1:]}, start, end)
		}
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

func (n *note) cell(block ast.Node) Cell { return n.cellOf(string(block.Lines().Value(n.source))) }

func (n *note) cellOf(written string) Cell {
	return plainCell(strings.ReplaceAll(written, `\|`, "|"), n.links)
}
