package tables

import (
	"bufio"
	"bytes"
	"cmp"
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	markdown "github.com/yuin/goldmark/parser"
	markup "github.com/yuin/goldmark/renderer/html"
	segments "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"dicetui/internal/text"
)

// maxMarks is the most characters of markup that are dropped from a cell, since
// the time that it takes can grow with their square.
const maxMarks = 200

func countMarks(cell string) (marks int) {
	for i := range len(cell) {
		switch cell[i] {
		case '*', '_', '`', '[', '<', '&', '\\', '~', '=', '%':
			marks++
		}
	}
	return marks
}

// inlines parses markup, and takes every text for a paragraph: "1. A" is no list.
var inlines = sync.OnceValue(func() markdown.Parser {
	return markdown.NewParser(
		markdown.WithBlockParsers(util.Prioritized(markdown.NewParagraphParser(), 1)),
		markdown.WithInlineParsers(obsidianInlines...),
		markdown.WithInlineParsers(markdown.DefaultInlineParsers()...),
		markdown.WithInlineParsers(util.Prioritized(extension.NewStrikethroughParser(), 2)),
	)
})

var (
	// Dataview's [CR:: 2].
	inlineField = text.Pattern(`\[([^\[\]:]+):: *([^\[\]]*)\]`)
	// Anything else in angle brackets is more likely a blank to fill in, such as <name>.
	htmlTag = text.Pattern(`(?i)^<(?:!--|/?(?:(br|p|div|li|hr)|a|b|big|center|code|del|em|font|i|img|kbd|mark|ol|s|small|span|strong|sub|sup|u|ul|wbr)\b)`)
)

// plainCell returns a cell without its markup, on one line, and safe to show.
// Only `dice: ...` keeps its backquotes, for Split to find. Definitions may be nil.
func plainCell(written string, definitions markdown.Context) Cell {
	cell := Cell{Text: written}
	if marks := countMarks(written); 0 < marks && marks <= maxMarks {
		cell = withoutMarkup(written, definitions)
	}
	cell.Text = oneLine(cell.Text)
	return cell
}

func oneLine(s string) string {
	return text.Clean(strings.Join(strings.Fields(invisibles.Replace(s)), " "))
}

var invisibles = strings.NewReplacer("\u200b", "", "\ufeff", "", "\u00ad", "")

func withoutMarkup(written string, definitions markdown.Context) Cell {
	r := cellReader{source: []byte(strings.Join(strings.Fields(written), " "))}
	words := r.wordsIn(inlines().Parse(segments.NewReader(r.source), markdown.WithContext(definitions)))
	if strings.Contains(words, "::") {
		words = inlineField().ReplaceAllString(words, "$1: $2")
	}
	return Cell{cmp.Or(strings.TrimSpace(words), r.picture), r.links}
}

// cellReader takes the text and the links from what goldmark has made of a cell.
type cellReader struct {
	source  []byte
	links   []Link
	picture string // the file of one, for a cell that has nothing else
}

func (r *cellReader) wordsIn(parent ast.Node) string {
	var words strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		words.WriteString(r.wordsOf(node))
	}
	return words.String()
}

func (r *cellReader) wordsOf(node ast.Node) (words string) {
	switch node := node.(type) {
	case *ast.Text:
		return decoded(node.Value(r.source))
	case *ast.String:
		return decoded(node.Value)
	case *ast.AutoLink:
		return string(node.Label(r.source))
	case *ast.RawHTML:
		return tagText(string(node.Segments.Value(r.source)))
	case *ast.CodeSpan:
		return codeText(node, r.source)
	case *ast.Image:
		words, r.picture = caption(r.wordsIn(node), node)
		return words
	case *ast.Link:
		if destination := decoded(node.Destination); destination != "" && !strings.Contains(destination, "://") {
			r.links = append(r.links, linkTo(unescaped(destination)))
		}
	}
	return r.wordsIn(node)
}

// decoded undoes escapes and entities, which goldmark does only as it writes HTML.
func decoded(written []byte) string {
	if !bytes.ContainsAny(written, `\&`) {
		return string(written)
	}
	var page strings.Builder
	writer := bufio.NewWriterSize(&page, len(written))
	markup.DefaultWriter.Write(writer, written)
	_ = writer.Flush() // a Builder takes all
	return html.UnescapeString(page.String())
}

func tagText(tag string) string {
	switch match := htmlTag().FindStringSubmatch(tag); {
	case match == nil:
		return tag
	case match[1] != "":
		return " "
	}
	return ""
}

func codeText(span *ast.CodeSpan, source []byte) string {
	var code []byte
	for child := span.FirstChild(); child != nil; child = child.NextSibling() {
		if piece, isText := child.(*ast.Text); isText {
			code = append(code, piece.Value(source)...)
		}
	}
	if bytes.HasPrefix(code, []byte("dice")) && bytes.Contains(code, []byte(":")) {
		return "`" + string(code) + "`"
	}
	return string(code)
}
