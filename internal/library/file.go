package library

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"dicetui/internal/library/tables"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
	"dicetui/internal/watch"
)

// MaxFileSize is the largest file that is read, in bytes.
const MaxFileSize = 5 << 20

// Fault is a mistake in a library, at a line of a file if it has one.
type Fault struct {
	Path    string `json:"path"`
	Line    int    `json:"line,omitempty"`
	Name    string `json:"name,omitempty"` // of the roll or table that has it
	Message string `json:"message"`
	Warning bool   `json:"warning"` // it stops no roll
}

func (f Fault) Error() string { return place(f.Path, f.Line) + ": " + text.Clean(f.Message) }

func place(path string, line int) string {
	if line == 0 {
		return text.Clean(path)
	}
	return fmt.Sprintf("%s:%d", text.Clean(path), line)
}

// format is a kind of file.
type format struct {
	whenEmpty string // what such a file lacks if it has no names
}

const noRows = "there are no rows in it"

var (
	diceFormat        = format{`it defines nothing; a definition looks like "@axe = 1d12+4"`}
	markdownFormat    = format{`it has no random table, which is one with a column of ranges under a die or "Roll"; a list needs a heading, a ^block-id, or the note to itself`}
	spreadsheetFormat = format{noRows}
	textFormat        = format{noRows}
)

func formatOf(path string) *format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".dice":
		return &diceFormat
	case ".md":
		return &markdownFormat
	case ".csv", ".tsv":
		return &spreadsheetFormat
	case ".txt":
		return &textFormat
	}
	return nil
}

// file is one file of a library. It is read at most once: an edit makes a new one.
// It is also the resolve.Lookup of its own names, without their prefix.
type file struct {
	library    *Library
	path       string
	name, key  string
	folder     string // below the one that was given, with "/" between its parts
	isUnlisted bool   // it is about the folder that it is in, as a README is
	origin     origin
	format     *format

	once   sync.Once
	loaded atomic.Pointer[contents]
}

// contents is what a file held when it was read.
type contents struct {
	shelf
	lists      shelf       // the plain lists of a note, which get only the names that nothing else wants
	stamp      watch.Stamp // empty if it is built in
	faults     []Fault     // apart from those of declarations
	unreadable *Fault
}

// shelf is some declarations of a file, and their names.
type shelf struct {
	declarations []*declaration          // those that are listed, in the file's order
	members      map[string]*declaration // by folded name; "" is what the file's own name means
}

// shelves is how many a file has. Any file's first comes before any file's second.
const shelves = 2

func (f *file) shelf(rank int) *shelf {
	return [shelves]*shelf{&f.contents().shelf, &f.contents().lists}[rank]
}

// wholes returns all that is listed, but not the tables that are columns of others.
func (c *contents) wholes() []*declaration {
	return slices.DeleteFunc(slices.Concat(c.declarations, c.lists.declarations), func(d *declaration) bool { return d.IsColumn() })
}

// declaration is a roll or a table in a file.
type declaration struct {
	Item
	file       *file
	members    []string // its names in the file, the listed one first; "" is the file's own
	warnings   []Fault
	definition func() (*resolve.Definition, error)
	written    string         // of a roll, with its comments
	columns    []*declaration // of a table that has several
}

func (d *declaration) fullName() string { return d.file.name + "." + d.members[0] }

func (d *declaration) fault(line int, format string, args ...any) Fault {
	fault := d.file.fault(line, format, args...)
	fault.Name = d.Name
	return fault
}

func (d *declaration) warning(line int, format string, args ...any) Fault {
	fault := d.file.warning(line, format, args...)
	fault.Name = d.Name
	return fault
}

func (f *file) fault(line int, format string, args ...any) Fault {
	return Fault{Path: f.path, Line: line, Message: fmt.Sprintf(format, args...)}
}

func (f *file) warning(line int, format string, args ...any) Fault {
	fault := f.fault(line, format, args...)
	fault.Warning = true
	return fault
}

func (f *file) losesTo(winner *file) Fault {
	return f.warning(0, "@%s is also the name of %s, which comes first and wins", f.name, winner.path)
}

// isSameAs reports whether two paths, such as a file and its folder's, led to one file.
func (f *file) isSameAs(other *file) bool {
	return f == other || os.SameFile(f.contents().stamp.Info, other.contents().stamp.Info)
}

// Find implements resolve.Lookup.
func (f *file) Find(name string) (*resolve.Definition, error) {
	if found := f.contents().members[text.Fold(name)]; found != nil {
		return found.definition()
	}
	return nil, nil
}

// ownLists is the Lookup of a file's lists, without their prefix.
type ownLists struct{ *file }

func (l ownLists) Find(name string) (*resolve.Definition, error) {
	if found := l.contents().lists.members[text.Fold(name)]; found != nil {
		return found.definition()
	}
	return nil, nil
}

// Names implements resolve.Lookup.
func (f *file) Names(like string) (names []string) {
	const most = 5_000 // so that listing the faults of a huge file stays quick
	declarations := f.contents().declarations
	for _, d := range declarations[:min(len(declarations), most)] {
		names = append(names, d.members[0])
	}
	return resolve.Likely(like, names)
}

func (f *file) contents() *contents {
	f.once.Do(func() {
		c := &contents{}
		if fault := f.load(c); fault != nil {
			c.unreadable = fault
			c.faults = append(c.faults, *fault)
		}
		f.loaded.Store(c)
	})
	return f.loaded.Load()
}

func (f *file) load(c *contents) *Fault {
	data, err := f.read(c)
	if err != nil {
		return new(f.fault(0, "%s", causeOf(err)))
	}
	source, faultyLine := text.Decode(data)
	if faultyLine > 0 {
		return new(f.fault(faultyLine, "%s", text.ErrNotText))
	}
	switch f.format {
	case &diceFormat:
		f.addDefinitions(c, source)
	case &spreadsheetFormat:
		f.addTables(c, tables.FromSpreadsheet(source))
	case &textFormat:
		f.addTables(c, tables.FromText(source))
	case &markdownFormat:
		found, err := tables.FromMarkdown(source)
		if err != nil {
			return new(f.fault(0, "%s", err))
		}
		f.addTables(c, found.Tables)
		if f.name != "" {
			f.addLists(c, found.Lists)
		}
	}
	if f.name == "" && len(c.declarations) > 0 {
		c.declarations = nil
		return new(f.fault(0, "its name has no letter or digit, so nothing in it can be named; rename it"))
	}
	return nil
}

func (f *file) read(c *contents) ([]byte, error) {
	if f.origin == builtIn {
		return systems.ReadFile("systems/" + f.path)
	}
	if c.stamp = watch.Stat(f.path); c.stamp.Err != nil {
		return nil, c.stamp.Err
	}
	if !c.stamp.Info.Mode().IsRegular() {
		return nil, errors.New("this is a pipe or a device, not a file")
	}
	// It may have become a pipe since, and opening one waits for a writer.
	opened, err := os.OpenFile(f.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("a file is limited to %d MB", MaxFileSize>>20)
	}
	return data, err
}

func (f *file) add(c *shelf, member string, line int) *declaration {
	d := &declaration{file: f, Item: Item{Name: f.name + "." + member, Path: f.path, Line: line, BuiltIn: f.origin == builtIn, Folder: f.folder}}
	c.declarations = append(c.declarations, d)
	c.alias(d, member)
	return d
}

// alias gives a declaration another name in its file, if that is free.
func (c *shelf) alias(d *declaration, member string) {
	if c.members == nil {
		c.members = map[string]*declaration{}
	}
	if key := text.Fold(member); c.members[key] == nil {
		c.members[key] = d
		d.members = append(d.members, member)
	}
}
