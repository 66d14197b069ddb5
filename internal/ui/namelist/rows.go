package namelist

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// Row is a name, or else a heading.
type Row struct {
	label string
	item  *library.Item
}

// group returns a heading with its names, or nothing if there are none. A name
// loses the words at its start that the heading has.
func group(heading string, items []library.Item) []Row {
	if len(items) == 0 {
		return nil
	}
	said := strings.FieldsFunc(text.Fold(heading), func(r rune) bool { return r == '_' || !parser.IsNamePart(r) })
	rows := []Row{{label: heading}}
	for i, item := range items {
		label := item.Name
		if file, member, inFile := strings.Cut(label, "."); inFile && path.Base(heading) == file {
			label = member
		}
		for item.Folder == heading {
			word, rest, hasMore := strings.Cut(label, "_")
			if !hasMore || !slices.Contains(said, word) {
				break
			}
			label = rest
		}
		rows = append(rows, Row{label, &items[i]})
	}
	return rows
}

// InLibrary lists the files of rolls, then those of tables by their folders, and
// then the built-in systems. Files that are one name each share a heading.
func InLibrary(catalog *library.Catalog) []Row {
	var rollFiles, tableRows []Row
	var rolls, builtIn []library.Item
	var folders []string
	tableFiles, tables := map[string][]Row{}, map[string][]library.Item{}
	for _, file := range catalog.Files() {
		items := slices.DeleteFunc(slices.Clone(file.Items), func(item library.Item) bool { return item.IsNumber() || item.IsColumn() })
		folder, isTables := file.Items[0].Folder, file.Items[0].Kind == library.Table
		isLone := len(items) == 1 && !strings.Contains(items[0].Name, ".")
		folders = append(folders, folder)
		switch {
		case file.BuiltIn:
			builtIn = append(builtIn, items...)
		case isLone && isTables:
			tables[folder] = append(tables[folder], items...)
		case isLone:
			rolls = append(rolls, items...)
		case isTables:
			tableFiles[folder] = append(tableFiles[folder], group(path.Join(folder, file.Name), items)...)
		default:
			rollFiles = append(rollFiles, group(file.Name, items)...)
		}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		tableRows = append(append(tableRows, tableFiles[folder]...), group(cmp.Or(folder, "tables"), tables[folder])...)
	}
	return slices.Concat(rollFiles, group("rolls", rolls), tableRows, group("built in", builtIn))
}
