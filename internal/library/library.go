// Package library gives names their meanings: the rolls in .dice files, the random
// tables in notes and spreadsheets, and the built-in game systems.
//
// It does as little as each question needs. Opening it reads nothing, the first
// name lists its folders, and a file is parsed when one of its names is wanted.
package library

import (
	"fmt"
	"strings"
	"sync"

	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// Options say where a library is. With none, it has only the built-in systems.
type Options struct {
	Paths  []string       // files and folders, which must exist; earlier ones win
	Folder string         // the user's own, which need not exist
	Saved  resolve.Lookup // the saved rolls, which files may name; may be nil

	Balances resolve.Balances // likewise the counters, for finding faults
}

// Library is a resolve.Lookup. It is safe for concurrent use.
type Library struct {
	options Options
	mutex   sync.Mutex
	index   *index // nil until it is needed
}

// Open returns a library, having checked only that its paths exist.
func Open(options Options) (*Library, error) {
	for _, path := range options.Paths {
		if err := checkPath(path); err != nil {
			return nil, err
		}
	}
	return &Library{options: options}, nil
}

func (l *Library) currentIndex() *index {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.index == nil {
		l.index = l.scan()
	}
	return l.index
}

// names is all that a line can name: the saved rolls, and then the library.
func (l *Library) names() resolve.Chain {
	if l.options.Saved == nil {
		return resolve.Chain{l}
	}
	return resolve.Chain{l.options.Saved, l}
}

// Find implements resolve.Lookup.
func (l *Library) Find(name string) (*resolve.Definition, error) {
	index := l.currentIndex()
	found := index.find(name)
	if found == nil {
		return nil, index.whyMissing(name)
	}
	definition, err := found.definition()
	if err != nil {
		return nil, err
	}
	return withWarnings(definition, index.rivalsOf(found, name)), nil
}

// Names implements resolve.Lookup. It reads every file. A word of the help is too far off to
// suggest a name.
func (l *Library) Names(like string) (names []string) {
	catalog := l.Catalog()
	for _, match := range search(like, aroundName, catalog) {
		names = append(names, match.Name)
	}
	if names != nil {
		return names
	}
	for _, e := range catalog.sorted { // for a typo in a short word, or in a first letter
		if max(len(e.key)-len(like), len(like)-len(e.key)) <= 2 {
			names = append(names, e.Name)
		}
	}
	return resolve.Likely(like, names)
}

// splitName returns the keys of a name's file, and of its member, which may be empty.
func splitName(name string) (file, member string) {
	file, member, _ = strings.Cut(text.Fold(name), ".")
	return file, member
}

// find returns what a name means in the first file that has it, or nil.
func (x *index) find(name string) *declaration {
	file, member := splitName(name)
	for rank := range shelves {
		for _, f := range x.byName[file] {
			if found := f.shelf(rank).members[member]; found != nil {
				return found
			}
		}
	}
	return nil
}

// rivalsOf warns of the other files that a name may have been meant for: one
// that would have won if it could be read, or one that lost only by its path.
func (x *index) rivalsOf(winner *declaration, name string) (warnings []Fault) {
	file, member := splitName(name)
	for _, f := range x.byName[file] {
		if f.origin > winner.file.origin || f.isSameAs(winner.file) {
			continue
		}
		if unreadable := f.contents().unreadable; unreadable != nil {
			warnings = append(warnings, *unreadable)
		} else if f.contents().members[member] != nil {
			warnings = append(warnings, f.losesTo(winner.file))
		}
	}
	return warnings
}

// whyMissing explains a name that means nothing, if there is more to say than that.
func (x *index) whyMissing(name string) error {
	file, member := splitName(name)
	for _, f := range x.byName[file] {
		if unreadable := f.contents().unreadable; unreadable != nil {
			return *unreadable
		}
	}
	if x.refusal != nil {
		return *x.refusal
	}
	if member != "" {
		return nil
	}
	if choices := x.membersOf(file); len(choices) > 0 {
		return fmt.Errorf("@%s is a file; name a roll in it: %s", name, someOf(choices))
	}
	if files := x.byName[file]; len(files) > 0 {
		return files[0].fault(0, "%s", files[0].format.whenEmpty)
	}
	return nil
}

func (x *index) membersOf(file string) (names []string) {
	for _, f := range x.byName[file] {
		for _, d := range f.contents().wholes() {
			names = append(names, "@"+d.fullName())
		}
	}
	return names
}

func someOf(choices []string) string {
	const most = 4
	if len(choices) > most {
		choices = append(choices[:most-1], fmt.Sprintf("%s others", text.Grouped(len(choices)-most+1)))
	}
	return text.List(choices, "or")
}

// withWarnings returns a copy of a definition that warns whoever rolls it.
func withWarnings(definition *resolve.Definition, faults []Fault) *resolve.Definition {
	if len(faults) == 0 {
		return definition
	}
	const most = 3
	var warnings []string
	for _, fault := range faults[:min(len(faults), most)] {
		warnings = append(warnings, fault.Error())
	}
	if len(faults) > most {
		warnings = append(warnings, fmt.Sprintf(`"dicetui library %s" lists %s`, definition.Name, text.Count(len(faults)-most, "more warning")))
	}
	return definition.WithWarnings(warnings...)
}
