package dicepane

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// oddsView shows the odds of some steps. It never shows those of earlier ones.
type oddsView struct {
	theme   *render.Theme
	request pane.Request
	steps   []chartedStep
	answer  computedOdds
	atLeast bool

	drawn map[oddsRoom]drawnOdds // kept, since a wide distribution is slow to draw
}

type oddsRoom struct {
	pane.Size
	marked bool // what was rolled may be shown
}

type drawnOdds struct {
	lines   []string
	charted bool // they have a chart of the totals
}

type computedOdds struct {
	odds []odds.Odds // of each step
	err  error
}

// follow moves to other steps, or to other rolls of the same.
func (v *oddsView) follow(ctx context.Context, steps []chartedStep) tea.Cmd {
	if !canChart(steps) {
		steps = nil
	}
	known := slices.EqualFunc(steps, v.steps, chartedStep.isLike)
	if !slices.EqualFunc(steps, v.steps, looksLike) {
		v.drawn = nil
	}
	v.steps = steps
	if known {
		return nil
	}
	v.answer = computedOdds{}
	if len(steps) == 0 {
		v.request.Abandon()
		return nil
	}
	return v.request.Ask(ctx, func(ctx context.Context) tea.Msg {
		var answer computedOdds
		line := odds.Line{Rolls: len(steps)}
		for _, step := range steps {
			found := step.known
			if found == nil {
				one, err := line.Of(ctx, step.Expr)
				found = &computedOdds{[]odds.Odds{one}, err}
			}
			if found.err != nil {
				return computedOdds{err: found.err}
			}
			answer.odds = append(answer.odds, found.odds...)
		}
		return answer
	})
}

// canChart reports whether steps can share a scale, which the rows of tables cannot.
func canChart(steps []chartedStep) bool {
	isWords := func(step chartedStep) bool { return engine.PicksWords(step.Expr) }
	return len(steps) == 1 || len(steps) <= mostCharted && !slices.ContainsFunc(steps, isWords)
}

func looksLike(a, b chartedStep) bool {
	return a.isLike(b) && a.Name == b.Name && a.Times == b.Times && a.Roll == b.Roll
}

func (v *oddsView) receive(answer computedOdds) {
	v.answer = answer
	v.drawn = nil
}

func (v *oddsView) toggleAtLeast() pane.Notice {
	v.atLeast = !v.atLeast
	v.drawn = nil
	if v.atLeast {
		return "Each bar is now the chance of that total or better."
	}
	return "Each bar is now the chance of exactly that total."
}

// view draws the odds in at most the room given.
func (v *oddsView) view(room oddsRoom) drawnOdds {
	if len(v.steps) == 0 || room.Height < 1 {
		return drawnOdds{}
	}
	if v.drawn == nil {
		v.drawn = map[oddsRoom]drawnOdds{}
	}
	if _, found := v.drawn[room]; !found {
		lines, charted := v.draw(room)
		v.drawn[room] = drawnOdds{lines[:min(len(lines), room.Height)], charted}
	}
	return v.drawn[room]
}

func (v *oddsView) draw(room oddsRoom) (lines []string, charted bool) {
	switch {
	case v.request.Pending():
		return append(make([]string, room.Height-1), v.theme.Muted.Draw("working out the odds…")), false
	case v.answer.err != nil:
		return render.Wrap(v.theme.Warning, "no odds: "+text.Clean(v.answer.err.Error()), room.Width), false
	}
	return v.panel(room.marked).Draw(room.Width, room.Height)
}

func (v *oddsView) panel(marked bool) diceview.OddsPanel {
	panel := diceview.OddsPanel{Theme: v.theme, Odds: v.answer.odds, AtLeast: v.atLeast, Marked: marked}
	for _, step := range v.steps {
		panel.Rolls = append(panel.Rolls, step.Charted)
	}
	return panel
}
