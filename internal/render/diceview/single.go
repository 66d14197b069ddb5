package diceview

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

// wide is the width that the largest totals, and verdicts in large letters, need.
// With less, a "hit" would be drawn larger than a "critical hit".
const wide = 76

// narrowest is the least width worth using beside a headline.
const narrowest = 10

// Single draws a result of one roll: a headline, the facts about it, and the dice.
type Single struct {
	Theme *render.Theme
	Room
	*history.Roll
}

// look is how large to draw a result, and in how many rows.
type look struct {
	scale int // of the headline; 0 is ordinary text
	tiles TileSize
	rows  int
}

// gap is the space beside the headline.
func (l look) gap() int { return max(2, l.scale+1) }

// Draw takes the first of three layouts that holds every die: large tiles, small
// ones, or text. Failing that, it shows the first dice.
func (s Single) Draw() []string {
	const leftToOdds = 2
	if s.Working.DiceCount() > s.Width*s.Most && !isLoop(s.Working) {
		return s.abridged()
	}
	if hand := s.hand(); hand != nil {
		return render.CenterBlock(hand, s.Width)
	}
	largest, textRows := 2, s.Most
	if isLoop(s.Working) { // which is folded to fit
		textRows = max(s.Preferred, s.Most*3/5)
	}
	if s.Width >= wide {
		largest = min(max(s.Preferred/4, 3), 4)
	}
	for _, l := range []look{
		{largest, LargeTile, max(s.Preferred, s.Most*3/5)},
		{2, SmallTile, s.Preferred}, {1, SmallTile, s.Most - leftToOdds},
		{1, NoTile, textRows},
	} {
		if lines := s.arrange(l); lines != nil {
			return render.CenterBlock(lines, s.Width)
		}
	}
	return s.abridged()
}

// hand draws playing cards without a headline, which would only name them. It returns
// nil for any other roll, or if they do not fit.
func (s Single) hand() []string {
	showsCards := false
	for _, die := range s.Working.Dice() {
		_, isOne := cardOf(die)
		showsCards = showsCards || isOne && strings.Contains(s.Verdict, die.Label)
	}
	if !showsCards || !s.WordsOnly {
		return nil
	}
	for _, size := range []TileSize{LargeTile, SmallTile} {
		if lines, whole := s.dice(size, s.Width, s.Most); whole {
			if told := render.Flow(s.described(), s.Width); s.Deck != nil && len(lines)+len(told) <= s.Most {
				return slices.Concat(render.CenterBlock(lines, render.Widest(told)), render.CenterBlock(told, render.Widest(lines)))
			}
			return lines
		}
	}
	return nil
}

// arrange puts the dice beside the headline or under it, whichever takes fewer rows.
// It returns nil if they fit nowhere.
func (s Single) arrange(l look) []string {
	headline := s.headline(l.scale)
	if headline == nil || len(headline) > l.rows {
		return nil
	}
	beside, under := s.diceBeside(l, headline), s.diceUnder(l, headline)
	if beside == nil || under != nil && len(under) <= len(beside) && len(under) > len(headline) {
		return under
	}
	return beside
}

func (s Single) diceBeside(l look, headline []string) []string {
	width := s.Width - render.Widest(headline) - l.gap()
	if width < narrowest {
		return nil
	}
	facts := s.facts(l, width)
	rows := l.rows - len(facts)
	if width < wide/2 && l.tiles != NoTile && s.Working.HasSteps() { // they would be broken up
		rows = min(rows, int(l.tiles))
	}
	dice, whole := s.dice(l.tiles, width, rows)
	if !whole || len(facts) > l.rows {
		return nil
	}
	return render.Level(headline, slices.Concat(facts, dice), l.gap())
}

func (s Single) diceUnder(l look, headline []string) []string {
	top := s.top(l, headline)
	if l.tiles == LargeTile {
		top = append(top, "")
	}
	dice, whole := s.dice(l.tiles, s.Width, l.rows-len(top))
	if !whole || len(top) > l.rows {
		return nil
	}
	if l.tiles == SmallTile && l.scale >= 2 && len(top)+len(dice) < l.rows {
		top = append(top, "")
	}
	width := max(render.Widest(top), render.Widest(dice))
	return slices.Concat(render.CenterBlock(top, width), render.CenterBlock(dice, width))
}

// top is the headline with its facts beside it, or else under it.
func (s Single) top(l look, headline []string) []string {
	if beside := s.Width - render.Widest(headline) - l.gap(); beside >= narrowest {
		if facts := s.facts(l, beside); len(facts) <= len(headline)+1 {
			return render.Level(headline, facts, l.gap())
		}
	}
	return slices.Concat(headline, s.facts(look{}, s.Width))
}

// abridged shows as many of the dice as there is room for.
func (s Single) abridged() []string {
	l := look{scale: 1}
	if s.Preferred < 5 || s.headline(1) == nil {
		l.scale = 0
	}
	lines := s.top(l, s.headline(l.scale))
	if len(lines) > s.Most && s.Most > 1 {
		return append(render.Clip(lines, s.Width, s.Most-1), s.Theme.Muted.Draw(s.More))
	}
	lines = render.Clip(lines, s.Width, s.Most)
	rows := s.Preferred - len(lines)
	dice, whole := s.dice(NoTile, s.Width, rows)
	if !whole && rows > 1 {
		dice, _ = s.dice(NoTile, s.Width, rows-1)
		dice = append(dice, text.Grouped(s.Working.DiceCount())+" dice · "+s.More)
	}
	return slices.Concat(lines, dice)
}

func (s Single) dice(size TileSize, width, height int) (lines []string, whole bool) {
	working := ShownWorking(s.Roll)
	if len(working) == 0 {
		return nil, true
	}
	return Tiles{Theme: s.Theme, Working: working, Size: size, Tumble: s.Tumble}.Draw(width, height)
}

// headline is the total, or the verdict if that is all that matters. It is nil if
// it cannot be had at that scale.
func (s Single) headline(scale int) []string {
	if leadsWithVerdict(s.Roll) {
		return s.hidden(s.largeVerdict(scale))
	}
	total := text.Number(s.Total)
	pen := headlinePen(s.Theme, s.Roll)
	if s.Tumble > 0 {
		total = scrambled(total, s.Tumble)
		pen = s.Theme.Muted
	}
	if !s.Theme.Unicode {
		scale -= scale % 2
	}
	if scale == 0 {
		return []string{s.Theme.Selected.Draw(" "+total+" ") + s.unit()}
	}
	lines := large(s.Theme, pen, total, scale, s.Width-render.Width(s.unit()))
	if lines != nil && s.unit() != "" {
		lines = render.Beside(lines, append(make([]string, len(lines)-1), s.unit()), 0)
	}
	return lines
}

// unit follows a total that would be taken for the roll to hit.
func (s Single) unit() string {
	if !s.DealsDamage() {
		return ""
	}
	return s.hidden([]string{" damage"})[0]
}

// large draws text in large letters without the blank line above them, or returns nil.
func large(t *render.Theme, pen render.Pen, text string, scale, width int) []string {
	lines := render.Large(t, text, scale, width)
	if lines == nil || !t.Unicode && scale%2 == 1 { // half pixels are hard to read in ASCII
		return nil
	}
	return pen.Each(lines[scale/2:]...)
}

// headlinePen shows at a glance how a check went, or else a natural 20 or 1.
func headlinePen(t *render.Theme, roll *history.Roll) render.Pen {
	face, isNatural := roll.Working.Natural()
	switch {
	case roll.Check != nil:
		return TotalPen(t, roll)
	case isNatural && face == 1:
		return t.Bad
	case isNatural && face == 20:
		return t.Good
	}
	return verdictPen(t, roll.Verdict)
}

// largeVerdict draws a few words in large letters, and more of them in a frame.
func (s Single) largeVerdict(scale int) []string {
	const mostLetters, padding = 16, 2
	pen := verdictPen(s.Theme, s.Verdict)
	headed := s.Headed("\n")
	if scale == 0 {
		return render.Wrap(pen, text.Shorten(headed, s.Width*s.Most+1), s.Width)
	}
	for size := scale; size > 0 && len(headed) <= mostLetters && s.Note() == "" && headed == s.Verdict; size-- {
		if lines := large(s.Theme, pen, s.Verdict, size, s.Width); lines != nil {
			return lines
		}
	}
	inside := min(s.Width, 80) - 2*(1+padding)
	if inside < 1 {
		return nil
	}
	words := render.Wrap(s.Theme.Strong, text.Shorten(headed, inside*s.Most), inside)
	frame := pen.Style.UnsetBold().UnsetForeground().Border(lipgloss.ThickBorder()).BorderForeground(pen.Style.GetForeground())
	return strings.Split(frame.Padding(min(scale-1, 1), padding).Render(strings.Join(words, "\n")), "\n")
}

// facts says what the total means, and under that what else there is to say.
func (s Single) facts(l look, width int) (lines []string) {
	meaning := s.Outcome().Only(history.OfVerdict, history.OfCheck, history.OfNatural)
	if leadsWithVerdict(s.Roll) { // the headline has them
		meaning = meaning.Only(history.OfNatural)
	}
	parts := Phrases(s.Theme, meaning.Shortened(s.Width*s.Most+1))
	if len(parts) > 0 && l.scale >= 2 && s.Width >= wide {
		lines = s.largeFact(width)
	}
	if lines != nil {
		parts = parts[1:]
	}
	return s.hidden(slices.Concat(lines, render.Flow(parts, width), render.Flow(s.described(), width)))
}

// described gives the subtotals, the rest of the outcome, and without subtotals the descriptions.
func (s Single) described() []string {
	outcome := s.Outcome()
	subtotals, rest := outcome.Only(history.OfSubtotal), outcome.Without(history.OfVerdict, history.OfCheck, history.OfNatural, history.OfSubtotal)
	parts := Phrases(s.Theme, slices.Concat(subtotals[:min(len(subtotals), s.Width)], rest))
	if len(s.Subtotals) == 0 && len(s.Descriptions) > 0 {
		parts = append(parts, text.Shorten(strings.Join(s.Descriptions, ", "), s.Width))
	}
	return parts
}

// largeFact draws the verdict, or how the check went, in large letters if they fit.
// A margin stays small, so as not to be taken for the total.
func (s Single) largeFact(width int) []string {
	if leadsWithVerdict(s.Roll) || s.Check != nil && s.Verdict != "" || len(s.Verdict) > width {
		return nil
	}
	words := s.Verdict
	margin := ""
	pen := verdictPen(s.Theme, s.Verdict)
	if s.Check != nil {
		words, margin, _ = strings.Cut(s.Check.String(), " ")
		pen = TotalPen(s.Theme, s.Roll)
	}
	lines := large(s.Theme, pen, words, 1, width-1-len(margin))
	if lines == nil || margin == "" {
		return lines
	}
	return render.Beside(lines, []string{"", "", pen.Draw(margin)}, 1)
}

// scrambled returns a number with other digits for each frame.
func scrambled(number string, frame int) string {
	random := rand.New(rand.NewPCG(uint64(frame), 0))
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0' + random.Int32N(10)
		}
		return r
	}, number)
}
