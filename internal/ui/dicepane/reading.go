package dicepane

import (
	"cmp"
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
	line  string
	meant string // the line with its certain fixes, if it has any

	saves   bool
	english string
	warning string
	steps   []chartedStep

	asks   *session.Plan // whose advice is still to come
	advice *session.Advice

	fault   *parser.Error
	choices []parser.Fix
	chosen  int
	offer   prompt.Offer

	// Of a reroll or an amend:
	changes []diceview.NamedRoll
	picked  []bool   // for each of their dice; nil in an amend
	pools   []string // that can be picked by name
	breach  string   // how the picks go against the roll's game
	refusal error    // why there is no line to change, or to undo
}

// needsOriginal comes in place of the reading of a line that may change an earlier one.
type needsOriginal struct{}

// read asks what the text at the prompt means. Without any, the odds go back to
// those of the last result.
func (d *Model) read() tea.Cmd {
	d.suggest()
	if d.prompt.IsBlank() {
		d.request.Abandon()
		d.reading, d.original = reading{}, nil
		return d.odds.follow(d.Context, d.result.steps)
	}
	line, world, past := d.prompt.Value(), d.names.World(), d.History
	_, does := d.wordIn(line)
	of := *cmp.Or(d.original, &original{}) // a copy, for use off the update loop
	return d.request.Ask(d.Context, func(context.Context) tea.Msg {
		switch intent := session.IntentOf(line); {
		case does != "":
			return readWord(line, does, world)
		case intent == session.ToNote:
			return readNote(line)
		case intent == session.ToUndo:
			return readUndo(line, past)
		}
		return readLine(line, world, of)
	})
}

func (d *Model) receive(found reading) tea.Cmd {
	argument := found.offer.Completion(found.line)
	if found.fault != nil && found.meant == "" && (argument.Line != "" || d.prompt.IsCompleting(found.fault.Start)) {
		found.fault.Unfinished = true
	}
	if found.fault != nil && found.choices == nil {
		found.choices = d.wordBefore(found.line)
	}
	if found.line == d.reading.line && len(found.choices) == len(d.reading.choices) {
		found.chosen = d.reading.chosen
	}
	d.reading = found
	d.prompt.SuggestArgument(argument)
	if found.asks != nil {
		return tea.Batch(d.odds.follow(d.Context, nil), d.askForAdvice(found))
	}
	return d.odds.follow(d.Context, found.steps)
}

// readWord also offers a roll that has the word for its name, as History is a skill.
func readWord(line, does string, world resolve.World) reading {
	found := reading{line: line, english: "enter will " + does}
	if named := session.Mend("@"+strings.TrimSpace(line), func(line string) (session.Plan, error) { return session.Read(line, world) }); named.Err == nil {
		found.choices = []parser.Fix{{Line: named.Line, Purpose: "to roll it"}}
	}
	return found
}

func readNote(line string) reading {
	if _, err := session.NoteIn(line); err != nil {
		return readingOf(line, session.Plan{}, err)
	}
	return reading{line: line, english: "a note, for the history and the journal"}
}

func readLine(line string, world resolve.World, of original) tea.Msg {
	isWaiting := false
	mended := session.Mend(line, func(line string) (session.Plan, error) {
		switch {
		case !session.IntentOf(line).IsChange():
			return session.Read(line, world)
		case of.played != nil:
			return of.played.Read(line, world)
		}
		isWaiting = of.err == nil
		return session.Plan{}, cmp.Or(of.err, errors.ErrUnsupported)
	})
	if isWaiting {
		return needsOriginal{}
	}
	found := readingOf(line, mended.Plan, mended.Err)
	if found.choices = mended.Choices; mended.Line != line {
		found.meant = mended.Line
	}
	switch intent := session.IntentOf(mended.Line); {
	case !intent.IsChange() || of.played == nil:
		found.offer = prompt.OfferIn(line, world)
	case intent == session.ToReroll:
		found.changes, found.picked, found.pools = of.rolls, of.played.Picked(mended.Line), of.played.Pools()
		found.offer = prompt.OfferToPick(line, found.pools)
	default:
		found.changes, found.offer = of.rolls, prompt.OfferToAmend(line, of.played.Line, world)
	}
	if hidden := world.Balances.Of(mended.Plan.Save.Name); hidden.Counter != nil {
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
		return reading{line: line, fault: fault}
	} else if err != nil {
		return reading{line: line, refusal: err}
	}
	found := reading{line: line, saves: plan.Save.Name != "", english: rollpage.Reading(plan)}
	if plan.Asks() {
		found.asks = &plan
	} else {
		found.steps = chartedSteps(nil, &session.LineResult{Plan: plan})
	}
	if plan.Change != nil {
		found.breach = plan.Change.Breach
	}
	for _, step := range plan.Steps {
		if len(step.Warnings) > 0 {
			found.warning = step.Warnings[0]
			break
		}
	}
	return found
}
