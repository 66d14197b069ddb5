package dicepane

import (
	"regexp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/session"
	"dicetui/internal/slots"
	"dicetui/internal/ui/pane"
)

// A grid at the prompt is no roll: it goes on the reels, as a what-if.

// waysCommand finds what follows "ways", also in a command that was copied from a shell.
var waysCommand = regexp.MustCompile(`(?is)^\s*(?:dicetui\s+)?[/:]?ways\s+(?:--counts[=\s]+)?['"]?(\S.*?)['"]?\s*$`)

// isGrid reports whether some text is meant for the reels. Symbols may be named with
// numbers, so what also starts as a roll must be a whole grid.
func (d *Model) isGrid(typed string) bool {
	if !waysCommand.MatchString(typed) && !d.game().IsGrid(typed) {
		return false
	}
	first, _, _ := strings.Cut(strings.TrimSpace(typed), "\n")
	if !session.Parses(first) {
		return true
	}
	_, err := d.readGrid(typed)
	return err == nil
}

func (d *Model) readGrid(typed string) (slots.WhatIf, error) {
	game := d.game()
	return game.ParseWhatIf(waysCommand.ReplaceAllString(typed, "$1"), game.LowestMode(slots.Paid))
}

// oneLine joins the rows of a pasted grid.
func oneLine(rows []string) string {
	return strings.Join(slices.DeleteFunc(rows, session.IsBlank), " / ")
}

func (d *Model) submitGrid() tea.Cmd {
	line := strings.TrimSpace(d.prompt.Value())
	whatIf, err := d.readGrid(line)
	if err != nil {
		d.trouble = trouble{line: line, err: err}
		return nil
	}
	d.prompt.Remember(line)
	d.Send(pane.Unfold{})
	d.Send(pane.WhatIf(whatIf))
	d.Send(pane.Notice("tab goes to the reels, to change the grid or put it away."))
	return d.edit("")
}
