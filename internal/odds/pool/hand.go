package pool

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"dicetui/internal/odds/chance"
	"dicetui/internal/query"
)

const bytesPerHand, bytesPerDie = 100, 25

// hands numbers ascending lists of dice, so that one fits in a value.
type hands struct {
	lists   [][]chance.Value
	byKey   map[string]chance.Hand
	trimmed map[trimming]chance.Hand

	key     []byte // these three are only reused memory
	dice    []chance.Value
	numbers []float64
}

type trimming struct {
	function *query.Function
	rank     int
	x, y     chance.Hand
}

func (h *hands) diceIn(hand chance.Hand) []chance.Value {
	if hand == chance.NoDice {
		return nil
	}
	return h.lists[hand-chance.FirstHand]
}

// numbersIn returns the values of a hand's dice, which are good until the next call.
func (h *hands) numbersIn(hand chance.Hand) []float64 { return h.numbersOf(h.diceIn(hand)) }

func (h *hands) numbersOf(dice []chance.Value) []float64 {
	h.numbers = h.numbers[:0]
	for _, die := range dice {
		h.numbers = append(h.numbers, die.Number)
	}
	return h.numbers
}

func (o *Observer) hand(dice []chance.Value) chance.Hand {
	if len(dice) == 0 {
		return 0
	}
	o.Spend(chance.OutcomeCost + chance.CallCost*len(dice))
	o.key = o.key[:0]
	for _, die := range dice {
		o.key = binary.LittleEndian.AppendUint64(o.key, math.Float64bits(die.Number))
		o.key = binary.AppendUvarint(o.key, uint64(die.Verdict))
	}
	hand, known := o.byKey[string(o.key)]
	if !known {
		if o.byKey == nil {
			o.byKey, o.trimmed = map[string]chance.Hand{}, map[trimming]chance.Hand{}
		}
		o.Spend(chance.OutcomeCost + 2*chance.CallCost*len(dice))
		o.Keep(bytesPerHand + bytesPerDie*len(dice))
		hand = chance.FirstHand + chance.Hand(len(o.lists))
		o.lists = append(o.lists, slices.Clone(dice))
		o.byKey[string(o.key)] = hand
	}
	return hand
}

// trimmedHand returns the hand of those dice that may matter to a question.
func (o *Observer) trimmedHand(q *Question, dice []chance.Value) chance.Hand {
	part := &q.Parts[0]
	if part.Answer == nil { // only AllDice needs their labels
		return o.hand(dice)
	}
	numbers := o.numbersOf(dice)
	if part.Trim != nil {
		numbers = part.Trim(numbers, part.Argument)
	}
	return o.Remember(numbers)
}

func (o *Observer) joinHands(q *Question, x, y chance.Value) chance.Value {
	part := &q.Parts[0]
	switch {
	case x.Hand == chance.NoDice || y.Hand == chance.NoDice:
		return chance.Value{Hand: x.Hand + y.Hand}
	case part.Trim == nil:
		return chance.Value{Hand: o.hand(o.merged(x.Hand, y.Hand))}
	}
	o.Spend(chance.RowCost)
	key := trimming{part.Function, part.Rank, x.Hand, y.Hand}
	hand, known := o.trimmed[key]
	if !known {
		hand = o.trimmedHand(q, o.merged(x.Hand, y.Hand))
		o.trimmed[key] = hand
	}
	return chance.Value{Hand: hand}
}

// merged returns the dice of two hands, which are good until the next call.
func (h *hands) merged(x, y chance.Hand) []chance.Value {
	h.dice = append(append(h.dice[:0], h.diceIn(x)...), h.diceIn(y)...)
	slices.SortFunc(h.dice, func(a, b chance.Value) int {
		return cmp.Or(cmp.Compare(a.Number, b.Number), int(a.Verdict-b.Verdict))
	})
	return h.dice
}
