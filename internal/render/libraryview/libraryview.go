// Package libraryview draws what is in the library.
package libraryview

import (
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/library"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

const (
	indent = 2
	gap    = 2
	// A longer signature does not push all the help to the right.
	widestSignature = 38
	// With less room than this, the help goes under its name.
	narrowestHelp = 24
)

// Names lists names under their files, with the help beside them. A width of 0
// keeps each on one line. The built-in ones go first, so that the user's own stay in view.
func Names(theme *render.Theme, files []library.File, width int) (lines []string) {
	if i := slices.IndexFunc(files, func(file library.File) bool { return file.BuiltIn }); i >= 0 {
		files = slices.Concat(files[i:], files[:i])
	}
	column := 0
	for _, file := range files {
		for _, item := range file.Items {
			if used := render.Width(item.Signature()); used <= widestSignature {
				column = max(column, used)
			}
		}
	}
	for i, file := range files {
		if i == 0 || !file.BuiltIn {
			lines = append(lines, "", theme.Heading.Draw(source(file.Path, file.BuiltIn)))
		}
		lines = append(lines, render.Indent(namesIn(theme, file, column, width-indent), indent)...)
	}
	return lines[min(1, len(lines)):]
}

func source(path string, isBuiltIn bool) string {
	if isBuiltIn {
		return "Built in"
	}
	return text.Clean(path)
}

// namesIn draws the names of a file in a column of a given width.
func namesIn(theme *render.Theme, file library.File, column, width int) []string {
	table := render.Table{Align: "<", Gap: gap, Flex: map[int]render.Flex{0: {Usual: column}, 1: {Least: 1, Wrap: true}}}
	if 0 < width && width < column+gap+narrowestHelp {
		column = 0
		table.Flex[0] = render.Flex{Usual: indent}
	}
	for _, item := range file.Items {
		called := "@" + item.Name
		signature := theme.Accent.Draw(called) + strings.TrimPrefix(item.Signature(), called)
		help := theme.Muted.Draw(item.Summary())
		if item.Fault != "" {
			help = theme.Mistake.Draw("faulty: see below")
		}
		switch {
		case width <= 0:
			table.AddSpanning(signature + render.Spaces(max(column-render.Width(signature), 0)+gap) + help)
		case render.Width(signature) <= column:
			table.Add(signature, help)
		default:
			for i, line := range render.Rewrap([]string{signature}, width-indent) {
				table.AddSpanning(render.Spaces(min(i, 1)*indent) + line)
			}
			table.Add("", help)
		}
	}
	return fit(table, width)
}

func fit(table render.Table, width int) []string {
	if width <= 0 {
		return table.Lines()
	}
	return table.Fit(width)
}

// Faults lists faults, one on each line, as a compiler does.
func Faults(theme *render.Theme, faults []library.Fault) (lines []string) {
	for _, fault := range faults {
		kind := theme.Bad.Draw("error:")
		if fault.Warning {
			kind = theme.Warning.Draw("warning:")
		}
		lines = append(lines, kind+" "+fault.Error())
	}
	return lines
}

// Listing draws a roll as its file has it, so that it can be copied, or the rows of a table.
func Listing(theme *render.Theme, listing library.Listing, width int) []string {
	if listing.Kind == library.Roll {
		lines := strings.Split(listing.Definition, "\n")
		for i, line := range lines {
			if strings.HasPrefix(line, "#") {
				lines[i] = theme.Muted.Draw(line)
			}
		}
		return lines
	}
	place := text.Clean(listing.Path) + ":" + strconv.Itoa(listing.Line)
	table := render.Table{Align: "<", Gap: gap, Flex: map[int]render.Flex{1: {Least: 1, Wrap: true}}}
	table.Add(theme.Strong.Draw(listing.Die))
	add := table.Add
	if width <= 0 {
		add = table.AddSpanning // so that no text is padded to the longest
	}
	for _, row := range listing.Rows {
		add(theme.Accent.Draw(row.String()), row.Text())
	}
	return append([]string{theme.Heading.Draw(listing.Signature()) + " " + theme.Muted.Draw(place)}, fit(table, width)...)
}
