package dicepane

import (
	"context"
	"errors"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/render/diceview"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/ui/prompt"
	"dicetui/internal/ui/rollpage"
)

// reading is what a line means. It is worked out off the update loop, since a
// name may need a file.
type reading struct {
	line string

	saves   bool
	english string
	warning string
	steps   []chartedStep

	fault      *parser.Error
	correction prompt.Suggestion // for a misspelt name
	offer      prompt.Offer

	// Of a reroll or an amend:
	changes []diceview.NamedRoll
	picked  []bool // for each of their dice; nil in an amend
	refusal error  // why there is no line to change, or to undo
}

// read asks what the text at the prompt means. Without any, the odds go back to
// those of the last result.
func (d *Model) read() tea.Cmd {
	d.suggest()
	if d.prompt.IsBlank() {
		d.request.Abandon()
		d.reading, d.original = reading{}, nil
		return d.odds.follow(d.Context, d.result.steps)
	}
	line := d.prompt.Value()
	world := d.names.World()
	read := readLine
	switch session.IntentOf(line) {
	case session.ToNote:
		read = readNote
	case session.ToUndo:
		past := d.History
		read = func(line string, _ resolve.World) reading { return readUndo(line, past) }
	case session.ToReroll, session.ToAmend:
		if d.original == nil {
			d.askForOriginal(nil)
		}
		if d.original.played == nil && d.original.err == nil { // its arrival reads again
			d.request.Abandon()
			return nil
		}
		read = d.original.readChange // of a copy, since it runs off the update loop
	}
	return d.request.Ask(d.Context, func(context.Context) tea.Msg { return read(line, world) })
}

func (d *Model) receive(found reading) tea.Cmd {
	argument := found.offer.Completion(found.line)
	if found.fault != nil && (argument.Line != "" || d.prompt.IsCompleting(found.fault.Start)) {
		found.fault.Unfinished = true
	}
	d.reading = found
	d.prompt.SuggestMore(argument, found.correction)
	return d.odds.follow(d.Context, found.steps)
}

func readNote(line string, _ resolve.World) reading {
	if _, err := session.NoteIn(line); err != nil {
		return readingOf(line, session.Plan{}, err)
	}
	return reading{line: line, english: "a note, for the history and the journal"}
}

func readLine(line string, world resolve.World) reading {
	plan, err := session.Read(line, world)
	found := readingOf(line, plan, err)
	found.offer = prompt.OfferIn(line, world)
	if hidden := world.Balances.Of(plan.Save.Name); hidden.Counter != nil {
		found.warning = fmt.Sprintf("this removes the counter @%s (%s) for good; := sets it", hidden.Name, hidden.Counter)
	}
	return found
}

func readUndo(line string, past *history.History) reading {
	next, err := session.NextToUndo(past)
	if err != nil {
		return reading{line: line, refusal: err}
	}
	return reading{line: line, english: "take back " + next.String()}
}

func readingOf(line string, plan session.Plan, err error) reading {
	if fault, failed := errors.AsType[*parser.Error](err); failed {
		return reading{line: line, fault: fault, correction: prompt.Correction(fault)}
	}
	found := reading{line: line, saves: plan.Save.Name != "", english: rollpage.Reading(plan), steps: chartedSteps(nil, &session.LineResult{Plan: plan})}
	for _, step := range plan.Steps {
		if len(step.Warnings) > 0 {
			found.warning = step.Warnings[0]
			break
		}
	}
	return found
}

// commandHints says what does the work of each command on the screen.
var commandHints = map[string]string{
	"spin":    "ctrl+s spins the reels",
	"ways":    "ways 2,1,2,1,1 puts a grid with those counts on the reels; or type its rows, with / between them",
	"rtp":     "p on the reels shows the pay table and the exact return; ctrl+s goes there",
	"game":    "start with dicetui --game FILE to play another game; p on the reels shows its pay table",
	"roll":    `type the dice alone, without "roll"`,
	"odds":    `type the dice alone, without "odds": their odds show as you type`,
	"dicetui": `type the dice alone, without "dicetui"`,
	"history": "ctrl+r searches the history, and shift+tab browses it",
	"stats":   "s in the history shows how lucky the dice were; shift+tab goes there",
	"saved":   "f2 lists the saved rolls beside the dice, and @ suggests them",
	"library": "f2 lists the library beside the dice, and @ suggests its names",
	"clear":   "esc clears the prompt",
	"help":    helpHint,
	"?":       helpHint,
	"q":       helpHint,
	"quit":    helpHint,
	"exit":    helpHint,
}

const helpHint = "f1 shows the help, and ctrl+c quits"

// commandHint returns the hint for a line that starts with the name of a command.
func commandHint(line string) string {
	words := strings.Fields(strings.ToLower(line))
	if len(words) > 1 && words[0] == "dicetui" && commandHints[words[1]] != "" {
		return commandHints[words[1]]
	}
	if len(words) == 0 {
		return ""
	}
	return commandHints[strings.TrimLeft(words[0], "/:")]
}
