package resolve

import (
	"maps"
	"slices"

	"dicetui/internal/ledger"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// view is what names mean in one part of the typed line: the line itself, or an amend.
type view struct {
	World
	start    int
	counters syntax.Counters // with what the line has done so far; may be nil
	found    map[string]*Definition
	closed   map[identity]meaning // of those used without arguments
}

// CountersOf returns the counters among some balances, which may be nil.
func CountersOf(balances Balances) syntax.Counters { return tracking{before: balances}.total }

func newView(world World, start int) *view {
	return &view{world, start, CountersOf(world.Balances), map[string]*Definition{}, map[identity]meaning{}}
}

// viewOf returns the view of the part that has a name, or that has led to it.
func (r *resolver) viewOf(name *syntax.Name) *view {
	place := name.Start
	if len(r.within) > 0 {
		place = r.site.Start
	}
	found := r.views[0]
	for _, later := range r.views[1:] {
		if later.start <= place {
			found = later
		}
	}
	return found
}

// counter returns nil for a name that has none.
func (v *view) counter(name string) *Definition {
	if v.counters == nil {
		return nil
	}
	switch total := v.counters(name).(type) {
	case *syntax.Total:
		return standingFor(total.Name, total)
	case *syntax.Bound:
		return standingFor(total.Binding.Name, total)
	}
	return nil
}

func (v *view) counterNames() Definitions {
	names := Definitions{}
	if v.Balances != nil {
		for _, balance := range v.Balances.All() {
			names[text.Fold(balance.Name)] = &Definition{Name: balance.Name}
		}
	}
	return names
}

// tracking is the counters and decks at one place in a line. Nothing in it is ever
// changed, so a table can keep it for its rows.
type tracking struct {
	before  Balances // or nil
	resets  []syntax.Reset
	changed map[string]tracked // since those
}

type tracked struct {
	ledger.Balance
	isRolled bool  // the value of its counter has yet to be found
	dealt    int64 // more cards that are out of its deck, though not yet which
}

// of returns where a name stands, and whether the line has left it so.
func (t tracking) of(name string) (_ tracked, isChanged bool) {
	if changed, found := t.changed[text.Fold(name)]; found {
		return changed, true
	}
	if t.before == nil || slices.ContainsFunc(t.resets, func(reset syntax.Reset) bool { return reset.Covers(name) }) {
		return tracked{}, false
	}
	return tracked{Balance: t.before.Of(name)}, false
}

// total implements syntax.Counters.
func (t tracking) total(name string) syntax.Expr {
	switch found, _ := t.of(name); {
	case found.Counter == nil:
		return nil
	case found.isRolled:
		return &syntax.Total{Name: found.Name, Varies: true}
	default:
		return &syntax.Total{Name: found.Name, Value: found.Value()}
	}
}

// track lets the rest of the line see a change.
func (r *resolver) track(change func(changed map[string]tracked)) {
	changed := map[string]tracked{}
	maps.Copy(changed, r.tracked.changed)
	change(changed)
	r.tracked.changed = changed
	r.views[0].counters = r.tracked.total
	clear(r.views[0].closed)
}

func (r *resolver) set(now tracked) {
	r.track(func(changed map[string]tracked) { changed[text.Fold(now.Name)] = now })
}

// reset returns a shuffle with the name of its deck as that is defined.
func (r *resolver) reset(reset syntax.Reset) syntax.Reset {
	if reset.IsShuffle {
		name := &syntax.Name{Span: syntax.Span{Start: reset.End - len("@"+reset.Name), End: reset.End}, Text: reset.Name}
		deck, _ := r.deck(name)
		reset.Name = deck.Text
	}
	r.tracked.resets = append(slices.Clip(r.tracked.resets), reset)
	r.track(func(changed map[string]tracked) {
		maps.DeleteFunc(changed, func(name string, _ tracked) bool { return reset.Covers(name) })
	})
	return reset
}
