package dicepane

import (
	"slices"
	"strings"

	"dicetui/internal/parser"

	tea "github.com/charmbracelet/bubbletea"
)

// This file handles the words at the prompt that are no notation, but ask the screen for something.

// wordsOf leaves out what other programs put before a command.
func wordsOf(line string) []string {
	words := strings.Fields(strings.ToLower(strings.TrimLeft(line, " /:!")))
	if len(words) > 1 && words[0] == "dicetui" {
		return words[1:]
	}
	return words
}

// wordIn returns the word that a line is, and what that does, or else "" for both.
func (d *Model) wordIn(line string) (word, does string) {
	if words := wordsOf(line); len(words) == 1 {
		return words[0], d.Does(words[0])
	}
	return "", ""
}

// wordBefore offers the word that a longer line starts with, or asks for, if there is one.
func (d *Model) wordBefore(line string) []parser.Fix {
	word := append(wordsOf(line), "")[0]
	if slices.Contains([]string{"how", "what", "commands", "usage"}, word) {
		word = "help"
	}
	if does := d.Does(word); does != "" {
		return []parser.Fix{{Line: word, Purpose: "to " + does}}
	}
	return nil
}

// commandHints says what does the work of the other commands on the screen.
var commandHints = map[string]string{
	"ways":    "ways 2,1,2,1,1 puts a grid with those counts on the reels; or type its rows, with / between them",
	"rtp":     "p on the reels shows the pay table and the exact return; ctrl+s goes there",
	"game":    "start with dicetui --game FILE to play another game; p on the reels shows its pay table",
	"saved":   "f2 lists the saved rolls beside the dice, and @ suggests them",
	"library": "f2 lists the library beside the dice, and @ suggests its names",
}

// hint says what enter does with a line that is no roll, or what else to do.
func (d *Model) hint() string {
	line := d.reading.line
	switch words := wordsOf(line); {
	case d.reading.fault == nil || len(words) == 0:
		return ""
	case !d.isGrid(line):
		return commandHints[words[0]]
	}
	if _, err := d.readGrid(line); err != nil {
		return err.Error()
	}
	return "enter puts this grid on the reels"
}

// clearPane goes back to the first screen, but for the pin and the counters.
func (d *Model) clearPane() tea.Cmd {
	d.result, d.prompt.FollowUp, d.isAfterChange = result{}, "", false
	return d.read()
}
