package libraryview

import (
	"strings"

	"dicetui/internal/library"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Preview draws the first rows of a table under its title, or what a roll is.
func Preview(t *render.Theme, item library.Item, width, height int) []string {
	const mostFormulaRows = 2 // a longer one would bury the help
	if height == 0 {
		return nil
	}
	wrap := func(pen render.Pen, words string) []string {
		return render.Wrap(pen, text.Clean(text.Shorten(words, width*height)), width)
	}
	rule := func(title string) []string {
		return []string{render.Cut(t.Ghost.Draw("─ ")+title+" ", width) + t.Ghost.Draw(strings.Repeat("─", max(width-render.Width(title)-3, 0)))}
	}
	lines := rule(t.Heading.Draw("@" + item.Name))
	if len(item.Parameters) > 0 {
		lines = append(lines, wrap(t.Accent, strings.Join(ShortParameters(item), ", "))...)
	}
	switch {
	case item.Fault != "":
		lines = append(lines, wrap(t.Mistake, item.Fault)...)
	case item.Kind == library.Table:
		lines = append(rule(t.Strong.Draw(item.Help)), previewRows(t, &item, width, height)...)
	case item.Help == "":
		lines = append(lines, wrap(t.Muted, item.Notation)...)
	default:
		lines = append(lines, wrap(render.Pen{}, item.Help)...)
		if formula := wrap(t.Muted, item.Notation); len(formula) <= mostFormulaRows {
			lines = append(lines, formula...)
		}
	}
	return lines[:min(len(lines), height)]
}

func previewRows(t *render.Theme, item *library.Item, width, height int) []string {
	table := render.Table{Align: "><", Gap: 2, Flex: map[int]render.Flex{1: {Least: 1}}}
	for _, row := range item.Rows(height) {
		table.Add(t.Accent.Draw(row.String()), text.Shorten(row.Unrolled(), width))
	}
	return table.Fit(width)
}

// ParameterList is a roll's parameters at their shortest: "(roll, ac=15)".
func ParameterList(item library.Item) string {
	if item.Kind == library.Table || len(item.Parameters) == 0 {
		return ""
	}
	return "(" + strings.Join(ShortParameters(item), ", ") + ")"
}

// ShortParameters are those of a name, such as ac=15, or ac? for a target that may be left out.
func ShortParameters(item library.Item) (parameters []string) {
	for _, parameter := range item.Parameters {
		name, fallback, hasDefault := strings.Cut(strings.TrimPrefix(syntax.WithoutUnknowns(parameter), "@"), "=")
		if hasDefault {
			name = strings.TrimSpace(name) + "=" + strings.TrimSpace(fallback)
		}
		parameters = append(parameters, name)
	}
	return parameters
}

// Signature draws a name with its parameters, and marks one of them.
func Signature(t *render.Theme, item library.Item, marked int) string {
	line := t.Heading.Draw("@" + item.Name)
	if len(item.Parameters) == 0 || item.Kind == library.Table && marked < 0 {
		return line
	}
	parameters := ShortParameters(item)
	if 0 <= marked && marked < len(parameters) {
		parameters[marked] = t.Selected.Draw(parameters[marked])
	}
	return line + "(" + strings.Join(parameters, ", ") + ")"
}
