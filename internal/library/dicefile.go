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

// stanza is the lines of one definition in a .dice file.
type stanza struct {
	line      int
	comments  []string // those just above it
	opensFile bool     // they come first in the file, and are about that if the definition has its own
	lines     []string
	stray     int // a line after it that is not indented, and may have been meant to be
}

// splitStanzas finds the definitions, and the lines that belong to none.
func splitStanzas(source string) (stanzas []*stanza, strays []int) {
	var comments []string
	var open *stanza
	blankStart := strings.Count(source[:len(source)-len(strings.TrimLeftFunc(source, unicode.IsSpace))], "\n")
	for i, line := range strings.Split(source, "\n") {
		line = text.Clean(strings.TrimRightFunc(strings.ReplaceAll(line, "\t", "  "), unicode.IsSpace))
		isIndented := strings.TrimLeftFunc(line, unicode.IsSpace) != line
		switch {
		case line == "":
			comments = nil
		case strings.HasPrefix(line, "@"):
			open = &stanza{line: i + 1, comments: comments, opensFile: i-len(comments) == blankStart, lines: []string{line}}
			stanzas = append(stanzas, open)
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
	return stanzas, strays
}

const strayLine = `this line is passed over: a definition starts with "@name =" in the first column, and its other lines are indented`

func (f *file) addDefinitions(c *contents, source string) {
	stanzas, strays := splitStanzas(source)
	for _, line := range strays[:min(len(strays), maxFaults+1)] {
		c.faults = append(c.faults, f.fault(line, strayLine))
	}
	for _, s := range stanzas {
		afterSign := s.lines[0][len("@"):]
		member := strings.TrimSuffix(afterSign, strings.TrimLeftFunc(afterSign, parser.IsNamePart))
		switch earlier := c.members[text.Fold(member)]; {
		case member == "" && len(c.faults) > maxFaults, earlier != nil && len(earlier.warnings) > maxFaults:
		case member == "":
			c.faults = append(c.faults, f.fault(s.line, `a name must follow the "@"`))
		case earlier != nil && strings.HasPrefix(strings.TrimSpace(afterSign[len(member):]), ":="): // as "dicetui saved" prints a counter
			earlier.define(s)
		case earlier != nil:
			earlier.warnings = append(earlier.warnings, earlier.warning(s.line, "@%s is already defined on line %d, which wins", member, earlier.Line))
		default:
			d := f.add(&c.shelf, member, s.line)
			if text.Fold(member) == f.key {
				d.Name = f.name
				c.alias(d, "")
			}
			d.define(s)
		}
	}
}

func (d *declaration) define(s *stanza) {
	d.Kind = Roll
	d.written = strings.Join(slices.Concat(s.comments, s.lines), "\n")
	if s.stray != 0 {
		d.warnings = append(d.warnings, d.warning(s.stray, strayLine))
	}
	source := strings.Join(s.lines, "\n")
	line, comments, err := parser.ParseDefinition(source)
	if !s.opensFile || len(comments) == 0 {
		comments = slices.Concat(s.comments, comments)
	}
	d.Help = helpFrom(comments)
	if err == nil && line.SaveAs == "" {
		err = errors.New(`"=" must follow the name, or its parameters`)
	}
	if err != nil {
		d.fail(d.notationFault(err, source))
		return
	}
	d.Describe(line)
	d.definition = func() (*resolve.Definition, error) {
		definition := &resolve.Definition{Name: d.Name, Line: line, Source: place(d.Path, d.Line), Scope: d.file}
		return withWarnings(definition, d.warnings), nil
	}
}

// Describe takes the notation and the parameters of a roll from its definition.
func (d *Item) Describe(line syntax.Line) {
	d.Notation = oneLine(line.In(line.Text))
	for _, parameter := range line.Parameters {
		d.Parameters = append(d.Parameters, oneLine(parameter.In(line.Text)))
		if parameter.Default == nil {
			d.Required = len(d.Parameters)
		}
	}
}

func (d *declaration) fail(fault Fault) {
	d.Fault = fault.Error()
	d.definition = func() (*resolve.Definition, error) { return nil, fault }
}

// notationFault places a fault on its own line of a definition.
func (d *declaration) notationFault(err error, source string) Fault {
	inNotation, hasPlace := errors.AsType[*parser.Error](err)
	if !hasPlace {
		return d.fault(d.Line, "in @%s, %s", d.members[0], err)
	}
	before := source[:min(inNotation.Start, len(source))]
	return d.fault(d.Line+strings.Count(before, "\n"), "in @%s, %s", d.members[0], inNotation.Reason())
}

func oneLine(lines string) string { return strings.Join(strings.Fields(lines), " ") }

func helpFrom(comments []string) string {
	var words []string
	for _, comment := range comments {
		words = append(words, strings.Fields(strings.TrimLeft(comment, "#/ "))...)
	}
	return strings.Join(words, " ")
}
