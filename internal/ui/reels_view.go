package ui

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"dicetui/internal/present"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// reelGeometry is how the pane's room is shared out.
type reelGeometry struct {
	left, top int // of the grid's frame
	cell      size
	spacious  bool // the caption has a line of its own, and there is air between the parts
	tableRows int  // for scores, under the heading
}

func (r *reelPane) wantedWidth() int {
	screen := r.real()
	return max((r.theme.ReelsOf(screen).CellWidth+1)*screen.Rules.Reels+1, 41)
}

func (r *reelPane) geometry() (g reelGeometry) {
	const widestCell, frameRows, noteAndHeading, air = 15, 2, 2, 3
	screen := r.real()
	rules := screen.Rules
	g.cell = size{min(max((r.room.width-1)/rules.Reels-1, 1), widestCell), 1}
	spare := r.room.height - frameRows - rules.Rows - noteAndHeading - len(screen.Scores)
	for _, taller := range []int{3, 5} {
		if spare >= 2*rules.Rows && g.cell.width >= 3*taller {
			g.cell.height, spare = taller, spare-2*rules.Rows
		}
	}
	g.spacious = spare >= air
	if g.spacious {
		g.top = min((spare-air)/2, 1)
	}
	g.left = max((r.room.width-(g.cell.width+1)*rules.Reels-1)/2, 0)
	g.tableRows = len(screen.Scores)
	if spare < 0 {
		g.tableRows = max(g.tableRows+spare-1, 1) // one row says how many are out of view
	}
	return g
}

// scene is what the grid shows at one moment, and the words that go with it.
type scene struct {
	before, after slots.Screen
	mark          func(slots.Cell) present.Mark
	caption, note string
	under         []string
}

func (r *reelPane) view() panel {
	g := r.geometry()
	s := r.scene(g)
	reels := present.Reels{
		Rules: s.after.Rules, Grid: s.after.Grid, Mark: s.mark, Under: s.under,
		CellWidth: g.cell.width, CellHeight: g.cell.height,
	}
	words := []string{present.Center(s.note, r.room.width)}
	if g.spacious {
		words = []string{"", present.Center(s.caption, r.room.width), words[0], ""}
	} else {
		reels.Caption = s.caption
	}
	lines := slices.Concat(make([]string, g.top), present.Indent(r.theme.Reels(reels), g.left), words, r.table(s, g))
	return panel{title: r.title(), footer: r.tally.String(), lines: lines}
}

func (r *reelPane) title() string {
	name := titlePen(r.theme, r.focused).Draw("Reels")
	switch {
	case len(r.tried) > 0:
		return r.theme.Wild.Draw("What-if") + " · not in history or tally"
	case r.recalled != nil:
		return name + " · the spin of " + r.recalled.Time.Format("2 Jan 15:04")
	}
	ways := " · " + text.Count(r.game.MostWays(), "way")
	return present.FirstToFit(r.room.width-3, name+" · "+r.game.Name+ways, name+ways)
}

func (r *reelPane) table(s scene, g reelGeometry) []string {
	all := r.theme.Scores(s.before, s.after, r.room.width)
	heading, rows := all[:1], all[1:]
	shown := rows[min(r.tableTop, len(rows)):min(r.tableTop+g.tableRows, len(rows))]
	lines := slices.Concat(heading, shown)
	if len(shown) < len(rows) {
		lines = append(lines, r.theme.Muted.Draw(fmt.Sprintf("%d to %d of %d · pgup pgdown", r.tableTop+1, r.tableTop+len(shown), len(rows))))
	} else if r.sheet != nil && reflect.DeepEqual(r.real().Rules, &r.game.Rules) {
		const gap, leastScores = 6, 50 // the scores widen in a what-if
		pays := r.theme.PayTable(&r.game.Rules, *r.sheet)
		if left := max(present.Widest(lines), leastScores); left+gap+present.Widest(pays) < r.room.width {
			lines = present.Beside(lines, pays, left+gap-present.Widest(lines))
		}
	}
	return present.Indent(lines, (r.room.width-present.Widest(lines))/2)
}

func (r *reelPane) scene(g reelGeometry) scene {
	if r.animation.target != nil {
		screen, stopped := r.turning()
		return scene{before: screen, after: screen, mark: func(cell slots.Cell) present.Mark {
			return markIf(cell.Reel >= stopped, present.Turning)
		}}
	}
	s := scene{before: r.real(), after: r.whatIf()}
	s.mark = func(cell slots.Cell) present.Mark {
		explained := r.focused && s.after.Rules.CountsFor(s.after.Grid.At(cell), s.after.Grid.At(r.cursor))
		return markIf(s.after.Wins(cell), present.Winning) | markIf(explained, present.Explained) |
			markIf(slices.Contains(r.tried, cell), present.Tried) | markIf(r.focused && cell == r.cursor, present.Cursor)
	}
	s.caption, s.note = r.outcome(s)
	if r.focused {
		r.explain(&s, g)
	}
	return s
}

func markIf(applies bool, mark present.Mark) present.Mark {
	if applies {
		return mark
	}
	return 0
}

// outcome says what the screen wins.
func (r *reelPane) outcome(s scene) (caption, note string) {
	t := r.theme
	switch {
	case len(r.tried) > 0:
		return "would win " + t.Change(s.before.Win.String(), s.after.Win.String(), t.Strong), present.Winners(s.after)
	case r.tally.Spins == 0 && r.recalled == nil:
		return "", t.Muted.Draw(r.keys.spin.Help().Key + " spins, for " + r.game.Bet.String() + " play coins")
	case s.after.Win == 0:
		return t.Muted.Draw("no win"), ""
	}
	return t.Win.Draw("win " + s.after.Win.String()), present.Winners(s.after)
}

// explain turns the note and the foot of the grid to the symbol under the cursor.
func (r *reelPane) explain(s *scene, g reelGeometry) {
	t, rules := r.theme, s.after.Rules
	id := s.after.Grid.At(r.cursor)
	name := t.SymbolPen(rules, id).Draw(rules.Symbols[id].Name)
	score, scored := s.after.ScoreOf(id)
	switch {
	case !scored:
		s.note = name + " " + present.StandsIn(rules, id)
		if !rules.WildReels[r.cursor.Reel] {
			s.note = t.Warning.Draw(fmt.Sprintf("the strip of reel %d has no wild", r.cursor.Reel+1))
		}
	case rules.Symbols[id].Scatter:
		s.note = fmt.Sprintf("%s scatters: %d showing, pays %s", name, score.Showing(), score.Win)
	default:
		product, wildNote := name+": "+present.Product(score.Counts), t.WildNote(rules, score)
		s.under = t.WildHints(rules, score, g.cell.width)
		s.note = t.Muted.Draw(cmp.Or(wildNote, "under each reel: one more wild there"))
		s.caption = present.FirstToFit((g.cell.width+1)*rules.Reels-3, strings.TrimPrefix(s.caption+" · ", " · ")+product, product)
	}
}
