package library

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/library/tables"
	"dicetui/internal/text"
)

// This file names the tables of a file. Each has one name that is listed, and may
// have others that work too.

// naming is what a table is called, and the headings that its name is made of.
type naming struct {
	listed string
	others []string
	title  []string
}

// namer gives out the names in one file.
type namer struct {
	namings []naming
	owners  map[string]int // by folded name
}

// nameTables passes over the folded names that are taken.
func nameTables(found []tables.Table, taken []string) []naming {
	n := namer{make([]naming, len(found)), map[string]int{}}
	for _, name := range taken {
		n.owners[name] = -1
	}
	for i, table := range found {
		n.claim(i, nameFrom(table.ID)) // links go by these, so they choose first
	}
	paths := pathsOf(found)
	endings := map[string]int{}
	for _, path := range paths {
		for start := range path {
			endings[text.Fold(nameOf(path[start:]))]++
		}
	}
	for i, table := range found {
		path := paths[i]
		n.namings[i].title = path[max(len(path)-1, 0):]
		least := len(path) - 1
		if table.Label != "" {
			least = max(least-1, 0) // "Night" says little without its heading
		}
		for start := range slices.Backward(path) {
			if name := nameOf(path[start:]); endings[text.Fold(name)] == 1 && n.claim(i, name) {
				n.namings[i].listed, n.namings[i].title = name, path[min(start, least):]
				break
			}
		}
		if id := nameFrom(table.ID); n.claim(i, id) && (table.IsPlain || table.Label == "") {
			n.namings[i].listed = id
		}
	}
	n.numberTheRest()
	for i, table := range found {
		if last := len(table.Headings) - 1; last >= 0 { // for a link to it
			n.claim(i, nameFrom(tables.WithoutDice(table.Headings[last])))
		}
	}
	return n.namings
}

// claim gives a table a name, unless another has it.
func (n *namer) claim(i int, name string) (isOwn bool) {
	if name == "" {
		return false
	}
	if owner, isTaken := n.owners[text.Fold(name)]; isTaken {
		return owner == i
	}
	n.owners[text.Fold(name)] = i
	n.namings[i].others = append(n.namings[i].others, name)
	return true
}

// numberTheRest gives each short name to the first table that wants it, and a
// number to those that nothing else tells apart.
func (n *namer) numberTheRest() {
	numbers := map[string]int{}
	for i := range n.namings {
		named := &n.namings[i]
		base := cmp.Or(nameOf(named.title[max(len(named.title)-1, 0):]), "table")
		if n.claim(i, base) {
			named.listed = cmp.Or(named.listed, base)
		}
		for named.listed == "" {
			numbers[base]++
			if name := base + "_" + strconv.Itoa(numbers[base]+1); n.claim(i, name) {
				named.listed = name
			}
		}
	}
}

func nameOf(path []string) string { return nameFrom(strings.Join(path, " ")) }

var (
	blandHeader = text.Pattern(`(?i)^(result|text|entry|outcome|description)s?$`)
	subtitle    = text.Pattern(`^\pL+: `) // such as "Category: Planets"
)

// pathsOf returns the headings over each table, without their dice. A header comes
// last where it must tell apart the tables under one heading, or there is none.
func pathsOf(found []tables.Table) [][]string {
	sharers := map[string]int{}
	for _, table := range found {
		sharers[strings.Join(table.Headings, "\n")]++
	}
	paths := make([][]string, len(found))
	for i, table := range found {
		for _, heading := range table.Headings {
			heading = tables.WithoutDice(heading)
			if nameFrom(heading) != "" && (len(paths[i]) == 0 || len(sharers) > 1 || !subtitle().MatchString(heading)) {
				paths[i] = append(paths[i], heading)
			}
		}
		label := table.Label
		if label == "" && (len(paths[i]) == 0 && (len(table.Headers) == 1 || len(found) > 1) || sharers[strings.Join(table.Headings, "\n")] > 1) {
			label = table.Headers[0]
		}
		label = cmp.Or(tables.WithoutDice(label), label)
		if nameFrom(label) != "" && (len(paths[i]) == 0 || !blandHeader().MatchString(label) && label != paths[i][len(paths[i])-1]) {
			paths[i] = append(paths[i], label)
		}
	}
	return paths
}

// mainTable returns the table that the file's name is enough for, or -1: its only
// plain one, or else its only one.
func mainTable(found []tables.Table) int {
	if len(found) == 1 {
		return 0
	}
	isPlain := func(table tables.Table) bool { return table.IsPlain }
	if first := slices.IndexFunc(found, isPlain); !slices.ContainsFunc(found[first+1:], isPlain) {
		return first
	}
	return -1
}
