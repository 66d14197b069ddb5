package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file turns what a line does to counters and decks into entries of the ledger.

// mostEntries keeps the ledger small enough to be worked out again at once.
const mostEntries = 10_000

// HasEffects reports whether the line changes a counter or a deck.
func (p *Plan) HasEffects() bool {
	return len(p.Resets) > 0 || slices.ContainsFunc(p.Steps, func(step Step) bool { return step.Effect != nil })
}

// Reset is a reset or a shuffle, with what it finds. Of a counter or a deck that the
// line itself has changed, it knows only the name.
type Reset struct {
	syntax.Reset
	Found  []ledger.Balance
	IsIdle bool // it shuffles a deck that is full
}

// findResets gives each reset what it covers, and refuses one that covers nothing.
func (p *Plan) findResets(world resolve.World) error {
	if len(p.Resets) == 0 {
		return nil
	}
	live, step := ledger.Balances{}, 0
	if world.Balances != nil {
		for _, balance := range world.Balances.All() {
			live[text.Fold(balance.Name)] = balance
		}
	}
	for i := range p.Resets {
		reset := &p.Resets[i]
		for ; step < reset.After; step++ {
			if effect := p.Steps[step].Effect; effect != nil {
				live[text.Fold(effect.Entry.Name)] = ledger.Balance{Name: effect.Entry.Name}
			}
		}
		for _, key := range slices.Sorted(maps.Keys(live)) {
			if reset.Covers(key) {
				reset.Found = append(reset.Found, live[key])
				delete(live, key)
			}
		}
		if reset.Found == nil && reset.IsShuffle {
			reset.Found, reset.IsIdle = []ledger.Balance{{Name: reset.Name}}, true
		} else if reset.Found == nil {
			return p.nothingToReset(reset, live.All())
		}
	}
	return nil
}

func (p *Plan) nothingToReset(reset *Reset, live []ledger.Balance) error {
	fault := &parser.Error{Span: reset.Span, Line: p.Line, Message: "there is no counter or dealt deck to reset"}
	if reset.Name == "" {
		return fault
	}
	fault.Message = fmt.Sprintf("@%s has no counter or dealt deck, and reset never removes a definition", text.Shorten(reset.Name, 40))
	var names []string
	for _, balance := range live {
		names = append(names, balance.Name)
	}
	fault.Hint = resolve.DidYouMean(resolve.Likely(reset.Name, names))
	fault.Unfinished = reset.End == len(p.Line) && fault.Hint != ""
	return fault
}

// posting is what a line has done so far, while it is rolled.
type posting struct {
	balances ledger.Balances
	entries  []ledger.Entry
}

// reset takes in the resets that follow so many steps.
func (p *posting) reset(resets []Reset, after int) {
	for _, reset := range resets {
		for i := 0; reset.After == after && i < len(reset.Found); i++ {
			p.entries = append(p.entries, ledger.Entry{Name: reset.Found[i].Name, Operation: ledger.Reset})
		}
	}
}

// start returns the formula of a step, once its counter or deck is as the step finds it.
func (p *posting) start(step *Step, isFirst bool, roller *engine.Roller) syntax.Expr {
	if step.Effect == nil {
		return step.Expr
	}
	if p.balances == nil {
		p.balances = ledger.Balances{}
	}
	key := text.Fold(step.Effect.Entry.Name)
	if isFirst && step.Effect.Before != nil {
		p.balances[key] = *step.Effect.Before
	}
	if was := step.Effect.Entry.Was(p.balances[key]); was != nil {
		roller.SetTotal(key, was)
	}
	return step.From(p.balances[key])
}

// post makes the entry of the latest roll, and notes on that what it did.
func (p *posting) post(step *Step, rolls []history.Roll, roller *engine.Roller) error {
	if step.Effect == nil {
		return nil
	}
	entry, roll := step.Effect.Entry, &rolls[len(rolls)-1]
	entry.Roll = len(rolls) - 1
	if entry.Operation == ledger.Deal {
		entry.Hand = &ledger.Deck{Edition: entry.Hand.Edition, Size: entry.Hand.Size, Out: roll.Hand.Cards}
	} else {
		entry.Amount = roll.Total
	}
	before := p.balances.Of(entry.Name)
	p.balances.Post(entry)
	p.entries = append(p.entries, entry)
	if deck := p.balances.Of(entry.Name).Deck; deck != nil {
		roll.Deck = deckChange(entry.Name, deck)
		return nil
	}
	roll.Counter = counterChange(entry, before)
	roller.SetTotal(text.Fold(entry.Name), &roll.Counter.Now)
	return resolve.CheckValue(roll.Counter.Now)
}

func deckChange(name string, deck *ledger.Deck) *history.DeckChange {
	return &history.DeckChange{Name: name, Left: deck.Left(), Size: deck.Size}
}

func counterChange(entry ledger.Entry, before ledger.Balance) *history.CounterChange {
	now := entry.Apply(before).Counter.Value
	return &history.CounterChange{
		Name: entry.Name, Was: entry.Was(before), Now: now, Set: entry.Operation == ledger.Set,
		Bounds: entry.Bounds, Beyond: arithmetic.RoundTotal(entry.Unbounded(before) - now),
	}
}

var errTooOld = fmt.Errorf("what it did to a counter or a deck stays: only the last %d such lines since the history was upgraded or cleared can be taken back", ledger.Reach)

// versionOf returns the ledger with the line that a change is of. That is nil if the line made no entries.
func versionOf(h *history.History, played *Played) (ledger.Ledger, *ledger.Line, error) {
	if !played.plan.HasEffects() {
		return ledger.Ledger{}, nil, nil
	}
	book, err := h.Store().Ledger()
	version := book.Find(played.key)
	if err == nil && version == nil && slices.ContainsFunc(played.Rolls, hasEffect) {
		err = fmt.Errorf("%s is too old to reroll or amend, and %w", text.Shorten(played.Line, 40), errTooOld)
	}
	return book, version, err
}

func hasEffect(roll history.Roll) bool { return roll.Counter != nil || roll.Deck != nil }

// revised returns the entries of a line with the totals of its new rolls, and notes on
// those what they do now.
func revised(book *ledger.Ledger, version *ledger.Line, rolls []history.Roll) []ledger.Entry {
	entries, changes := slices.Clone(version.Entries), make([]*history.CounterChange, len(rolls))
	inPlace, later := book.Around(version.Place)
	for i := range entries {
		entry := &entries[i]
		if entry.Operation != ledger.Reset {
			entry.Amount = rolls[entry.Roll].Total
			changes[entry.Roll] = counterChange(*entry, inPlace.Of(entry.Name))
		}
		inPlace.Post(*entry)
	}
	was, now, isOverwritten := book.Balances(), maps.Clone(inPlace), map[string]bool{}
	for key, entries := range later {
		now.Post(entries...)
		isOverwritten[key] = slices.ContainsFunc(entries, func(entry ledger.Entry) bool { return entry.Operation.Overwrites() })
	}
	for i, change := range changes {
		roll := &rolls[i]
		if roll.Counter == nil {
			continue
		}
		switch key := text.Fold(roll.Counter.Name); {
		case change == nil || isOverwritten[key]:
			roll.Warn([]string{fmt.Sprintf("@%s has been set, reset or defined since, so this leaves it as it is", roll.Counter.Name)})
			change = moved(was[key], now[key])
		case inPlace[key].Counter != nil && now[key].Counter != nil && later[key] != nil:
			change = cmp.Or(shifted(*change, now[key].Counter.Value-inPlace[key].Counter.Value), moved(was[key], now[key]))
		}
		roll.Counter = change
	}
	return entries
}

// shifted adds what later lines have done, so that a line shows where it leaves its counter.
// It returns nil where a bound keeps that from adding up.
func shifted(change history.CounterChange, by float64) *history.CounterChange {
	if change.Now = arithmetic.RoundTotal(change.Now + by); !change.Set {
		change.Was = new(arithmetic.RoundTotal(*change.Was + by))
	}
	isOutside := func(value float64) bool { return change.Bounds.Clamp(value) != value }
	if change.Beyond != 0 || isOutside(change.Now) || !change.Set && isOutside(*change.Was) {
		return nil
	}
	return &change
}

// moved is a counter before a reroll and after it, or nil if there is none.
func moved(was, now ledger.Balance) *history.CounterChange {
	if now.Counter == nil {
		return nil
	}
	return &history.CounterChange{Name: now.Name, Was: was.Value(), Now: now.Counter.Value, Bounds: now.Counter.Bounds}
}
