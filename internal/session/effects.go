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

// This file turns what a line does to counters and decks into postings of the ledger.

// mostPostings keeps the ledger small enough to be worked out again at once.
const mostPostings = 10_000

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
				live[text.Fold(effect.Posting.Name)] = ledger.Balance{Name: effect.Posting.Name}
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

// lineEffects is what a line has done so far, while it is rolled.
type lineEffects struct {
	balances ledger.Balances
	postings []ledger.Posting
}

// reset takes in the resets that follow so many steps.
func (e *lineEffects) reset(resets []Reset, after int) {
	for _, reset := range resets {
		for i := 0; reset.After == after && i < len(reset.Found); i++ {
			e.postings = append(e.postings, ledger.Posting{Name: reset.Found[i].Name, Operation: ledger.Reset})
		}
	}
}

// start returns the formula of a step, once its counter or deck is as the step finds it.
func (e *lineEffects) start(step *Step, isFirst bool, roller *engine.Roller) syntax.Expr {
	if step.Effect == nil {
		return step.Expr
	}
	if e.balances == nil {
		e.balances = ledger.Balances{}
	}
	key := text.Fold(step.Effect.Posting.Name)
	if isFirst && step.Effect.Before != nil {
		e.balances[key] = *step.Effect.Before
	}
	if was := step.Effect.Posting.Was(e.balances[key]); was != nil {
		roller.SetTotal(key, was)
	}
	return step.From(e.balances[key])
}

// post makes the posting of the latest roll, and notes on that what it did.
func (e *lineEffects) post(step *Step, rolls []history.Roll, roller *engine.Roller) error {
	if step.Effect == nil {
		return nil
	}
	posting, roll := step.Effect.Posting, &rolls[len(rolls)-1]
	posting.Roll = len(rolls) - 1
	if posting.Operation == ledger.Deal {
		posting.Hand = &ledger.Deck{Edition: posting.Hand.Edition, Size: posting.Hand.Size, Out: roll.Hand.Cards}
	} else {
		posting.Amount = roll.Total
	}
	before := e.balances.Of(posting.Name)
	e.balances.Post(posting)
	e.postings = append(e.postings, posting)
	if deck := e.balances.Of(posting.Name).Deck; deck != nil {
		roll.Deck = deckChange(posting.Name, deck)
		return nil
	}
	roll.Counter = counterChange(posting, before)
	roller.SetTotal(text.Fold(posting.Name), &roll.Counter.Now)
	return resolve.CheckValue(roll.Counter.Now)
}

func deckChange(name string, deck *ledger.Deck) *history.DeckChange {
	return &history.DeckChange{Name: name, Left: deck.Left(), Size: deck.Size}
}

func counterChange(posting ledger.Posting, before ledger.Balance) *history.CounterChange {
	now := posting.Apply(before).Counter.Value
	return &history.CounterChange{
		Name: posting.Name, Was: posting.Was(before), Now: now, Set: posting.Operation == ledger.Set,
		Bounds: posting.Bounds, Beyond: arithmetic.RoundTotal(posting.Unbounded(before) - now),
	}
}

var errTooOld = fmt.Errorf("what it did to a counter or a deck stays: only the last %d such lines since the history was upgraded or cleared can be taken back", ledger.Reach)

// versionOf returns the ledger with the line that a change is of. That is nil if the line made no postings.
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

// revised returns the postings of a line with the totals of its new rolls, and notes on
// those what they do now.
func revised(book *ledger.Ledger, version *ledger.Line, rolls []history.Roll) []ledger.Posting {
	postings, changes := slices.Clone(version.Postings), make([]*history.CounterChange, len(rolls))
	inPlace, later := book.Around(version.Place)
	for i := range postings {
		posting := &postings[i]
		if posting.Operation != ledger.Reset {
			posting.Amount = rolls[posting.Roll].Total
			changes[posting.Roll] = counterChange(*posting, inPlace.Of(posting.Name))
		}
		inPlace.Post(*posting)
	}
	was, now, isOverwritten := book.Balances(), maps.Clone(inPlace), map[string]bool{}
	for key, postings := range later {
		now.Post(postings...)
		isOverwritten[key] = slices.ContainsFunc(postings, func(posting ledger.Posting) bool { return posting.Operation.Overwrites() })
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
	return postings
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
