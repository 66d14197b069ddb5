package dicepane

import (
	"slices"

	"dicetui/internal/history"
	"dicetui/internal/render/diceview"
	"dicetui/internal/text"
)

// pin is a result that stays over the prompt, such as an order of initiative. Its zero value is none.
type pin struct {
	keys   []history.LineKey // of its lines
	rolls  []diceview.NamedRoll
	redeal []redeal // since it was pinned, oldest first

	order []diceview.NamedRoll // with those, highest first
}

// redeal is a new hand for one of the holders, who goes by the better.
type redeal struct {
	key  history.LineKey
	hand diceview.NamedRoll
}

// follow takes in a result whose only hand is for a pinned holder. Several would be a new round.
func (p *pin) follow(latest *result) {
	hands := slices.DeleteFunc(slices.Clone(latest.entries), func(roll diceview.NamedRoll) bool { return !isHand(roll) })
	if len(hands) == 1 && placeOfHolder(p.rolls, hands[0]) >= 0 {
		p.redeal = append(p.redeal, redeal{latest.last.Key, hands[0]})
		p.arrange()
	}
}

func isHand(roll diceview.NamedRoll) bool { return roll.Deck != nil }

func placeOfHolder(rolls []diceview.NamedRoll, hand diceview.NamedRoll) int {
	return slices.IndexFunc(rolls, func(roll diceview.NamedRoll) bool {
		return isHand(roll) && roll.Deck.Name == hand.Deck.Name && roll.Number == "" &&
			len(roll.Descriptions) > 0 && len(hand.Descriptions) > 0 && text.Fold(roll.Descriptions[0]) == text.Fold(hand.Descriptions[0])
	})
}

// takeBack leaves out a line that no longer stands.
func (p *pin) takeBack(key history.LineKey) {
	if slices.Contains(p.keys, key) {
		*p = pin{}
	}
	p.redeal = slices.DeleteFunc(p.redeal, func(each redeal) bool { return each.key == key })
	p.arrange()
}

func (p *pin) arrange() {
	p.order = slices.Clone(p.rolls)
	for _, each := range p.redeal {
		if held := &p.order[placeOfHolder(p.rolls, each.hand)]; diceview.HighestFirst(each.hand, *held) < 0 {
			held.Roll = each.hand.Roll
		}
	}
	slices.SortStableFunc(p.order, diceview.HighestFirst)
}

// canUnpin is false if a new order is in view, which takes the place of the old.
func (d *Model) canUnpin() bool {
	isOrder := len(d.result.entries) > 1 && !slices.ContainsFunc(d.result.entries, func(roll diceview.NamedRoll) bool { return roll.Counter != nil })
	return d.strip.pin.rolls != nil && (!isOrder || slices.Equal(d.strip.pin.keys, d.result.keys))
}

func (d *Model) togglePin() {
	switch {
	case d.canUnpin():
		d.strip.pin = pin{}
	case len(d.result.entries) == 0:
		d.Send(nothingRolled)
	default:
		d.strip.pin = pin{keys: d.result.keys, rolls: d.result.byTotal, order: d.result.byTotal}
	}
}
