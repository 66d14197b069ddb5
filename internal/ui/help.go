package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"

	"dicetui/internal/render"
	"dicetui/internal/ui/pane"
)

func (m *Model) helpView() help.Model {
	strong, muted := m.env.Theme.Strong.Style, m.env.Theme.Muted.Style
	return help.Model{
		ShortSeparator: " · ",
		Styles:         help.Styles{ShortKey: strong, ShortSeparator: muted, FullKey: strong.PaddingRight(1)},
	}
}

// helpPart is what the help page has about a pane, or about the root.
type helpPart struct {
	title string
	keys  []key.Binding
	guide func(width int) []string // or nil
}

// helpPage has the guide of the focused pane, all the keys, and the other guides.
func (m *Model) helpPage() pane.Page {
	own := m.keys()
	anywhere := helpPart{title: own.Title, keys: own.Listed()}
	var parts []helpPart
	for step := range pane.Count {
		p := m.panes[(m.focus+step)%pane.Count]
		keys := p.Keys()
		anywhere.keys = append(anywhere.keys, keys.Shortcuts()...)
		parts = append(parts, helpPart{keys.Title, keys.Listed(), p.Guide})
	}
	anywhere.keys = append(anywhere.keys, own.Shortcuts()...)
	words := helpPart{title: "Words at the prompt"}
	for _, word := range m.words() {
		words.keys = append(words.keys, pane.Bind(word.Spellings[0], word.Does))
	}
	parts = append(slices.Insert(parts, 1, anywhere), words)
	document := func(width int) []string {
		const gap, guideWidth, leastKeysWidth = 4, 78, 40
		if right := width - guideWidth - gap; right >= leastKeysWidth {
			return render.Beside(guides(parts, guideWidth), m.keyLists(parts, right), gap)
		}
		return slices.Concat(guides(parts[:1], width), m.keyLists(parts, width), guides(parts[1:], width))
	}
	return pane.Page{Title: "Help", Load: func(context.Context) pane.Document { return document }}
}

func guides(parts []helpPart, width int) (lines []string) {
	for _, part := range parts {
		if part.guide != nil {
			lines = append(lines, render.Rewrap(part.guide(width), width)...)
		}
	}
	return lines
}

// keyLists lists the keys of each part, in two columns if they fit.
func (m *Model) keyLists(parts []helpPart, width int) (lines []string) {
	const gap = 2
	var lists [][]string
	for _, part := range parts {
		list := m.helpView().FullHelpView([][]key.Binding{part.keys})
		lists = append(lists, pane.Section(m.env.Theme, part.title, strings.Split(list, "\n")))
	}
	column := render.Widest(slices.Concat(lists...))
	for row := range slices.Chunk(lists, min(1+width/(2*column+gap), 2)) {
		lines = append(lines, render.Beside(row[0], slices.Concat(row[1:]...), column+gap-render.Widest(row[0]))...)
	}
	return render.Rewrap(lines, width)
}
