package tables

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	markdown "github.com/yuin/goldmark/parser"
	segments "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"dicetui/internal/text"
)

// FromMarkdown returns the random tables and the lists in a note, and passes over all else.
func FromMarkdown(source string) (Note, error) {
	n := newNote(source)
	size := new(size)
	// Only blocks are parsed here. Markup is parsed for the few cells that have any.
	blocks := markdown.NewParser(
		markdown.WithBlockParsers(blockParsers(size)...),
		markdown.WithParagraphTransformers(util.Prioritized(paragraphReader{size}, 1)),
	)
	document := blocks.Parse(segments.NewReader(n.source), markdown.WithContext(n.links))
	if size.isTooLarge() {
		return Note{}, fmt.Errorf("a note is limited to %s paragraphs and cells, and a table to %s rows", text.Grouped(maxNodes), text.Grouped(MaxRows))
	}
	n.findComments(document)
	n.only = n.onlyBlock(document)
	err := ast.Walk(document, n.visit)
	return n.Note, err
}

// The limits that keep goldmark's time and memory in proportion to a note's size.
const (
	maxNesting   = 100       // of lists and quotes
	maxLinkLines = 1_000     // in a paragraph of link definitions
	maxNodes     = 1_000_000 // blocks, rows and cells; short rows are padded to the header's width
)

// size counts the nodes that goldmark makes for one note.
type size struct{ nodes int }

func (s *size) isTooLarge() bool { return s.nodes > maxNodes }

func blockParsers(size *size) []util.PrioritizedValue {
	parsers := markdown.DefaultBlockParsers()
	for i, prioritized := range parsers {
		parsers[i].Value = blockReader{prioritized.Value.(markdown.BlockParser), size}
	}
	return parsers
}

// blockReader has goldmark find blocks, within the limits.
type blockReader struct {
	markdown.BlockParser
	*size
}

func (b blockReader) Open(parent ast.Node, reader segments.Reader, context markdown.Context) (ast.Node, markdown.State) {
	if b.isTooLarge() || len(context.OpenedBlocks()) > maxNesting {
		return nil, markdown.NoChildren
	}
	block, state := b.BlockParser.Open(parent, reader, context)
	if block != nil {
		b.nodes++
	}
	return block, state
}

// paragraphReader has goldmark find link definitions and tables, within the limits.
type paragraphReader struct{ *size }

// Transform ends a paragraph at each block id, which another table may follow at once.
func (p paragraphReader) Transform(paragraph *ast.Paragraph, reader segments.Reader, context markdown.Context) {
	lines := paragraph.Lines()
	for end := lines.Len() - 1; end > 0 && !p.isTooLarge(); end-- {
		above := lines.At(end - 1)
		if line := above.Value(reader.Source()); bytes.HasPrefix(bytes.TrimSpace(line), []byte("^")) {
			p.nodes++
			rest := ast.NewParagraph()
			rest.Lines().AppendAll(lines.Sliced(end, lines.Len()))
			lines.SetSliced(0, end)
			paragraph.Parent().InsertAfter(paragraph.Parent(), paragraph, rest)
			p.transformOne(rest, reader, context)
		}
	}
	p.transformOne(paragraph, reader, context)
}

func (p paragraphReader) transformOne(paragraph *ast.Paragraph, reader segments.Reader, context markdown.Context) {
	lines, columns := paragraph.Lines(), 0
	for i := range lines.Len() {
		segment := lines.At(i)
		if line := segment.Value(reader.Source()); len(bytes.Trim(line, "|:- \t\n")) == 0 {
			columns = max(columns, bytes.Count(line, []byte("|")))
		}
	}
	p.nodes += columns * lines.Len()
	switch {
	case columns > 0 && !p.isTooLarge():
		extension.NewTableParagraphTransformer().Transform(paragraph, reader, context)
	case lines.Len() <= maxLinkLines:
		markdown.LinkReferenceParagraphTransformer.Transform(paragraph, reader, context)
	}
}
