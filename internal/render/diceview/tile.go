package diceview

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dicetui/internal/engine"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// still dice are those that a reroll does not throw.
const still = engine.Held | engine.Turned

const pickedMark = "↻"

// tumbled returns a die of the same kind that shows any face, unless it lies still.
func (t Tiles) tumbled(pool, place int) engine.Die {
	shape := t.Working[pool].Shape
	die := t.Working[pool].Dice[place]
	if die.Flags.Has(still) {
		die.Flags &= still // the rest may tell how the others land
		return die
	}
	random := rand.New(rand.NewPCG(uint64(t.Tumble), uint64(pool*syntax.MaxCount+place)))
	if die.Flags.Has(engine.Card) { // face down
		return engine.Die{Past: &engine.Past{Side: 1, Label: "░░░"}}
	}
	if die.Past != nil && die.Side > 0 {
		return engine.Die{Past: &engine.Past{Label: strings.Repeat("?", 1+random.IntN(3))}}
	}
	return engine.Die{Value: shape.Face(random.Int64N(shape.Sides()))}
}

func faceOf(die engine.Die) string {
	die.Flags = 0
	return string(die.AppendText(nil))
}

// tile draws one die of a pool. Its top edge says what the face was before, and
// its bottom edge what became of it.
func (t Tiles) tile(pool, place int) brick {
	shape := t.Working[pool].Shape
	die := t.Working[pool].Dice[place]
	look := t.look(pool, die)
	top := pastOf(die)
	if die.Flags.Has(engine.Picked|engine.Turned) && render.Width(top) > t.leastInside(shape) && len(die.Replaced) > 0 {
		top = text.Number(die.Replaced[0]) + "→" // so that no die moves
	}
	if top == "" && place == 0 && t.namesShapes() && shape.IsNumbered() && die.Past == nil && !die.Flags.Has(engine.Card) {
		top = shape.String()
	}
	inLine := t.First + t.Working[:pool].DiceCount() + place
	if t.Picked != nil {
		top = syntax.Letter(inLine)
	}
	inside := max(render.Widest(t.face(shape, die))+2, render.Width(top), t.leastInside(shape))
	if card, isOne := cardOf(die); isOne {
		inside = render.Widest(card.face(t.Size)) + int(t.Size-SmallTile)
	}
	switch {
	case t.Tumble > 0:
		die, top = t.tumbled(pool, place), ""
		look = tileLook{border: lipgloss.RoundedBorder(), pen: t.Theme.Muted}
		if t.Working[pool].Dice[place].Flags.Has(engine.Picked) {
			look = t.pickedLook(pool)
		}
	case t.Picked != nil && t.Picked[inLine]:
		look = t.pickedLook(pool)
	}
	lines := t.framed(look, top, t.face(shape, die), inside)
	for i := 0; t.Picked != nil && i < len(lines); i++ {
		lines[i] = spot(inLine, inside+2) + lines[i]
	}
	return brick{lines, inside + 2}
}

func (t Tiles) framed(look tileLook, top string, face []string, inside int) []string {
	b, bottom, topPen := look.border, look.mark, look.pen
	if t.Size == LargeTile && render.Width(look.word) <= inside {
		bottom = look.word
	}
	if t.Picked != nil {
		topPen = t.Theme.Strong
	}
	edge := func(left, rule, right, label string, pen render.Pen) string {
		rest := max(inside-render.Width(label), 0)
		before, after := left+strings.Repeat(rule, rest/2), strings.Repeat(rule, rest-rest/2)+right
		return look.pen.Draw(before) + pen.Draw(label) + look.pen.Draw(after)
	}
	lines := []string{edge(b.TopLeft, b.Top, b.TopRight, top, topPen)}
	for _, line := range face {
		line = render.Center(render.Spaces((inside-render.Width(line))%2)+line, inside)
		lines = append(lines, look.pen.Draw(b.Left)+look.facePen.Draw(line)+look.pen.Draw(b.Right))
	}
	return append(lines, edge(b.BottomLeft, b.Bottom, b.BottomRight, bottom, look.pen))
}

func (t Tiles) pickedLook(pool int) tileLook {
	look := tileLook{lipgloss.DoubleBorder(), t.Theme.Heading, t.Theme.Picked, pickedMark, "picked"}
	if tint, isTinted := t.tint(pool); isTinted {
		look.pen = tint
	}
	return look
}

// namesShapes reports whether there is room or need to say which die is which.
func (t Tiles) namesShapes() bool {
	first := t.Working[t.Working.FirstPool()].Shape
	isOther := func(piece engine.Piece) bool { return len(piece.Dice) > 0 && piece.Shape != first }
	return t.Size == LargeTile || slices.ContainsFunc(t.Working, isOther)
}

// leastInside keeps the tiles of a pool alike.
func (t Tiles) leastInside(shape syntax.Shape) int {
	digits := max(len(text.Number(shape.Highest())), len(text.Number(shape.Lowest())))
	if isFate(shape) {
		digits = 1
	}
	if t.Size == LargeTile {
		return max(3*digits+2, 9)
	}
	return digits + 2
}

func isFate(shape syntax.Shape) bool { return shape == syntax.Fate || shape == syntax.FateBlanks }

// pastOf gives the faces that a die's value hides.
func pastOf(die engine.Die) string {
	const longest = 13
	switch {
	case die.Past == nil:
		return ""
	case len(die.Chain) > 1:
		return text.Shorten(numbers(die.Chain, "+"), longest)
	case len(die.Replaced) > 0:
		return text.Shorten("was "+numbers(die.Replaced, ","), longest)
	}
	return ""
}

// tileLook is how a tile shows what happened to its die, with and without colour.
type tileLook struct {
	border       lipgloss.Border
	pen, facePen render.Pen
	mark, word   string // for a small tile, and for a large one
}

var dashedBorder = lipgloss.Border{
	Top: "╌", Bottom: "╌", Left: "╎", Right: "╎",
	TopLeft: "╭", TopRight: "╮", BottomLeft: "╰", BottomRight: "╯",
}

func (t Tiles) look(pool int, die engine.Die) tileLook {
	theme := t.Theme
	thin := lipgloss.RoundedBorder()
	if die.Flags.Has(engine.Card) {
		thin = lipgloss.NormalBorder()
	}
	thick := lipgloss.ThickBorder()
	natural := 0.0
	if (die.Value == 1 || die.Value == 20) && pool == t.Working.FirstPool() {
		if face, found := t.Working.Natural(); found {
			natural = face
		}
	}
	var look tileLook
	switch flags := die.Flags; {
	case flags.Has(engine.Dropped):
		look = tileLook{dashedBorder, theme.Muted, theme.Muted, "×", "dropped"}
	case flags.Has(engine.CriticalSuccess) || natural == 20:
		look = tileLook{thick, theme.Good, theme.Good, "★", "★"}
	case flags.Has(engine.CriticalFailure|engine.Bane) || natural == 1:
		look = tileLook{thick, theme.Bad, theme.Bad, "▼", "▼"}
	case isSuccess(die):
		look = tileLook{thick, theme.Good, theme.Good, "✓", "success"}
	case flags.Has(engine.Failure):
		look = tileLook{thick, theme.Bad, theme.Bad, "-1", "failure"}
	case flags.Has(engine.Counted):
		look = tileLook{border: thick, pen: theme.Heading, facePen: theme.Heading}
	case flags.Has(engine.AnyExplosion):
		return tileLook{thick, theme.Exploded, theme.Exploded, "!", "exploded!"}
	case flags.Has(engine.AnyChange | engine.Picked | engine.Turned):
		look = tileLook{border: thin, pen: theme.Changed, facePen: theme.Strong}
	default:
		look = tileLook{border: thin, facePen: theme.Strong}
	}
	if die.Flags&(engine.Tested|engine.Counted|engine.Dropped) == engine.Tested {
		look.pen, look.facePen = theme.Muted, render.Pen{}
	}
	if card, _ := cardOf(die); card.isRed() && !die.Flags.Has(engine.Dropped) {
		look.facePen = theme.Bad
	}
	if tint, isTinted := t.tint(pool); isTinted && !die.Flags.Has(engine.Dropped|engine.Bane) {
		look.pen = tint
	}
	if die.Flags.Has(engine.AnyExplosion) {
		look.mark += "!"
		look.word += "!"
	}
	return look
}

// tint tells apart the pools of like dice that are counted together, as coloured dice
// do at a table. The first has none.
func (t Tiles) tint(pool int) (pen render.Pen, isTinted bool) {
	own := t.Working[pool]
	earlier := 0
	for _, piece := range slices.Backward(t.Working[:pool]) {
		if piece.Kind == engine.Arrow {
			break
		}
		if piece.Kind == engine.Pool && piece.Shape == own.Shape {
			earlier++
		}
	}
	tints := []render.Pen{t.Theme.Bar, t.Theme.Changed, t.Theme.Accent}
	return tints[earlier%len(tints)], earlier > 0 && own.Dice[0].Flags.Has(engine.Tested)
}

// face returns the lines inside a tile.
func (t Tiles) face(shape syntax.Shape, die engine.Die) []string {
	const widestLabel = 14
	if card, isOne := cardOf(die); isOne {
		return card.face(t.Size)
	}
	face := faceOf(die)
	if isFate(shape) {
		face = strings.NewReplacer("-1", "-", "0", " ", "1", "+").Replace(face)
	}
	if die.Past != nil && die.Side > 0 && die.Label == "" && die.Value == 0 {
		face = " "
	}
	switch {
	case t.Size == SmallTile:
		return []string{face}
	case die.Past != nil && die.Label != "":
		lines := render.Clip(render.Wrap(render.Pen{}, face, widestLabel), widestLabel, 3)
		return slices.Concat(make([]string, (4-len(lines))/2), lines, make([]string, (3-len(lines))/2))
	case shape == syntax.Numbered(6) && shape.Has(die.Value) && !die.Flags.Has(engine.Card):
		return pips[int(die.Value)-1][:]
	}
	lines := make([]string, 3)
	for _, digit := range face {
		parts, found := tileDigits[digit]
		if !found || !t.Theme.Unicode {
			return []string{"", face, ""}
		}
		for row, part := range parts {
			lines[row] += part
		}
	}
	return lines
}

var pips = [6][3]string{
	{"     ", "  ●  ", "     "},
	{"    ●", "     ", "●    "},
	{"    ●", "  ●  ", "●    "},
	{"●   ●", "     ", "●   ●"},
	{"●   ●", "  ●  ", "●   ●"},
	{"●   ●", "●   ●", "●   ●"},
}

var tileDigits = map[rune][3]string{
	'0': {"┏━┓", "┃ ┃", "┗━┛"},
	'1': {"╺┓ ", " ┃ ", "╺┻╸"},
	'2': {"╺━┓", "┏━┛", "┗━╸"},
	'3': {"╺━┓", " ━┫", "╺━┛"},
	'4': {"╻ ╻", "┗━┫", "  ╹"},
	'5': {"┏━╸", "┗━┓", "╺━┛"},
	'6': {"┏━╸", "┣━┓", "┗━┛"},
	'7': {"╺━┓", "  ┃", "  ╹"},
	'8': {"┏━┓", "┣━┫", "┗━┛"},
	'9': {"┏━┓", "┗━┫", "╺━┛"},
	'-': {"   ", "╺━╸", "   "},
	'+': {" ╻ ", "╺╋╸", " ╹ "},
}
