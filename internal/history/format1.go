package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/syntax"
)

// format1Roll is a roll as the first release stored it: its working as text, and
// its dice beside that in the same order.
type format1Roll struct {
	Roll
	Detail string       `json:"detail"` // square brackets hold dice and nothing else
	Order  []int        `json:"order"`  // in a long roll, the dice are distinct and these are places there
	Dice   []format1Die `json:"dice"`
	taken  int          // dice so far
}

type format1Die struct {
	Shape    string    `json:"die"`
	Value    float64   `json:"value"`
	Flags    []string  `json:"flags"`
	Chain    []float64 `json:"chain"`
	Replaced []float64 `json:"replaced"`
}

// format1Flags has the name of each of engine's flags, lowest bit first.
var format1Flags = []string{
	"raised", "lowered", "exploded", "compounded", "penetrated", "compound_penetrated", "rerolled", "rerolled_once",
	"unique", "unique_once", "dropped", "success", "failure", "critical_success", "critical_failure",
}

func decodeFormat1(record string, shapes shapeCache) (Roll, error) {
	var roll format1Roll
	if err := json.Unmarshal([]byte(record), &roll); err != nil {
		return Roll{}, err
	}
	for rest := roll.Detail; rest != ""; {
		var words, pool string
		var closed bool
		words, rest, _ = strings.Cut(rest, "[")
		pool, rest, closed = strings.Cut(rest, "]")
		if !closed && pool != "" { // the short form ends within a die
			pool, rest = pool[:max(strings.LastIndex(pool, ", "), 0)], "…"
		}
		shape, dice, err := roll.takePool(pool, shapes)
		if err != nil {
			return Roll{}, err
		}
		roll.Working = appendPool(appendText(roll.Working, words), shape, dice)
	}
	roll.Working, roll.DropsAlike = roll.Working.Concluded(roll.Total), true
	return roll.Roll, nil
}

// takePool decodes the next dice: those that are written between two brackets.
func (r *format1Roll) takePool(pool string, shapes shapeCache) (shape syntax.Shape, dice []engine.Die, err error) {
	for written := range strings.FieldsFuncSeq(pool, func(r rune) bool { return r == ',' || r == ' ' }) {
		place := r.taken
		if place < len(r.Order) {
			place = r.Order[place]
		} else if r.Order != nil {
			place = -1
		}
		if place < 0 || place >= len(r.Dice) {
			return shape, nil, errors.New("a die is missing")
		}
		r.taken++
		die, err := r.Dice[place].decode(written)
		if err == nil {
			shape, err = shapes.parse(r.Dice[place].Shape)
		}
		if err != nil {
			return shape, nil, err
		}
		dice = append(dice, die)
	}
	return shape, dice, nil
}

func (d *format1Die) decode(written string) (engine.Die, error) {
	die := engine.Die{Value: d.Value}
	for _, name := range d.Flags {
		bit := slices.Index(format1Flags, name)
		if bit < 0 {
			return die, fmt.Errorf("unknown flag %q", name)
		}
		die.Flags |= 1 << bit
	}
	die.Flags = droppedAsWritten(die.Flags, written)
	if d.Chain != nil || d.Replaced != nil {
		die.Past = &engine.Past{Chain: d.Chain, Replaced: d.Replaced}
	}
	return die, nil
}

// droppedAsWritten tells apart the ways to be dropped, which had one name but
// different marks.
func droppedAsWritten(flags engine.Flags, written string) engine.Flags {
	if !flags.Has(engine.Dropped) {
		return flags
	}
	marks := strings.TrimLeft(written, "-+.e0123456789")
	others := flags &^ engine.Dropped
	for _, dropped := range []engine.Flags{engine.DroppedHere, engine.DroppedByGroup, engine.DroppedHere | engine.DroppedByGroup} {
		if string((others | dropped).AppendMarks(nil)) == marks {
			return others | dropped
		}
	}
	return others | engine.InDroppedSubRoll
}

// format1Record selects the record of an entry in format 1, which has no columns
// for its outcome.
const format1Record = "iif(format = 1, coalesce(whole, brief), NULL)"

// format1HasDice selects the rolls in format 1 that drew dice.
const format1HasDice = `format = 1 AND instr(brief, '"dice":[{')`

// format1Reader works out outcomes from records.
type format1Reader struct {
	shapes   shapeCache
	builtIns map[*Game]*builtInGame // nil for a game with other rules
}

// builtInGame is the built-in game, and how it would be stored with its return.
type builtInGame struct {
	*slots.Game
	stored Game
}

// luck reads a spin of a game, or a roll if that is nil.
func (r *format1Reader) luck(record string, game *Game) (Luck, error) {
	if game == nil {
		dice, err := r.faces(record)
		return Luck{Dice: dice}, err
	}
	var spin spinRecord
	if err := json.Unmarshal([]byte(record), &spin); err != nil {
		return Luck{}, err
	}
	return Luck{Game: r.withReturn(game, spin), Win: spin.Win}, nil
}

// withReturn recognises the built-in game, since no game was stored with its
// return. A copy with other strips has the same rules, but other symbols at a stop.
func (r *format1Reader) withReturn(game *Game, spin spinRecord) *Game {
	builtIn, known := r.builtIns[game]
	if !known {
		if played := gamefile.BuiltIn(); game.Encode() == (&Game{Rules: played.Rules}).Encode() {
			exact, _ := analysis.ReturnOf(played) // it has no cascades
			builtIn = &builtInGame{played, Game{Rules: played.Rules, Return: &exact}}
		}
		r.builtIns[game] = builtIn
	}
	if builtIn == nil || len(spin.Stops) != builtIn.Reels {
		return game
	}
	draws := builtIn.Drawer(slots.Paid).Draws
	copy(draws.Stops[:], spin.Stops)
	atStops := builtIn.SpinAt(builtIn.LowestMode(slots.Paid), draws).First()
	if !slices.EqualFunc(spin.Grid, atStops.Names(), slices.Equal) {
		return game
	}
	return &builtIn.stored
}

// sortsPenetration reports whether a roll has a term such as 4d6!psd or {d4!p}s. Its
// order no longer says which dice lost a point, so the roll is left out, whatever
// the dice showed.
func sortsPenetration(notation string) bool {
	if !strings.Contains(strings.ToLower(notation), "!p") {
		return false
	}
	penetrates := func(expr syntax.Expr) bool {
		dice, isDice := expr.(*syntax.Dice)
		return isDice && slices.ContainsFunc(dice.Modifiers, func(m syntax.Modifier) bool { return m.Penetrate })
	}
	line, err := parser.Parse(notation)
	return err == nil && syntax.Contains(line.Rolls[0].Expr, func(expr syntax.Expr) bool {
		return syntax.ModifiersOf(expr).Find(syntax.Sort) != nil && syntax.Contains(expr, penetrates)
	})
}

func (r *format1Reader) faces(record string) (dice []Drawn, err error) {
	roll, err := decodeFormat1(record, r.shapes)
	if err != nil || sortsPenetration(cmp.Or(roll.Expanded, roll.Notation)) {
		return nil, err
	}
	for _, piece := range roll.Working {
		if piece.Kind != engine.Pool {
			continue
		}
		drawn := Drawn{Shape: piece.Shape}
		var penalty float64
		for _, die := range piece.Dice {
			drawn.addFacesOf(die, penalty)
			penalty = 0
			if die.Flags.Has(engine.Penetrated) {
				penalty = 1
			}
		}
		dice = append(dice, drawn)
	}
	return dice, nil
}

// addFacesOf undoes the modifiers in the order that they ran: min and max,
// explosions, then rerolls. The penalty is what penetration took off the die.
func (d *Drawn) addFacesOf(die engine.Die, penalty float64) {
	values := []float64{die.Value}
	var chain []float64
	if die.Past != nil {
		values = append(slices.Clone(die.Replaced), die.Value)
		chain = die.Chain
	}
	clamped := die.Flags.Has(engine.Raised | engine.Lowered)
	if len(chain) > 0 && !clamped {
		d.add(chain[0])
	} else {
		d.add(values[0] + penalty)
	}
	for _, link := range chain[min(1, len(chain)):] {
		if die.Flags.Has(engine.CompoundPenetrated) {
			link++
		}
		d.add(link)
	}
	rerolls := values[1:]
	if clamped && len(rerolls) > 0 {
		rerolls = rerolls[1:] // the first is what the die was moved to
	}
	for _, face := range rerolls {
		d.add(face)
	}
}
