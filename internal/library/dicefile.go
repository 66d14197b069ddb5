package library

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// block is the lines of one definition in a .dice file.
type block struct {
	line      int
	comments  []string // those just above it
	opensFile bool     // they come first in the file, and are about that if the definition has its own
	lines     []string
	stray     int // a line after it that is not indented, and may have been meant to be
}

// splitBlocks finds the definitions, and the lines that belong to none.
func splitBlocks(source string) (blocks []*block, strays []int) {
	var comments []string
	var open *block
	blankStart := strings.Count(source[:len(source)-len(strings.TrimLeftFunc(source, unicode.IsSpace))], "\n")
	for i, line := range strings.Split(source, "\n") {
		line = text.Clean(strings.TrimRightFunc(strings.ReplaceAll(line, "\t", "  "), unicode.IsSpace))
		isIndented := strings.TrimLeftFunc(line, unicode.IsSpace) != line
		switch {
		case line == "":
			comments = nil
		case strings.HasPrefix(line, "@"):
			open = &block{line: i + 1, comments: comments, opensFile: i-len(comments) == blankStart, lines: []string{line}}
			blocks = append(blocks, open)
			comments = nil
		case parser.IsBlank(line) && (!isIndented || open == nil):
			comments = append(comments, line)
		case open != nil && (isIndented || line[0] == '}' || line[0] == ')'):
			skipped := i + 1 - open.line - len(open.lines) // kept, so that faults have the right line
			open.lines = append(append(open.lines, make([]string, skipped)...), line)
			comments = nil
		case open != nil:
			open.stray = i + 1
			open = nil
		default:
			strays = append(strays, i+1)
		}
	}
	return blocks, strays
}

const strayLine = `this line is passed over: a definition starts with "@name =" in the first column, and its other lines are indented`

func (f *file) addDefinitions(c *contents, source string) {
	blocks, strays := splitBlocks(source)
	for _, line := range strays[:min(len(strays), maxFaults+1)] {
		c.faults = append(c.faults, f.fault(line, strayLine))
	}
	for _, b := range blocks {
		afterSign := b.lines[0][len("@"):]
		member := strings.TrimSuffix(afterSign, strings.TrimLeftFunc(afterSign, parser.IsNamePart))
		switch earlier := c.members[text.Fold(member)]; {
		case member == "" && len(c.faults) > maxFaults, earlier != nil && len(earlier.warnings) > maxFaults:
		case member == "":
			c.faults = append(c.faults, f.fault(b.line, `a name must follow the "@"`))
		case earlier != nil && strings.HasPrefix(strings.TrimSpace(afterSign[len(member):]), ":="): // as "dicetui saved" prints a counter
			earlier.define(b)
		case earlier != nil:
			earlier.warnings = append(earlier.warnings, earlier.warning(b.line, "@%s is already defined on line %d, which wins", member, earlier.Line))
		default:
			e := f.add(c, member, b.line)
			if text.Fold(member) == f.key {
				e.Name = f.name
				c.alias(e, "")
			}
			e.define(b)
		}
	}
}

func (e *entry) define(b *block) {
	e.Kind = Roll
	e.written = strings.Join(slices.Concat(b.comments, b.lines), "\n")
	if b.stray != 0 {
		e.warnings = append(e.warnings, e.warning(b.stray, strayLine))
	}
	source := strings.Join(b.lines, "\n")
	line, comments, err := parser.ParseDefinition(source)
	if !b.opensFile || len(comments) == 0 {
		comments = slices.Concat(b.comments, comments)
	}
	e.Help = helpFrom(comments)
	if err == nil && line.SaveAs == "" {
		err = errors.New(`"=" must follow the name, or its parameters`)
	}
	if err != nil {
		e.fail(e.notationFault(err, source))
		return
	}
	e.Describe(line)
	e.definition = func() (*resolve.Definition, error) {
		definition := &resolve.Definition{Name: e.Name, Line: line, Source: place(e.Path, e.Line), Scope: e.file}
		return withWarnings(definition, e.warnings), nil
	}
}

// Describe takes the notation and the parameters of a roll from its definition.
func (e *Entry) Describe(line syntax.Line) {
	e.Notation = oneLine(line.In(line.Text))
	for _, parameter := range line.Parameters {
		e.Parameters = append(e.Parameters, oneLine(parameter.In(line.Text)))
		if parameter.Default == nil {
			e.Required = len(e.Parameters)
		}
	}
}

func (e *entry) fail(fault Fault) {
	e.Fault = fault.Error()
	e.definition = func() (*resolve.Definition, error) { return nil, fault }
}

// notationFault places a fault on its own line of a definition.
func (e *entry) notationFault(err error, source string) Fault {
	inNotation, hasPlace := errors.AsType[*parser.Error](err)
	if !hasPlace {
		return e.fault(e.Line, "in @%s, %s", e.members[0], err)
	}
	before := source[:min(inNotation.Start, len(source))]
	return e.fault(e.Line+strings.Count(before, "\n"), "in @%s, %s", e.members[0], inNotation.Reason())
}

func oneLine(lines string) string { return strings.Join(strings.Fields(lines), " ") }

func helpFrom(comments []string) string {
	var words []string
	for _, comment := range comments {
		words = append(words, strings.Fields(strings.TrimLeft(comment, "#/ "))...)
	}
	return strings.Join(words, " ")
}
