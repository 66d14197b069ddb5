package library

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"dicetui/internal/library/tables"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// Kind is what a name stands for.
type Kind string

// The kinds.
const (
	Roll   Kind = "roll"
	Table  Kind = "table"
	Number Kind = "number" // that is written nowhere, as @last is
)

// Item describes a name. All of it but the path is safe to show.
type Item struct {
	Name       string   `json:"name"` // without "@", and without its member where the file's name is enough
	Kind       Kind     `json:"kind"`
	Parameters []string `json:"parameters,omitempty"` // as written, such as "@ac = 15"; a table's is its die
	Required   int      `json:"-"`                    // how many arguments it needs
	Help       string   `json:"help,omitempty"`
	Notation   string   `json:"-"` // of a roll, on one line
	Path       string   `json:"path"`
	Line       int      `json:"line"`
	BuiltIn    bool     `json:"built_in"`
	Fault      string   `json:"fault,omitempty"`  // why it could not be read
	Folder     string   `json:"folder,omitempty"` // below the one that was given

	table  *tables.Table // or nil for a roll
	column int           // of that, from 1; 0 for all
	title  string
}

// IsColumn reports whether a table is one column of another.
func (i *Item) IsColumn() bool { return i.column > 0 }

// IsNumber reports whether a name is a constant, such as a character's strength.
func (i *Item) IsNumber() bool {
	if i.Kind == Number {
		return true
	}
	if i.Kind == Table || strings.Trim(i.Notation, "+-.0123456789") != "" { // spares most the cost of an error
		return false
	}
	_, err := strconv.ParseFloat(i.Notation, 64)
	return err == nil
}

// IsCountable reports whether a name is a constant, or a number with bounds.
func (i *Item) IsCountable() bool {
	if !strings.Contains(i.Notation, " of ") {
		return i.Kind == Roll && i.IsNumber() && len(i.Parameters) == 0
	}
	line, err := parser.Parse("@n = " + i.Notation)
	return err == nil && line.Rolls[0].Bounds != nil
}

// Opening returns a name as one starts to type a use of it.
func (i *Item) Opening() string {
	if i.Required > 0 {
		return "@" + i.Name + "("
	}
	return "@" + i.Name
}

// Headers returns those of a table's columns of text.
func (i *Item) Headers() []string {
	if i.IsColumn() {
		return i.table.Headers[i.column-1 : i.column]
	}
	return i.table.Headers
}

// Rows returns the first rows of a table.
func (i *Item) Rows(most int) []tables.Row {
	rows := slices.Clone(i.table.Rows[:min(most, len(i.table.Rows))])
	for n, row := range rows {
		if i.IsColumn() {
			rows[n].Cells = row.Cells[min(i.column-1, len(row.Cells)):min(i.column, len(row.Cells))]
		}
	}
	return rows
}

// context returns the words that place a name: its folder, its headings, and those of its
// help that have a capital, as a game's title does.
func (i *Item) context() string {
	if i.table != nil {
		return i.Folder + " " + strings.Join(i.table.Headings, " ")
	}
	isPlain := func(word string) bool { return word == strings.ToLower(word) }
	return i.Folder + " " + strings.Join(slices.DeleteFunc(strings.Fields(i.Help), isPlain), " ")
}

// Signature returns the name as it is called, with a roll's parameters.
func (i Item) Signature() string {
	if i.Kind == Table || len(i.Parameters) == 0 {
		return "@" + i.Name
	}
	return "@" + i.Name + "(" + strings.Join(i.Parameters, ", ") + ")"
}

// Summary returns the help, or for want of any, the notation.
func (i Item) Summary() string { return cmp.Or(i.Help, i.Notation) }

// File is a file, and those of its names that no other file has taken.
type File struct {
	Name, Path string
	BuiltIn    bool
	Items      []Item
}

// Catalog is the names of a library at one moment. It is never changed, reads
// nothing, and may be nil.
type Catalog struct {
	files  []File
	sorted []keyedItem // in the order of the files
	byName map[string]*Item
	words  func() wordIndex
}

type keyedItem struct {
	*Item
	key string
}

// Catalog reads every file.
func (l *Library) Catalog() *Catalog {
	x := l.currentIndex()
	x.makeCatalog.Do(func() { x.catalog = x.newCatalog("") })
	return x.catalog
}

// Complete is Search for a shell, which takes only the names that start as typed. It reads
// only the files that could have one.
func (l *Library) Complete(typed string) []*Item {
	file, _ := splitName(typed)
	matches := Search(typed, l.currentIndex().newCatalog(file))
	return slices.DeleteFunc(matches, func(item *Item) bool { return !strings.HasPrefix(text.Fold(item.Name), text.Fold(typed)) })
}

// CatalogOf lists names that are in no file.
func CatalogOf(items []Item) *Catalog {
	c := emptyCatalog()
	for _, item := range items {
		c.add(&declaration{Item: item})
	}
	return c
}

func emptyCatalog() *Catalog {
	c := &Catalog{byName: map[string]*Item{}}
	c.words = sync.OnceValue(func() wordIndex { return newWordIndex(c.sorted) })
	return c
}

// newCatalog reads the files whose folded names have a prefix.
func (x *index) newCatalog(prefix string) *Catalog {
	c := emptyCatalog()
	files := make([]File, len(x.files))
	for rank := range shelves {
		for i, f := range x.files {
			if f.isUnlisted || !strings.HasPrefix(f.key, prefix) {
				continue
			}
			files[i] = File{f.name, f.path, f.origin == builtIn, files[i].Items}
			for _, d := range f.shelf(rank).declarations {
				if shown := c.add(d); shown != nil {
					files[i].Items = append(files[i].Items, *shown)
				}
			}
		}
	}
	c.files = slices.DeleteFunc(files, func(file File) bool { return file.Items == nil })
	return c
}

// add lists a declaration under the first of its names that is still free, if any is.
func (c *Catalog) add(d *declaration) (shown *Item) {
	names := []string{d.Name}
	for _, member := range d.members {
		names = append(names, strings.TrimSuffix(d.file.name+"."+member, "."))
	}
	for _, name := range names {
		key := text.Fold(name)
		if c.byName[key] != nil {
			continue
		}
		if shown == nil {
			shown = new(d.Item)
			shown.Name = name
			c.sorted = append(c.sorted, keyedItem{shown, key})
		}
		c.byName[key] = shown
	}
	return shown
}

// Files returns the files that have names, with those that win first.
func (c *Catalog) Files() []File {
	if c == nil {
		return nil
	}
	return c.files
}

// Item describes a name, in any letter case and without its "@".
func (c *Catalog) Item(name string) (_ Item, found bool) {
	if !c.has(text.Fold(name)) {
		return Item{}, false
	}
	return *c.byName[text.Fold(name)], true
}

func (c *Catalog) has(key string) bool { return c != nil && c.byName[key] != nil }

// Listing is all of a roll or a table, to be shown.
type Listing struct {
	Item
	Definition string       // of a roll, as written, with its comments
	Die        string       // of a table
	Rows       []tables.Row // of a table
	Warnings   []Fault
}

// Show returns what a name means. For the name of a file, that is all that is in it.
func (l *Library) Show(name string) (listings []Listing, err error) {
	index := l.currentIndex()
	file, member := splitName(name)
	found := index.find(name)
	if found != nil && member != "" {
		return []Listing{found.listing()}, nil
	}
	for _, f := range index.byName[file] {
		if member == "" && len(listings) == 0 && (found == nil || found.file == f) {
			for _, d := range f.contents().wholes() {
				listings = append(listings, d.listing())
			}
		}
	}
	if len(listings) > 0 {
		return listings, nil
	}
	if err := index.whyMissing(name); err != nil {
		return nil, err
	}
	if hint := resolve.DidYouMean(l.Names(name)); hint != "" {
		return nil, fmt.Errorf("nothing in the library is called @%s; %s", name, hint)
	}
	return nil, fmt.Errorf(`nothing in the library is called @%s; "dicetui library" lists the names`, name)
}

func (d *declaration) listing() Listing {
	listing := Listing{Item: d.Item, Definition: d.written, Warnings: d.warnings}
	if d.table != nil {
		listing.Die = d.table.Die
		listing.Rows = d.Rows(len(d.table.Rows))
	}
	return listing
}
