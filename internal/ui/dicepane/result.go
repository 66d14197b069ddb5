package dicepane

import (
	"slices"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/ui/rollpage"
)

// result is the rolls of a line, or of all the lines of a paste.
type result struct {
	entries     []diceview.NamedRoll   // as they were rolled
	lines       []session.StandingLine // that they are of
	steps       []chartedStep
	stepsBefore []chartedStep      // the last line
	last        session.LineResult // the last line that worked
	english     string             // of that line
	warnings    []string           // the same

	byTotal []diceview.NamedRoll
	sorted  bool
	tally   []string // the sum, and how the rolls came out

	drawn map[diceview.Room][]string
}

// add leaves out the line before, if this one takes its place.
func (r *result) add(line session.LineResult) {
	if last := len(r.lines) - 1; line.Change != nil && last >= 0 && line.Change.Replaces(&r.last) {
		r.entries, r.lines = r.entries[:len(r.entries)-len(r.lines[last].Rolls)], r.lines[:last]
		r.steps = r.stepsBefore
	}
	r.last, r.stepsBefore = line, slices.Clone(r.steps)
	if len(line.Rolls) == 0 && len(r.entries) > 0 {
		return
	}
	if len(r.entries) == 0 {
		r.steps = nil // those of a roll that was only saved
	}
	r.steps = chartedSteps(r.steps, &line)
	r.entries, r.lines = append(r.entries, diceview.Named(line.Rolls)...), append(r.lines, session.StandingLine{Key: line.Key, Rolls: line.Rolls})
}

// finish does, off the update loop, all that takes time in proportion to the rolls.
func (r *result) finish() {
	r.english = rollpage.Reading(r.last.Plan)
	r.warnings = r.last.Warnings()
	diceview.TellApart(r.entries)
	r.byTotal = slices.Clone(r.entries)
	slices.SortStableFunc(r.byTotal, diceview.HighestFirst)
	r.tally = diceview.Tally(r.entries)
}

func (r *result) setSorted(sorted bool) {
	r.sorted = sorted
	r.drawn = nil
}

func (r *result) inOrder() []diceview.NamedRoll {
	if r.sorted {
		return r.byTotal
	}
	return r.entries
}

// rolls returns the rolls in the order that they are shown.
func (r *result) rolls() []history.Roll {
	rolls := make([]history.Roll, len(r.entries))
	for i, e := range r.inOrder() {
		rolls[i] = *e.Roll
	}
	return rolls
}

func (r *result) view(theme *render.Theme, room diceview.Room) []string {
	if len(r.entries) == 0 || room.Most < 1 {
		return nil
	}
	if r.drawn == nil {
		r.drawn = map[diceview.Room][]string{}
	}
	if _, found := r.drawn[room]; found {
		return r.drawn[room]
	}
	if len(r.entries) == 1 {
		r.drawn[room] = diceview.Single{Theme: theme, Room: room, Roll: r.entries[0].Roll}.Draw()
	} else {
		r.drawn[room] = r.list(theme, room).Draw()
	}
	return r.drawn[room]
}

func (r *result) list(theme *render.Theme, room diceview.Room) diceview.List {
	list := diceview.List{Theme: theme, Room: room, Rolls: r.entries, Tally: r.tally, Hint: sortKey.Help().Key + " sorts"}
	if r.sorted && room.Tumble == 0 {
		list.Rolls, list.Hint = r.byTotal, sortKey.Help().Key+" unsorts"
	}
	return list
}

// usesNames reports whether the last line named a roll, whose insides show only on request.
func (r *result) usesNames() bool {
	return slices.ContainsFunc(r.last.Steps[:min(len(r.last.Steps), mostCharted)], func(step session.Step) bool { return step.Expanded != "" })
}
