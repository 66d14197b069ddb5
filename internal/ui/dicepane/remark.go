package dicepane

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/render/libraryview"
	"dicetui/internal/text"
	"dicetui/internal/ui/prompt"
)

// complaint returns what is wrong, unless the text is merely unfinished.
func (d *Model) complaint() error {
	fault := d.reading.fault
	switch {
	case d.trouble.err != nil && (fault == nil || !d.trouble.isTyped):
		return d.trouble.err
	case d.reading.refusal != nil:
		return d.reading.refusal
	case fault == nil || d.hint() != "":
		return nil
	case !d.insisted && (fault.Unfinished || d.isChoosing() && (fault.Start == 0 || d.reading.meant != "" || d.isPicking() || d.reading.needsGoal())): // words are no mistake
		return nil
	}
	return fault
}

// wording leaves out of a fault the fixes that are listed under it, and a column in another line.
func (d *Model) wording(complaint error) string {
	switch fault := d.reading.fault; {
	case !errors.Is(complaint, fault):
	case d.isChoosing() && (fault.Hint == "" || fault.Fixes == nil):
		return fault.Why()
	case d.reading.meant != "":
		return fault.Reason()
	}
	return complaint.Error()
}

// urgentRemark is what must stand under the prompt: faults, warnings, and that a
// roll was saved.
func (d *Model) urgentRemark(width int) []string {
	t := d.Theme
	pen, words := t.Warning, ""
	switch complaint := d.complaint(); {
	case d.trouble.failures > 1:
		pen, words = t.Mistake, complaint.Error()+"; "+text.Count(d.trouble.failures-1, "more line")+" failed too"
	case complaint != nil:
		pen, words = t.Mistake, d.wording(complaint)
	case d.reading.needsGoal() && d.isChoosing():
		pen, words = t.Muted, "What is the reroll for?"
	case d.reading.fault != nil && d.isChoosing():
		pen, words = t.Muted, "Did you mean"
	case d.reading.fault != nil:
		words = d.hint()
	case d.reading.warning != "":
		words = "warning: " + d.reading.warning
	case d.reading.advice != nil && !d.isPicking():
		pen, words = t.Good, diceview.Gain(&render.Theme{}, d.reading.advice, 0)
	case d.isTyping() || d.list.Active || d.isAfterChange:
	case d.result.last.Save.Name != "" && len(d.result.warnings) == 0:
		pen, words = t.Good, ansi.Strip(diceview.Saving(t, &d.result.last))
	case len(d.result.warnings) > 0:
		words = lastWarning(d.result.warnings)
	}
	return slices.Concat(d.say(t.Warning, d.trouble.stopped, width), d.say(t.Good, d.report, width), d.say(pen, words, width))
}

// explanation stands under the prompt where there is room: the name in hand with its
// help, and what the line means.
func (d *Model) explanation(width int) (lines []string) {
	item, argument, isNamed := d.subject()
	if isNamed && (item.Fault == "" || d.reading.fault == nil) {
		help := text.Shorten(cmp.Or(item.Fault, item.Summary()), width*d.room.Height+1)
		lines = render.Flow(slices.Concat([]string{libraryview.Signature(d.Theme, item, argument)}, d.offered("also "), []string{help}), width)
	} else if d.isTyping() && d.reading.fault != nil {
		lines = render.Flow(d.offered(""), width)
	}
	helpSuffices := isNamed && item.Path != "" && item.Help != ""
	switch {
	case d.list.Active:
	case d.reading.picked != nil && d.reading.fault != nil && d.complaint() == nil && !d.isChoosing():
		return d.say(render.Pen{}, "Pick dice to see the odds.", width)
	case d.reading.meant != "" && d.reading.fault == nil:
		meant := render.Clip(d.say(d.Theme.Accent, "→ "+d.reading.meant, width), width, 2)
		if helpSuffices || d.reading.advice != nil && d.isPicking() {
			return slices.Concat(meant, lines)
		}
		return slices.Concat(meant, lines, d.say(render.Pen{}, d.reading.english, width))
	case d.isTyping() && !helpSuffices:
		return slices.Concat(lines, d.say(render.Pen{}, d.reading.english, width))
	case d.isTyping(), d.isAfterChange:
	case d.result.last.Line == "":
		return d.say(render.Pen{}, "Type a roll and press enter.", width)
	case len(d.result.entries) > 0 && !d.result.usesNames():
		return d.say(d.Theme.Muted, d.result.english, width)
	}
	return lines
}

// offered lists the names that the argument being typed may have, beside those of the signature.
func (d *Model) offered(lead string) []string {
	if names := d.reading.offer.HandedOn; len(names) > 0 && d.prompt.AtEnd() && !d.list.Active {
		return []string{lead + d.Theme.Accent.Draw(strings.Join(names, ": ")+":")}
	}
	return nil
}

// say wraps no more of some words than the pane could hold.
func (d *Model) say(pen render.Pen, words string, width int) []string {
	if words == "" {
		return nil
	}
	return render.Wrap(pen, text.Clean(text.Shorten(words, width*d.room.Height+1)), width)
}

// lastWarning gives the one that is about this roll, if any is: those about the
// files that it used come first.
func lastWarning(warnings []string) string {
	last := len(warnings) - 1
	if last == 0 {
		return "warning: " + warnings[0]
	}
	return fmt.Sprintf("warning: %s (%s shows %d more)", warnings[last], showLastKey.Help().Key, last)
}

// subject returns the name to explain, and which of its arguments is being typed, if any is.
func (d *Model) subject() (item library.Item, argument int, found bool) {
	if names := parser.NamesIn(d.reading.meant); names != nil && !d.list.Active && !d.reading.saves && d.reading.picked == nil {
		isCalled := func(name string) bool { return strings.Contains(d.reading.meant, "@"+name+"(") }
		item, found = d.names.Item(names[max(slices.IndexFunc(names, isCalled), 0)])
		return item, prompt.NoArgument, found
	}
	if !d.list.Active {
		return d.prompt.Subject(d.reading.saves)
	}
	item, found = d.list.Selection()
	return item, prompt.NoArgument, found
}
