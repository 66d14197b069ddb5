package resolve

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// mostCards limits a die that is dealt, since those that are out are stored.
const mostCards = 10_000

// dealing returns a roll for each hand. Its Draw lacks the cards that are out, which
// Roll.From fills in.
func (r *resolver) dealing(typed syntax.Roll) (hands []Roll) {
	r.roll = &typed
	draw := *typed.Expr.(*syntax.Draw)
	name, full := r.deck(draw.Deck.(*syntax.Name))
	draw.Deck, typed.Expr = name, &draw

	deck, _ := r.tracked.of(name.Text)
	if deck.Deck != nil && deck.Deck.Edition != full.Edition {
		typed.Warnings = append(slices.Clip(typed.Warnings), fmt.Sprintf("@%s has changed, so it starts full", name.Text))
		deck.Deck = nil
	}
	deck.Balance = ledger.Balance{Name: name.Text, Deck: cmp.Or(deck.Deck, &full)}
	holders := typed.Deal.Holders
	wanted := int64(typed.Deal.Cards * typed.Times * max(len(holders), 1))
	r.checkCardsLeft(typed, name.Text, wanted, deck.Deck.Left()-deck.dealt, full.Size)

	posting := ledger.Posting{Name: name.Text, Operation: ledger.Deal, Hand: &full}
	hand := Roll{Roll: typed, Notation: typed.In(r.line), Effect: r.effect(posting)}
	deck.dealt += wanted
	r.set(deck)
	if holders == nil {
		return []Roll{hand}
	}
	for _, holder := range slices.Repeat(holders, typed.Times) {
		hand.Times, hand.Deal = 1, new(*typed.Deal)
		hand.Deal.Holders = []string{holder}
		hand.Notation = typed.Deal.In(r.line) + " to " + holder
		hand.Descriptions = slices.Concat([]string{holder}, typed.Descriptions)
		hands = append(hands, hand)
		hand.Effect = &Effect{Posting: posting}
	}
	return hands
}

func (r *resolver) checkCardsLeft(typed syntax.Roll, name string, wanted, left, size int64) {
	switch {
	case wanted > size:
		panic(r.fault(typed.Span, fmt.Errorf("this takes %s, and @%s has %s", text.Count(wanted, "card"), name, text.Grouped(size))))
	case wanted > left:
		fault := r.fault(typed.Span, fmt.Errorf("this takes %s, and @%s has %s left", text.Count(wanted, "card"), name, text.Grouped(left)))
		if _, isDealtFrom := r.tracked.of(name); isDealtFrom || typed.Times > 1 {
			panic(fault.Hinting("put shuffle @%s before it", name))
		}
		panic(fault.Offer(syntax.Span{Start: typed.Start, End: typed.Start}, "shuffle @"+name+"; ", ""))
	}
}

// deck resolves the name of a deck, and describes it with no card out.
func (r *resolver) deck(written *syntax.Name) (*syntax.Name, ledger.Deck) {
	name := r.operand(written, scope{}).(*syntax.Name)
	edition, size := fnv.New64a(), int64(0)
	switch deck := syntax.Unwrap(name).(type) {
	case *syntax.Table:
		for _, row := range deck.Rows {
			_, _ = fmt.Fprintln(edition, row.Low, row.High, row.Label.Written)
		}
		size = int64(len(deck.Rows))
	case *syntax.ResultDice:
		if deck.Count == 1 {
			_, _ = fmt.Fprint(edition, syntax.Roll{Expr: deck}.Print(syntax.Printing{Limit: parser.MaxDefinition, LibraryByName: true}))
			size = int64(len(deck.Faces))
		}
	case *syntax.Total:
		if deck.Name != syntax.LastName {
			panic(r.fault(name.Span, fmt.Errorf("@%s is not a deck, but a counter", name.Text)).Hinting("reset @%s removes that", name.Text))
		}
	case *syntax.Dice:
		if oneDie(deck) != nil {
			shape := r.shapeOf(name, deck)
			_, _ = fmt.Fprint(edition, shape)
			name.Meaning, size = &syntax.Dice{Count: 1, Shape: shape}, shape.Sides()
		}
		if size > mostCards {
			panic(r.fault(name.Span, fmt.Errorf("a die that is dealt is limited to %s faces", text.Grouped(mostCards))))
		}
	}
	if size == 0 {
		panic(r.fault(name.Span, fmt.Errorf("@%s is not a deck", name.Text)).
			Hinting("name one die without modifiers, as in @bag = d{red, 3x blue}, or a table; @deck has the playing cards"))
	}
	return name, ledger.Deck{Edition: fmt.Sprintf("%x", edition.Sum64()), Size: size}
}

func (r *resolver) shapeOf(name *syntax.Name, die *syntax.Dice) syntax.Shape {
	if die.SidesFrom == nil {
		return die.Shape
	}
	shape, err := engine.ComputedShape(nil, r.constant(&syntax.Parens{Span: name.Span, Inner: die.SidesFrom}, "the size of a deck"))
	if err != nil {
		panic(r.fault(name.Span, err))
	}
	return shape
}

// DeckOf returns the deck that a name means with no card out, or nil if it means none.
func DeckOf(name string, world World) *ledger.Deck {
	defer parser.Catch(new(error))
	_, full := newResolver(world, "@"+name).deck(&syntax.Name{Span: syntax.Span{End: len("@" + name)}, Text: name})
	return &full
}

// From returns the formula of a roll, which for a hand lacks the cards that are out.
func (r *Roll) From(before ledger.Balance) syntax.Expr {
	if r.Deal == nil || before.Deck == nil || before.Deck.Edition != r.Effect.Posting.Hand.Edition {
		return r.Expr
	}
	draw := *r.Expr.(*syntax.Draw)
	draw.Out = before.Deck.Out
	return &draw
}

// forOdds returns a hand in terms whose odds are as exact as those of a draw. It follows so
// many cards that no one has seen, which matter only in a table: its rows are not equally likely.
func forOdds(hand *syntax.Draw, unseen int) syntax.Expr {
	draw := *hand
	isOut := func(card int) bool {
		_, found := slices.BinarySearch(hand.Out, int64(card))
		return found
	}
	switch deck := syntax.Unwrap(hand.Deck).(type) {
	case *syntax.Table:
		if count, _ := syntax.Literal(hand.Count); count == 1 && unseen == 0 && len(hand.Out) > 0 {
			table := *deck
			table.Roll = rolledUntil(deck.Roll, func(total float64) bool {
				row := deck.RowFor(arithmetic.Denoise(total))
				return row != nil && !isOut(deck.PlaceOf(row))
			})
			return &table
		}
		draw.Unseen = unseen
	case *syntax.ResultDice:
		left := &syntax.ResultDice{Count: 1}
		for side, face := range deck.Faces {
			if !isOut(side) {
				left.Faces = append(left.Faces, face)
			}
		}
		draw.Deck, draw.Out = left, nil
	case *syntax.Dice:
		var left []float64
		for side := range deck.Shape.Sides() {
			if !isOut(int(side)) {
				left = append(left, deck.Shape.Face(side))
			}
		}
		draw.Deck, draw.Out = &syntax.Dice{Count: 1, Shape: syntax.Listed(left...)}, nil
	}
	return &draw
}

func rolledUntil(roll syntax.Expr, isWanted func(total float64) bool) syntax.Expr {
	rolled := &syntax.Binding{Written: "roll", Name: "roll", Value: roll, Role: syntax.OfRound}
	test := call("left", arithmetic.Wave, &syntax.Bound{Binding: rolled}, func(total float64) float64 {
		return map[bool]float64{true: 1}[isWanted(total)]
	})
	return &syntax.Repeat{
		Bindings: []*syntax.Binding{rolled},
		Rounds:   &syntax.Binding{Written: syntax.RoundsName, Name: syntax.RoundsName, Role: syntax.LoopNumber},
		Until:    [][]syntax.Relation{{{Left: test, Comparison: syntax.Equal, Right: &syntax.Number{Value: 1}}}},
		Result:   &syntax.Bound{Binding: rolled},
	}
}
