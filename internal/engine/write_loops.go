package engine

import (
	"slices"

	"dicetui/internal/syntax"
)

// innerGap parts the rounds of an inner loop, and the rolls on a table.
const innerGap = " | "

// mostNumbers is how many totals of a loop that rolls no dice are worth listing.
const mostNumbers = 12

// loop writes the steps before the result of a loop: its start, and its rounds.
func (w *writer) loop(n *node, loop *syntax.Repeat) {
	starts, rounds := n.parts[:len(loop.Carried)], n.parts[len(loop.Carried):len(n.parts)-1]
	w.bindings(starts, syntax.BindingsOf(loop)[:len(starts)])
	if !anyDrew(rounds) {
		w.trails(loop, starts, rounds)
		return
	}
	between := Piece{Kind: Round, Text: "; "}
	if w.inRound {
		between = Piece{Kind: Words, Text: innerGap}
	}
	outer, started := w.inRound, false
	w.inRound = true
	for i := range rounds {
		if !rounds[i].drew && len(starts) == 0 {
			continue
		}
		if started {
			w.writeEnding()
			w.add(between)
		}
		w.round(&rounds[i], loop)
		started = true
	}
	w.inRound = outer
	w.endStep()
}

// round names what a round rolled or carries on, and then any tests that drew dice.
func (w *writer) round(n *node, loop *syntax.Repeat) {
	before := ""
	for i, binding := range loop.Bindings {
		if n.parts[i].drew || slices.ContainsFunc(loop.Carried, func(carry syntax.Carry) bool { return carry.Next == binding }) {
			w.write(before)
			w.binding(&n.parts[i], binding)
			before = ", "
		}
	}
	for pair := range slices.Chunk(n.parts[len(loop.Bindings):], 2) {
		if anyDrew(pair) {
			w.write(before)
			w.comparison(pair, false)
			before = ", "
		}
	}
}

// trails writes rounds without dice as the totals that they carry: x 1 → 2 → 4.
func (w *writer) trails(loop *syntax.Repeat, starts, rounds []node) {
	before := ""
	for i, carry := range loop.Carried {
		w.write(before + carry.Start.Written + " ")
		w.number(starts[i].value)
		place := slices.Index(loop.Bindings, carry.Next)
		for number, round := range rounds {
			if number < mostNumbers || number == len(rounds)-1 {
				w.endStep()
				w.number(round.parts[place].value)
			} else if number == mostNumbers {
				w.endStep()
				w.write("...")
			}
		}
		before = ", "
	}
	if before != "" {
		w.endStep()
	}
}

// forCall writes each item of a call with "for": sum(for [2, 5]: 2*[3],5*[1]).
func (w *writer) forCall(n *node, call *syntax.For) {
	parts := 0
	for _, argument := range n.parts {
		parts += len(argument.parts)
	}
	if !n.drew && (w.inName || parts > 2*mostNumbers) {
		w.number(n.value)
		return
	}
	outer := w.inQuery
	w.inQuery = false
	w.write(call.FunctionName() + "(")
	before := ""
	for i, each := range call.Arguments {
		over, items := parted(&n.parts[i], each)
		if anyDrew(over) {
			w.operands(before+"for ", over, "..", ": ")
			before = ""
		}
		for j := range items {
			w.write(before)
			if before = ","; items[j].drew {
				w.bracketed(&items[j])
			} else {
				w.number(items[j].value)
			}
		}
		if len(items) == 0 && anyDrew(over) {
			w.write("none")
			before = ","
		}
	}
	w.write(")")
	w.inQuery = outer
}

func parted(argument *node, each syntax.Each) (over, items []node) {
	switch {
	case each.Binding == nil:
		return nil, argument.parts
	case each.To == nil:
		return argument.parts[:1], argument.parts[1:]
	}
	return argument.parts[:2], argument.parts[2:]
}
