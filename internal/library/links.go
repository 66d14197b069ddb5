package library

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"dicetui/internal/library/tables"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file finds what a row points to: to roll it in place, or as a follow-up.

var errUnknownCode = errors.New("of the Dice Roller's code, only dice and links to tables are understood")

// reference looks up a name or a link when its row comes up.
func (d *declaration) reference(part tables.Part, line int) syntax.Expr {
	return &syntax.Reference{Written: part.Text, Find: func(counters syntax.Counters) (syntax.Expr, error) {
		expr, err := d.follow(part, counters)
		if err != nil {
			return nil, d.warning(line, "%s", err)
		}
		return expr, nil
	}}
}

func (d *declaration) follow(part tables.Part, counters syntax.Counters) (syntax.Expr, error) {
	names := slices.Concat(resolve.Chain{d.file}, d.file.library.names(), resolve.Chain{ownLists{d.file}})
	switch {
	case part.Name != "":
		return compile(part.Name, names, counters)
	case part.Link == nil:
		return nil, errUnknownCode
	}
	target, err := d.file.linkTarget(*part.Link)
	if err != nil {
		return nil, err
	}
	return compile("@"+target.members[0], slices.Concat(resolve.Chain{target.file, ownLists{target.file}}, names[1:]), counters)
}

// followUp returns the rolls that a row asks for: on the tables that it links to,
// and on its own if it says "roll again". A link to a plain list is more likely there to be read.
func (d *declaration) followUp(row tables.Row) (rolls []string) {
	var targets []*declaration
	for _, cell := range row.Cells {
		for _, link := range cell.Links {
			if target, _ := d.file.linkTarget(link); target != nil && target.Kind == Table && target.table != d.table && !target.table.IsList {
				targets = append(targets, target)
			}
		}
	}
	times, isElsewhere := tables.Repeats(row.Text())
	repeat := ""
	if times > 1 {
		repeat = fmt.Sprintf("%dx ", times)
	}
	add := func(prefix string, target *declaration) {
		if name := d.file.library.shortestName(target); name != "" {
			rolls = append(rolls, prefix+"@"+name)
		}
	}
	if !isElsewhere {
		if times > 0 {
			add(repeat, d)
		}
		repeat = ""
	}
	for _, target := range targets {
		add(repeat, target)
	}
	return rolls
}

// shortestName returns nothing if others have taken all of a declaration's names.
func (l *Library) shortestName(d *declaration) (shortest string) {
	for _, member := range d.members {
		name := strings.TrimSuffix(d.file.name+"."+member, ".")
		if shortest != "" && len(name) >= len(shortest) || name == "last" || l.currentIndex().find(name) != d {
			continue
		}
		if saved, _ := l.savedRoll(name); saved == nil { // a store that cannot be read says so when the name is rolled
			shortest = name
		}
	}
	return shortest
}

func (l *Library) savedRoll(name string) (*resolve.Definition, error) {
	if l.options.Saved == nil {
		return nil, nil
	}
	return l.options.Saved.Find(name)
}

// linkTarget finds the table that a link in this file points to.
func (f *file) linkTarget(link tables.Link) (*declaration, error) {
	path := link.Note
	if formatOf(path) != nil {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	notes := []*file{f}
	if path != "" {
		notes = slices.Clone(f.library.currentIndex().byName[text.Fold(nameFrom(filepath.Base(path)))])
		slices.SortStableFunc(notes, func(a, b *file) int { return f.remoteness(a, path) - f.remoteness(b, path) })
	}
	if len(notes) == 0 {
		// An exported path may end in a heading: Oracles/Factions/Guild.
		if note, heading := filepath.Split(path); note != "" && link.Table == "" {
			if found, _ := f.linkTarget(tables.Link{Note: filepath.Clean(note), Table: heading}); found != nil {
				return found, nil
			}
		}
		return nil, fmt.Errorf("no note is called %q", link.Note)
	}
	member, heading := text.Fold(nameFrom(link.Table)), text.Fold(nameFrom(cmp.Or(tables.WithoutDice(link.Table), link.Table)))
	for rank := range shelves {
		for _, note := range notes {
			members := note.shelf(rank).members
			if found := cmp.Or(members[member], members[heading]); found != nil {
				return cmp.Or(members[text.Fold(found.members[0]+"."+nameFrom(link.Column))], found), nil
			}
		}
	}
	switch c := notes[0].contents(); {
	case c.unreadable != nil:
		return nil, *c.unreadable
	case member == "":
		return nil, fmt.Errorf("%s has %s, not one", filepath.Base(notes[0].path), text.Count(len(c.wholes()), "random table"))
	}
	return nil, fmt.Errorf("%s has no random table called %q", filepath.Base(notes[0].path), link.Table)
}

// remoteness ranks the notes of one name: first those in the folders that a link
// gives, and among equals, the one beside this file.
func (f *file) remoteness(note *file, linkPath string) (rank int) {
	folders := filepath.Dir(filepath.FromSlash(strings.TrimLeft(linkPath, "./")))
	if !strings.HasSuffix(text.Fold(filepath.Dir(note.path)), text.Fold(folders)) {
		rank += 2
	}
	if filepath.Dir(note.path) != filepath.Dir(f.path) {
		rank++
	}
	return rank
}
