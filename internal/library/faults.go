package library

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/library/tables"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// maxFaults is the most that are looked for in one file.
const maxFaults = 200

// Faults reads every file, and returns what is wrong, by file and line.
func (l *Library) Faults() []Fault {
	c := checker{library: l, index: l.currentIndex(), visits: map[*declaration]visit{}, faults: map[*file][]Fault{}}
	for _, f := range c.index.files {
		c.checkFile(f)
	}
	faults := slices.Concat(c.index.faults, l.EmptyPaths())
	for _, f := range c.index.files {
		slices.SortStableFunc(c.faults[f], func(a, b Fault) int { return a.Line - b.Line })
		faults = append(faults, slices.Compact(c.faults[f][:min(len(c.faults[f]), maxFaults)])...)
		if c.hasEnough(f) {
			faults = append(faults, f.warning(0, "only its first %d faults are listed", maxFaults))
		}
	}
	return faults
}

// EmptyPaths warns of each path that was given, and gives no names.
func (l *Library) EmptyPaths() (warnings []Fault) {
	x := l.currentIndex()
	for _, root := range x.roots {
		if !slices.ContainsFunc(x.files[root.start:root.end], func(f *file) bool {
			return !f.isUnlisted && len(f.contents().members)+len(f.contents().lists.members) > 0
		}) {
			warnings = append(warnings, Fault{Path: root.path, Message: "no roll or random table was found in it", Warning: true})
		}
	}
	return warnings
}

type checker struct {
	library *Library
	index   *index
	visits  map[*declaration]visit
	faults  map[*file][]Fault
}

// visit is how far the search for cycles has got with a table.
type visit uint8

const (
	unvisited visit = iota
	underWay
	finished
)

func (c *checker) report(f *file, faults ...Fault) { c.faults[f] = append(c.faults[f], faults...) }

func (c *checker) hasEnough(f *file) bool { return len(c.faults[f]) > maxFaults }

func (c *checker) checkFile(f *file) {
	if f.isUnlisted || len(f.contents().wholes())+len(f.contents().faults) == 0 {
		return
	}
	sameName := c.index.byName[f.key]
	earlier := sameName[:slices.Index(sameName, f)]
	if slices.ContainsFunc(earlier, f.isSameAs) {
		return
	}
	c.report(f, f.contents().faults...)
	isRival := func(other *file) bool { return other.origin == f.origin && len(other.contents().declarations) > 0 }
	if i := slices.IndexFunc(earlier, isRival); i >= 0 && isRival(f) {
		c.report(f, f.losesTo(earlier[i]))
	}
	for _, d := range f.contents().wholes() {
		c.report(f, d.warnings...)
		switch {
		case c.hasEnough(f):
			return
		case d.Kind == Table && d.Fault == "":
			c.checkReferences(d)
		default:
			c.checkDefinition(d)
		}
	}
}

func (c *checker) checkDefinition(d *declaration) {
	definition, err := d.definition()
	if fault, isFaulty := errors.AsType[Fault](err); isFaulty {
		c.report(d.file, fault)
	} else if err := resolve.Check(definition, resolve.World{Definitions: c.library.names(), Balances: c.library.options.Balances}); err != nil {
		c.report(d.file, d.fault(d.Line, "in @%s, %s", d.members[0], reasonOf(err)))
	}
}

// checkReferences searches depth first, so one reference of each cycle is reported.
func (c *checker) checkReferences(d *declaration) {
	if c.visits[d] != unvisited || d.table == nil || d.IsColumn() {
		return
	}
	c.visits[d] = underWay
	checked := map[*tables.Cell]bool{}
	for _, row := range d.table.Rows {
		if c.hasEnough(d.file) || checked[identityOf(row)] {
			continue
		}
		checked[identityOf(row)] = true
		if !strings.ContainsAny(row.Text(), "@`") {
			continue
		}
		for _, part := range slices.Concat(row.Split()...) {
			switch target, err := c.target(d, part); {
			case err != nil:
				c.report(d.file, d.warning(row.Line, "%s stays as text: %s", part.Text, err))
			case c.visits[target] == underWay:
				c.report(d.file, d.warning(row.Line, "%s leads back to this table, and then stays as text", part.Text))
			case target != nil:
				c.checkReferences(target)
			}
		}
	}
	c.visits[d] = finished
}

// target returns what a part of a row refers to: nil for text, dice or a saved roll.
func (c *checker) target(d *declaration, part tables.Part) (*declaration, error) {
	if part.Link != nil {
		return d.file.linkTarget(*part.Link)
	}
	if part.IsCode && diceOf(part) == nil {
		return nil, errUnknownCode
	}
	if part.Name == "" {
		return nil, nil
	}
	name, _, _ := strings.Cut(part.Name[len("@"):], "(")
	if own := d.file.contents().members[text.Fold(name)]; own != nil {
		return own, nil
	}
	if definition, err := c.library.savedRoll(name); definition != nil || err != nil {
		return nil, err
	}
	if found := cmp.Or(c.index.find(name), d.file.contents().lists.members[text.Fold(name)]); found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("nothing is called @%s", name)
}
