package gamefile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"dicetui/internal/text"
)

// keyPath names a value of a TOML document, as in symbol.2.pays.3.
type keyPath string

func (p keyPath) key(key string) keyPath {
	if p == "" {
		return keyPath(strings.ToLower(key))
	}
	return p + "." + keyPath(strings.ToLower(key))
}

func (p keyPath) item(index int) keyPath { return p.key(strconv.Itoa(index)) }

func (p keyPath) parent() keyPath { return p[:max(strings.LastIndexByte(string(p), '.'), 0)] }

// document is a TOML file that can place a fault on the line of a value.
type document struct {
	file string
	data []byte
}

func (d document) line(offset int) int { return 1 + bytes.Count(d.data[:offset], []byte("\n")) }

// fail reports a fault in a value, or else in the nearest table that is written.
func (d document) fail(at keyPath, format string, args ...any) {
	fault := &FileError{File: d.file, Cause: fmt.Errorf(format, args...)}
	for offsets := d.locate().offsets; at != "" && fault.Line == 0; at = at.parent() {
		if offset, written := offsets[at]; written {
			fault.Line = d.line(offset)
		}
	}
	panic(fault)
}

func (d document) check(at keyPath, err error) {
	if err != nil {
		d.fail(at, "%w", err)
	}
}

// decode reads the document into a game file.
func (d document) decode(file *gameFile) {
	if err := toml.NewDecoder(bytes.NewReader(d.data)).DisallowUnknownFields().Decode(file); err != nil {
		panic(d.reword(err))
	}
	// To TOML, rows and Rows are two keys. The decoder lets one replace the other.
	if clashes := d.locate().clashes; len(clashes) > 0 {
		first, second := clashes[0][0], clashes[0][1]
		panic(&FileError{d.file, d.line(second.offset), fmt.Errorf("%q here and %q on line %d differ only in letter case; spell the key one way",
			second.text, first.text, d.line(first.offset))})
	}
}

// spelling is a key as it is written.
type spelling struct {
	text   string
	offset int
}

// locator finds where each value of a document is written.
type locator struct {
	data      []byte
	offsets   map[keyPath]int
	spellings map[keyPath]spelling // the first of each key
	clashes   [][2]spelling
	reached   int // the end of the last thing found
}

func (d document) locate() *locator {
	var parser unstable.Parser
	parser.Reset(d.data)
	l := &locator{data: d.data, offsets: map[keyPath]int{}, spellings: map[keyPath]spelling{}}
	lengths := map[keyPath]int{} // of each array of tables so far
	var table keyPath
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			l.addValue(table, node)
			continue
		}
		table = ""
		for keys := node.Key(); keys.Next(); {
			table = l.addKey(table, keys.Node())
			if node.Kind == unstable.ArrayTable && keys.IsLast() {
				lengths[table]++
			}
			if length := lengths[table]; length > 0 {
				table = table.item(length - 1)
				l.add(table, keys.Node())
			}
		}
	}
	return l
}

// longestPath is past that of any value in a game. Going no deeper keeps the
// paths of a deeply nested file from filling the memory.
const longestPath = 64

// addKey notes a key of a table, and returns its path.
func (l *locator) addKey(table keyPath, node *unstable.Node) keyPath {
	written := spelling{string(node.Data), int(node.Raw.Offset)}
	path := table.key(written.text)
	if len(path) > longestPath {
		return path[:longestPath]
	}
	switch first, known := l.spellings[path]; {
	case !known:
		l.spellings[path] = written
	case first.text != written.text:
		l.clashes = append(l.clashes, [2]spelling{first, written})
	}
	l.add(path, node)
	return path
}

func (l *locator) addValue(path keyPath, node *unstable.Node) {
	if node.Kind == unstable.KeyValue {
		for keys := node.Key(); keys.Next(); {
			path = l.addKey(path, keys.Node())
		}
		node = node.Value()
	}
	l.add(path, node)
	if len(path) >= longestPath {
		return
	}
	for index, children := 0, node.Children(); children.Next(); index++ {
		if node.Kind == unstable.Array {
			l.addValue(path.item(index), children.Node())
		} else {
			l.addValue(path, children.Node())
		}
	}
}

func (l *locator) add(path keyPath, node *unstable.Node) {
	start, length := int(node.Raw.Offset), int(node.Raw.Length)
	if node.Kind == unstable.Array { // the parser gives these no place
		start, length = l.nextBracket(), 1
	}
	if _, known := l.offsets[path]; !known && length > 0 {
		l.offsets[path] = start
	}
	l.reached = max(l.reached, min(start+length, len(l.data)))
}

func (l *locator) nextBracket() int {
	offset := l.reached
	for inComment := false; offset < len(l.data) && (inComment || l.data[offset] != '['); offset++ {
		inComment = l.data[offset] == '#' || inComment && l.data[offset] != '\n'
	}
	return offset
}

// keyTypes says what each key of a game file holds.
var keyTypes = map[string]string{
	"name":        "text in quotes",
	"bet":         "a number",
	"cap":         "a whole number of bets",
	"reels":       "a list of lists of names or of tables of counts, or the name of a CSV file",
	"cascades":    "a table, such as {} or { multipliers = [1, 2, 3, 5] }",
	"free_spins":  "one [free_spins] table",
	"spins":       "a table of whole numbers, such as { 3 = 8, 4 = 12 }",
	"retrigger":   "a table of whole numbers, such as { 2 = 5, 3 = 8 }",
	"needs_reels": "a list of reel numbers, such as [1, 3, 5]",
	"symbol":      "a list of [[symbol]] tables",
	"glyph":       "text in quotes",
	"pays":        "a table of numbers, such as { 3 = 5, 4 = 20 }",
	"wild":        "true or false",
	"except":      "a list of names in quotes",
	"scatter":     "true or false for a symbol, and a name in quotes for free_spins",
}

// reword puts an error of the TOML decoder in the terms of a game file.
func (d document) reword(err error) *FileError {
	if strict, isStrict := errors.AsType[*toml.StrictMissingError](err); isStrict {
		line, column := strict.Errors[0].Position()
		return &FileError{d.file, line, unknownKey(append(d.tablesAround(line, column), strict.Errors[0].Key()...))}
	}
	decode, hasPlace := errors.AsType[*toml.DecodeError](err)
	if !hasPlace {
		return &FileError{File: d.file, Cause: err}
	}
	line, column := decode.Position()
	var written string
	if lines := strings.Split(string(d.data), "\n"); line <= len(lines) {
		written = lines[line-1]
	}
	cause := errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	if name, found := bareName(written, column-1); found {
		cause = errBareName(name)
	}
	if number := numberWithComma.FindStringSubmatch(written); number != nil {
		cause = fmt.Errorf("%s has a comma; write numbers such as 2.5 and 1000", number[1])
	}
	if strings.ContainsAny(written, "\u00a0“”‘’") {
		cause = errors.New("this line has a no-break space or curly quotes; retype it with plain ones")
	}
	if strings.HasPrefix(err.Error(), "toml: cannot ") {
		for _, key := range decode.Key() {
			if holds, known := keyTypes[strings.ToLower(key)]; known {
				cause = fmt.Errorf("%s must be %s", key, holds)
			}
		}
	}
	return &FileError{d.file, line, cause}
}

// tablesAround names those of the key at a place. The decoder leaves out any that are inline.
func (d document) tablesAround(line, column int) []string {
	for path, key := range d.locate().spellings {
		if before := d.data[:key.offset]; len(before)-bytes.LastIndexByte(before, '\n') == column && d.line(key.offset) == line && path.parent() != "" {
			return strings.Split(string(path.parent()), ".")
		}
	}
	return nil
}

// numberWithComma matches a value such as 2,5 or 1,000, before any text or comment.
var numberWithComma = regexp.MustCompile(`^[^"'#]*=\s*(\d+(?:,\d+)+)\s*(?:[,}#]|$)`)

// listItem matches an item of a list that has no quotes, and what is around it.
var listItem = regexp.MustCompile(`(?:^|[\[,])\s*([^\s"'\[\]{},=#]{1,40})\s*(?:[\],]|$)`)

// bareName returns the unquoted name at a place in a line of a list of names.
func bareName(line string, place int) (name string, found bool) {
	key, _, hasKey := strings.Cut(strings.ToLower(line), "=")
	listsNames := !hasKey || slices.Contains([]string{"reels", "except"}, strings.TrimSpace(key))
	if !listsNames || !strings.Contains(line, ",") { // with no comma, it could be a [table]
		return "", false
	}
	start := max(strings.LastIndexAny(line[:min(place, len(line))], "[,"), 0)
	item := listItem.FindStringSubmatchIndex(line[start:])
	if item == nil || item[0] != 0 {
		return "", false
	}
	return line[start+item[2] : start+item[3]], true
}

func errBareName(name string) error {
	return fmt.Errorf("write %q in quotes, like every name of a symbol", name)
}

// The keys of each kind of table.
var (
	gameKeys    = []string{"name", "rows", "bet", "cap", "cascades", "reels", "symbol", "free_spins"}
	symbolKeys  = []string{"name", "glyph", "pays", "wild", "except", "multiplier", "scatter"}
	featureKeys = []string{"scatter", "spins", "needs_reels", "multiplier", "retrigger", "cascades", "reels", "wild_multiplier"}
	ladderKeys  = []string{"multipliers", "step", "carry"}
)

func unknownKey(path toml.Key) error {
	key := path[len(path)-1]
	keys, owner := gameKeys, "a game"
	switch {
	case len(path) > 1 && strings.EqualFold(path[len(path)-2], cascadesKey):
		keys, owner = ladderKeys, cascadesKey
	case len(path) > 1 && strings.EqualFold(path[0], string(featureTable)):
		keys, owner = featureKeys, "free_spins"
	case len(path) > 1:
		keys, owner = symbolKeys, "a symbol"
	}
	if slices.Contains([]string{"name", "rows", "bet", "cap", "cascades", "reels"}, key) {
		return fmt.Errorf("unknown key %q for %s; it goes at the top, above any [table]", key, owner)
	}
	if closest, found := text.Closest(key, keys); found {
		return fmt.Errorf("unknown key %q; did you mean %q?", key, closest)
	}
	if slices.Contains(ladderKeys, key) {
		return fmt.Errorf("unknown key %q for %s; it goes in cascades = { … }", key, owner)
	}
	if slices.Contains(featureKeys, key) && !slices.Contains(symbolKeys, key) {
		return fmt.Errorf("unknown key %q for %s; it goes under [free_spins]", key, owner)
	}
	return fmt.Errorf("unknown key %q; %s has %s", key, owner, text.List(keys, "and"))
}
