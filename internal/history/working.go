package history

import (
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// packWorking writes each pool with all the text before it, and then any text
// that is left with a pool of no shape.
func packWorking(working engine.Working) []byte {
	const usualPerDie, slack = 2, 16
	p := packer{data: make([]byte, 0, usualPerDie*working.DiceCount()+slack)}
	var before []byte
	for i, piece := range working {
		before = append(before, piece.Text...)
		if piece.Kind != engine.Pool && i < len(working)-1 {
			continue
		}
		p.text(string(before))
		p.shape(piece.Shape)
		p.count(len(piece.Dice))
		for _, die := range piece.Dice {
			p.die(die)
		}
		before = before[:0]
	}
	return p.data
}

func unpackWorking(data []byte) (working engine.Working, err error) {
	u := unpacker{data: data, shapes: shapeCache{}}
	for u.more() {
		working = appendText(working, u.text())
		shape, dice := u.shape(), make([]engine.Die, u.count())
		for i := range dice {
			dice[i] = u.die()
		}
		working = appendPool(working, shape, dice)
	}
	return working, u.err
}

func appendPool(working engine.Working, shape syntax.Shape, dice []engine.Die) engine.Working {
	if shape.IsZero() {
		return working
	}
	return append(working, engine.Piece{Kind: engine.Pool, Shape: shape, Dice: dice})
}

// storedSign matches the text of every kind of piece but Words, a group for each.
var storedSign = text.Pattern(`( → )|( [<=>!]+ | vs [<=>!]*)|(; )|(…$)`)

// appendText gives the text between two pools its kinds, which are not stored.
func appendText(working engine.Working, stored string) engine.Working {
	add := func(kind engine.Kind, text string) {
		if text != "" {
			working = append(working, engine.Piece{Kind: kind, Text: text})
		}
	}
	for strings.ContainsAny(stored, " …") {
		found := storedSign().FindStringSubmatch(stored)
		if found == nil {
			break
		}
		words, rest, _ := strings.Cut(stored, found[0])
		add(engine.Words, words)
		add(engine.Arrow, found[1])
		add(engine.Sign, found[2])
		add(engine.Round, found[3])
		add(engine.Cut, found[4])
		stored = rest
	}
	add(engine.Words, stored)
	return working
}

// die writes the flags as their bits, which therefore may never move. A lowest
// bit is added that says whether the die has a past.
func (p *packer) die(die engine.Die) {
	p.number(die.Value)
	if die.Past == nil {
		p.unsigned(uint64(die.Flags) << 1)
		return
	}
	p.unsigned(uint64(die.Flags)<<1 | 1)
	p.numbers(die.Chain)
	p.numbers(die.Replaced)
	p.count(die.Side)
	p.text(die.Label)
}

func (u *unpacker) die() engine.Die {
	die := engine.Die{Value: u.number()}
	bits := u.unsigned()
	if bits>>1 > uint64(engine.AnyFlag) {
		u.fail()
	}
	die.Flags = engine.Flags(bits >> 1)
	if bits&1 == 1 {
		die.Past = &engine.Past{Chain: u.appendNumbers(nil), Replaced: u.appendNumbers(nil), Side: int(u.unsigned()), Label: u.text()}
	}
	return die
}
