package cli

import (
	"bytes"
	"io"
	"strconv"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// rollEncoder writes the public JSON of rolls, one on each line. Scripts rely on
// every field. It is written by hand, since encoding/json would take most of a
// stream's time, and hold a roll of millions of dice several times over.
type rollEncoder struct {
	writer   io.Writer
	standing history.Standing // of a roll from the history
	buffer   []byte           // not yet written
	err      error
}

// chunkSize is about how many bytes of dice a rollEncoder holds back.
const chunkSize = 64 << 10

// member is a name and its text, to put before the fields of a roll.
type member struct{ name, value string }

func (e *rollEncoder) encode(roll *history.Roll, first ...member) error {
	e.raw("{")
	for _, m := range first {
		e.text(m.name, m.value)
	}
	e.text("notation", roll.Notation)
	e.textIfAny("expanded", roll.Expanded)
	encodeList(e, "descriptions", roll.Descriptions, e.quote)
	encodeList(e, "changes", roll.Changes, e.quote)
	if e.standing != history.Stands {
		e.name(string(e.standing))
		e.raw("true")
	}
	e.text("detail", roll.Working.String())
	e.number("total", roll.Total)
	e.textIfAny("verdict", roll.Verdict)
	encodeList(e, "columns", roll.Columns, e.column)
	e.textIfAny("follow_up", roll.FollowUp)
	if natural, exists := roll.Working.Natural(); exists {
		e.number("natural", natural)
	}
	if roll.Check != nil {
		e.name("check")
		e.raw(`{"success":` + strconv.FormatBool(roll.Check.Success))
		e.number("margin", roll.Check.Margin)
		e.raw("}")
	}
	if roll.Counter != nil {
		e.counter(roll.Counter)
	}
	if roll.Deck != nil {
		e.deck(roll.Deck)
	}
	encodeList(e, "subtotals", roll.Subtotals, e.subtotal)
	e.dice(roll)
	encodeList(e, "warnings", roll.Warnings, e.quote)
	e.text("output", roll.Output())
	e.raw("}\n")
	e.flush()
	return e.err
}

func (e *rollEncoder) counter(counter *history.CounterChange) {
	e.name("counter")
	e.raw("{")
	e.text("name", counter.Name)
	if counter.Was != nil {
		e.number("was", *counter.Was)
	}
	e.number("now", counter.Now)
	if counter.Bounds != nil {
		e.number("min", counter.Bounds.Min)
		e.number("max", counter.Bounds.Max)
	}
	e.raw("}")
}

func (e *rollEncoder) deck(deck *history.DeckChange) {
	e.name("deck")
	e.raw("{")
	e.text("name", deck.Name)
	e.number("left", float64(deck.Left))
	e.number("size", float64(deck.Size))
	e.raw("}")
}

func (e *rollEncoder) column(column engine.Column) {
	e.raw("{")
	e.text("header", column.Header)
	e.text("text", column.Text)
	e.raw("}")
}

func (e *rollEncoder) subtotal(subtotal engine.Subtotal) {
	e.raw("{")
	e.text("description", subtotal.Description)
	e.number("total", subtotal.Total)
	e.raw("}")
}

func (e *rollEncoder) dice(roll *history.Roll) {
	e.name("dice")
	e.raw("[")
	for shape, die := range roll.Working.Dice() {
		e.separate()
		if len(e.buffer) > chunkSize {
			e.flush()
		}
		if roll.DropsAlike && die.Flags.Has(engine.Dropped) {
			die.Flags = die.Flags&^engine.Dropped | engine.DroppedHere
		}
		e.die(shape, die)
	}
	e.raw("]")
}

func (e *rollEncoder) die(shape syntax.Shape, die engine.Die) {
	e.raw("{")
	e.text("die", shape.String())
	e.number("value", die.Value)
	if die.Flags&^engine.Unwritten == 0 {
		e.raw(`,"flags":[]`)
	}
	encodeList(e, "flags", die.Flags.Names(), e.quote)
	if die.Past != nil {
		encodeList(e, "chain", die.Chain, e.value)
		encodeList(e, "replaced", die.Replaced, e.value)
		if die.Side > 0 {
			e.number("side", float64(die.Side))
		}
		e.textIfAny("label", die.Label)
	}
	e.raw("}")
}

// encodeList leaves out an empty list.
func encodeList[Item any](e *rollEncoder, name string, items []Item, encode func(Item)) {
	if len(items) == 0 {
		return
	}
	e.name(name)
	e.raw("[")
	for _, item := range items {
		e.separate()
		encode(item)
	}
	e.raw("]")
}

func (e *rollEncoder) text(name, value string) {
	e.name(name)
	e.quote(value)
}

func (e *rollEncoder) textIfAny(name, value string) {
	if value != "" {
		e.text(name, value)
	}
}

func (e *rollEncoder) number(name string, value float64) {
	e.name(name)
	e.value(value)
}

func (e *rollEncoder) name(name string) {
	e.separate()
	e.raw(`"`)
	e.raw(name)
	e.raw(`":`)
}

// separate writes a comma, unless an object or a list has just begun.
func (e *rollEncoder) separate() {
	if last := e.buffer[len(e.buffer)-1]; last != '{' && last != '[' {
		e.raw(",")
	}
}

func (e *rollEncoder) value(x float64) { e.buffer = text.AppendNumber(e.buffer, x) }
func (e *rollEncoder) raw(s string)    { e.buffer = append(e.buffer, s...) }

// quote leaves only the text that needs escapes to encoding/json, which is slow.
func (e *rollEncoder) quote(s string) {
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			var line bytes.Buffer
			_ = jsonLines(&line).Encode(s) // any string will do
			e.buffer = append(e.buffer, bytes.TrimSpace(line.Bytes())...)
			return
		}
	}
	e.buffer = append(append(append(e.buffer, '"'), s...), '"')
}

func (e *rollEncoder) flush() {
	if e.err == nil {
		_, e.err = e.writer.Write(e.buffer)
	}
	e.buffer = e.buffer[:0]
}
