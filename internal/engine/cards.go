package engine

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Deck is the faces of a die that have not yet been drawn.
type Deck struct {
	shape syntax.Shape
	gone  []int64 // sides, ascending
}

// Hand is the cards of a draw.
type Hand struct {
	Cards []int64 `json:"-"`     // sides or rows, from 0 and ascending
	First int64   `json:"first"` // the place in the deck of the one that comes first there
}

// Dealer is a Source that picks cards in a way of its own. One that wraps another
// Source must be a Dealer too.
type Dealer interface {
	Deal(deck *Deck) (face float64, err error)
}

// DealFrom takes a card out of the deck. A source that is no Dealer rolls a die
// with a side for each card that is left.
func (d *Deck) DealFrom(source Source) (face float64, err error) {
	if dealer, isDealer := source.(Dealer); isDealer {
		return dealer.Deal(d)
	}
	rolled, err := source.Draw(syntax.Numbered(d.shape.Sides() - int64(len(d.gone))))
	if err != nil {
		return 0, err
	}
	place := int64(rolled) - 1
	skipped := sort.Search(len(d.gone), func(i int) bool { return d.gone[i]-int64(i) > place })
	side := place + int64(skipped)
	d.gone = slices.Insert(d.gone, skipped, side)
	return d.shape.Face(side), nil
}

// take removes a card with that face, if one is left.
func (d *Deck) take(face float64) error {
	side := int64(sort.Search(int(d.shape.Sides()), func(side int) bool { return d.shape.Face(int64(side)) >= face }))
	for ; side < d.shape.Sides() && d.shape.Face(side) == face; side++ {
		if place, isGone := slices.BinarySearch(d.gone, side); !isGone {
			d.gone = slices.Insert(d.gone, place, side)
			return nil
		}
	}
	return fmt.Errorf("no %s is left in the deck", text.Number(face))
}

// Deal returns the next face, if the deck still has it.
func (g *Given) Deal(deck *Deck) (float64, error) {
	face, err := g.Draw(deck.shape)
	if err != nil {
		return 0, err
	}
	return face, deck.take(face)
}

func (r *Roller) rollDraw(n *node, draw *syntax.Draw) {
	count := r.addPart(n, draw.Count).value
	switch deck := syntax.Unwrap(draw.Deck).(type) {
	case *syntax.Dice:
		n.shape = r.shape(n, deck)
		r.deal(n, &deck.Use, count, draw)
	case *syntax.ResultDice:
		n.shape = syntax.Numbered(int64(len(deck.Faces)))
		r.deal(n, &deck.Use, count, draw)
		r.rollFaces(n, deck.Faces)
	case *syntax.Table:
		r.drawRows(n, deck, count, draw)
	}
}

func (r *Roller) deal(n *node, use *syntax.Use, wanted float64, draw *syntax.Draw) {
	count, err := HandSize(wanted, n.shape.Sides()-int64(len(draw.Out)))
	r.check(err)
	p := r.newPool(n, use, nil)
	p.deck, err = DeckWithout(n.shape, p.held, count)
	r.check(err)
	p.deck.gone = append(p.deck.gone, draw.Out...) // a deal holds no dice
	p.drawFirstRolls(count)
	n.gone = p.deck.gone
	n.dice = p.dice
	for i := range n.dice {
		n.dice[i].Flags |= Card
	}
	sortDice(n.dice, draw.Sort)
}

// hand returns the cards that a draw took, and nil for any other node.
func (n *node) hand() *Hand {
	draw, isDraw := n.expr.(*syntax.Draw)
	if !isDraw {
		return nil
	}
	hand := &Hand{First: math.MaxInt64}
	for _, card := range slices.Sorted(slices.Values(n.gone)) {
		if _, wasOut := slices.BinarySearch(draw.Out, card); !wasOut {
			hand.Cards, hand.First = append(hand.Cards, card), min(hand.First, n.shape.Place(card))
		}
	}
	return hand
}

// DeckWithout returns a deck that lacks those of the first cards that are held. It
// fails if a card has been turned into one that another shows.
func DeckWithout(shape syntax.Shape, held *syntax.Drawn, cards int) (deck *Deck, err error) {
	deck = &Deck{shape: shape}
	for first := 0; first < cards && err == nil; first++ {
		if chain := held.Chain(first); len(chain) > 0 {
			err = deck.take(chain[0].Face)
		}
	}
	return deck, err
}

// fresh draws a face that is not held.
func (p *pool) fresh() float64 {
	if p.deck == nil {
		return p.roller.draw(p.shape)
	}
	p.roller.countDraw()
	return p.roller.must(p.deck.DealFrom(p.roller.Source))
}

// drawRows gives n a part for each roll on the table. One that finds no new row is
// dropped, and made again.
func (r *Roller) drawRows(n *node, table *syntax.Table, wanted float64, draw *syntax.Draw) {
	count, err := HandSize(wanted, int64(len(table.Rows)))
	if err != nil {
		r.check(fmt.Errorf("%w: @%s has %s", err, table.Name, text.Count(len(table.Rows), "row")))
	}
	seen := map[*syntax.Row]bool{nil: true}
	for _, out := range draw.Out {
		seen[&table.Rows[out]] = true
	}
	var rows []*node
	for turn, unseen := 0, draw.Unseen; len(rows) < count; turn++ {
		if turn == MaxRounds {
			wanted := fmt.Sprintf("%d different rows", count)
			if len(draw.Out) > 0 {
				wanted = text.Count(count, "row") + " of those that are left; shuffle it"
			}
			r.check(fmt.Errorf("%s rolls on @%s have not given %s", text.Grouped(MaxRounds), table.Name, wanted))
		}
		roll := r.tree.New(node{expr: table})
		r.turns = append(r.turns, float64(turn))
		roll.value = r.addPart(roll, table.Roll).value
		if row := table.RowFor(arithmetic.Denoise(roll.value)); seen[row] {
			roll.flags = DroppedHere
		} else if unseen > 0 {
			roll.flags, seen[row], unseen = DroppedHere, true, unseen-1
		} else {
			n.gone = append(n.gone, int64(table.PlaceOf(row)))
			r.giveRow(roll, table)
			seen[row], rows = true, append(rows, roll)
			n.value = r.must(arithmetic.Finite(n.value + roll.value))
		}
		r.turns = r.turns[:len(r.turns)-1]
		roll.drew = anyDrew(roll.parts)
		n.parts = append(n.parts, *roll)
	}
	if draw.Sort != nil {
		slices.SortFunc(rows, func(a, b *node) int { return Order(draw.Sort, a.value, b.value) })
	}
	n.verdict = r.listVerdicts(rows)
}
