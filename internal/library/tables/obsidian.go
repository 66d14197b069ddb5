package tables

import (
	"bytes"
	"cmp"
	"path"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	markdown "github.com/yuin/goldmark/parser"
	segments "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"dicetui/internal/text"
)

// This file teaches goldmark the markup that Obsidian adds to CommonMark.

// obsidianInlines come before goldmark's own, which would take the same characters.
var obsidianInlines = []util.PrioritizedValue{
	util.Prioritized(inline{"%", enclosed("%%", "%%")}, 1),
	util.Prioritized(inline{"[", enclosed("[^", "]")}, 1), // a footnote
	util.Prioritized(inline{"[!", wikiLink}, 1),
	util.Prioritized(inline{"=", highlighted}, 1),
	util.Prioritized(inline{"*~", betweenDigits}, 1),
}

// inline is a kind of markup. Its function returns nil if the line does not start with it.
type inline struct {
	triggers string
	read     func(line []byte, block segments.Reader, context markdown.Context) (node ast.Node, length int)
}

func (i inline) Trigger() []byte { return []byte(i.triggers) }

func (i inline) Parse(_ ast.Node, block segments.Reader, context markdown.Context) ast.Node {
	line, _ := block.PeekLine()
	node, length := i.read(line, block, context)
	block.Advance(length)
	return node
}

// enclosed reads what is not shown.
func enclosed(opener, closer string) func([]byte, segments.Reader, markdown.Context) (ast.Node, int) {
	return func(line []byte, _ segments.Reader, _ markdown.Context) (ast.Node, int) {
		rest, opens := bytes.CutPrefix(line, []byte(opener))
		if end := bytes.Index(rest, []byte(closer)); opens && end >= 0 {
			return ast.NewString(nil), len(opener) + end + len(closer)
		}
		return nil, 0
	}
}

var (
	wikiSyntax = text.Pattern(`^(!?)\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]`)
	imageFile  = text.Pattern(`(?i)\.(png|jpe?g|gif|webp|svg|bmp|avif)$`)
	imageSize  = text.Pattern(`(^|\|) *\d+(x\d+)? *$`)
)

// wikiLink reads [[Note|alias]] and ![[picture.png|100]].
func wikiLink(line []byte, _ segments.Reader, _ markdown.Context) (ast.Node, int) {
	match := wikiSyntax().FindStringSubmatch(string(line))
	if match == nil {
		return nil, 0
	}
	link, target, alias := ast.NewLink(), match[2], match[3]
	link.Destination = []byte(strings.ReplaceAll(target, "%", "%25")) // it is read as a URL
	if match[1] != "" && imageFile().MatchString(strings.TrimSpace(target)) {
		link.AppendChild(link, ast.NewString([]byte(alias)))
		return ast.NewImage(link), len(match[0])
	}
	link.AppendChild(link, ast.NewString([]byte(cmp.Or(alias, target))))
	return link, len(match[0])
}

// caption returns the words of a picture without its size, and the name of its file.
func caption(words string, image *ast.Image) (shown, file string) {
	return imageSize().ReplaceAllString(words, ""), path.Base(unescaped(string(image.Destination)))
}

// highlight pairs the marks of ==gold==.
type highlight struct{}

func (highlight) IsDelimiter(b byte) bool                     { return b == '=' }
func (highlight) CanOpenCloser(a, b *markdown.Delimiter) bool { return a.Char == b.Char }
func (highlight) OnMatch(int) ast.Node                        { return ast.NewEmphasis(1) }

func highlighted(line []byte, block segments.Reader, context markdown.Context) (ast.Node, int) {
	marks := markdown.ScanDelimiter(line, block.PrecendingCharacter(), len("=="), highlight{})
	if marks == nil {
		return nil, 0
	}
	_, segment := block.PeekLine()
	marks.Segment = segment.WithStop(segment.Start + marks.OriginalLength)
	context.PushDelimiter(marks)
	return marks, marks.OriginalLength
}

// betweenDigits keeps the signs of "2d6*10 gp, 1d4*5 sp" and "1~3, 4~6".
func betweenDigits(line []byte, block segments.Reader, _ markdown.Context) (ast.Node, int) {
	if len(line) > 1 && unicode.IsDigit(block.PrecendingCharacter()) && unicode.IsDigit(rune(line[1])) {
		return ast.NewString(line[:1]), 1
	}
	return nil, 0
}
