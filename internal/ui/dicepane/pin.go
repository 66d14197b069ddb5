package dicepane

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// pin is a result that stays over the prompt, such as an order of initiative, and those that
// have joined it since.
type pin struct {
	session.Pin
	isLoaded bool
	request  pane.Request
	order    []diceview.NamedRoll // highest first
}

// pinRead is the pin as the history has it now.
type pinRead struct {
	session.Pin
	order []diceview.NamedRoll
}

// followPin brings the pin up to date with rerolls, undos and removals.
func (d *Model) followPin() tea.Cmd {
	past, pinned, isLoaded := d.History, d.strip.pin.Pin, d.strip.pin.isLoaded
	if isLoaded && pinned == nil {
		return nil
	}
	return d.strip.pin.request.Ask(d.Context, func(context.Context) tea.Msg {
		if !isLoaded {
			pinned = session.StoredPin(past)
		}
		now := pinned.AsItStands(past)
		return pinRead{now, orderOf(now)}
	})
}

func (d *Model) receivePin(read pinRead) {
	if p := &d.strip.pin; p.isLoaded && p.Keys() != read.Keys() {
		d.Send(pane.Job(func(s *session.Session) tea.Msg {
			read.Store(s.History)
			return nil
		}))
	}
	d.strip.pin.Pin, d.strip.pin.order, d.strip.pin.isLoaded = read.Pin, read.order, true
	if !d.tumble.thrown {
		d.strip.catchUp()
	}
}

func (d *Model) setPin(to session.Pin) tea.Cmd {
	d.strip.pin.request.Abandon()
	d.strip.pin.isLoaded = true
	d.receivePin(pinRead{to, orderOf(to)})
	return d.followPin()
}

// orderOf sorts the pinned rolls. A later one for a name takes its place, but a holder of
// cards goes by the better hand.
func orderOf(pinned session.Pin) (order []diceview.NamedRoll) {
	for i, lines := range pinned {
		var rolls []diceview.NamedRoll
		for _, line := range lines {
			rolls = append(rolls, diceview.Named(line.Rolls)...)
		}
		if i > 0 {
			rolls = slices.DeleteFunc(rolls, changesCounter)
		}
		switch place := placeOf(order, rolls); {
		case place < 0:
			order = append(order, rolls...)
		case !isHand(rolls[0]) || diceview.HighestFirst(rolls[0], order[place]) < 0:
			order[place].Roll = rolls[0].Roll
		}
	}
	diceview.TellApart(order)
	slices.SortStableFunc(order, diceview.HighestFirst)
	return order
}

func isHand(roll diceview.NamedRoll) bool         { return roll.Deck != nil }
func isTotal(roll diceview.NamedRoll) bool        { return roll.Verdict == "" && roll.Check == nil }
func changesCounter(roll diceview.NamedRoll) bool { return roll.Counter != nil }

// placeOf finds the only roll in an order that has the name of the only later one, or returns -1.
func placeOf(order, later []diceview.NamedRoll) int {
	isNamesake := func(roll diceview.NamedRoll) bool {
		return len(later) == 1 && text.Fold(roll.Name) == text.Fold(later[0].Name) && isAlike(roll, later[0])
	}
	if place := slices.IndexFunc(order, isNamesake); !slices.ContainsFunc(order[place+1:], isNamesake) {
		return place
	}
	return -1
}

// isAlike reports whether two rolls can be ranked together: hands of one deck, or plain totals
// that start with one kind of die, if they have any.
func isAlike(a, b diceview.NamedRoll) bool {
	if isHand(a) || isHand(b) {
		return isHand(a) && isHand(b) && a.Deck.Name == b.Deck.Name
	}
	first, second := a.Working.FirstPool(), b.Working.FirstPool()
	return isTotal(a) && isTotal(b) && (min(first, second) < 0 || a.Working[first].Shape == b.Working[second].Shape)
}

// isLatecomer reports whether the result is one name, or copies of one, that fits among others in the pin.
func (d *Model) isLatecomer() bool {
	order, first := d.strip.pin.order, d.result.entries[0]
	isOther := func(roll diceview.NamedRoll) bool { return roll.Name != first.Name || changesCounter(roll) }
	isNamed := len(first.Descriptions) > 0 || strings.HasPrefix(first.Notation, "@")
	return isNamed && !slices.ContainsFunc(d.result.entries, isOther) && slices.ContainsFunc(order, isOther) && isAlike(order[0], first)
}

// pinning is what the pin's key does, as the footer says it.
type pinning string

const (
	toPin   pinning = "pin"
	toJoin  pinning = "add to the pin"
	toUnpin pinning = "unpin"
)

func (d *Model) pinning() pinning {
	switch p, rolls := &d.strip.pin, d.result.entries; {
	case p.Pin == nil:
		return toPin
	case len(rolls) == 0 || p.Has(d.result.lines[0].Key):
		return toUnpin
	case d.isLatecomer():
		return toJoin
	case len(rolls) > 1 && !slices.ContainsFunc(rolls, changesCounter): // a new order
		return toPin
	}
	return toUnpin
}

func (d *Model) togglePin() tea.Cmd {
	switch does := d.pinning(); {
	case does == toUnpin:
		return d.setPin(nil)
	case len(d.result.entries) == 0:
		d.Send(nothingRolled)
	case len(d.result.lines) > session.MostPinnedLines:
		d.Send(pane.Notice("A pin holds up to " + text.Count(session.MostPinnedLines, "line") + "."))
	case does == toJoin:
		return d.setPin(append(slices.Clip(d.strip.pin.Pin), d.result.lines))
	default:
		return d.setPin(session.Pin{d.result.lines})
	}
	return nil
}

// followRedeal takes in a result whose only hand is for a pinned holder. Several would be a new round.
func (d *Model) followRedeal() tea.Cmd {
	hands := slices.DeleteFunc(slices.Clone(d.result.entries), changesCounter)
	if placeOf(d.strip.pin.order, hands) < 0 || !isHand(hands[0]) {
		return nil
	}
	return d.setPin(append(slices.Clip(d.strip.pin.Pin), d.result.lines))
}
