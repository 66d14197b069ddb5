package resolve

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

var (
	errLongChain = fmt.Errorf("the odds follow @last and counters back through at most %d rolls", parser.MaxDepth)
	errTwoHands  = errors.New("the odds cannot follow two hands of one deck into one roll; bind one draw with let")
)

// Standalone returns the rolls of a line so that each has odds of its own. A roll
// that uses @last or a rolled counter first makes the rolls that those come from,
// with a let. Its repeats become separate rolls where they depend on one another.
func Standalone(rolls []Roll) (standalone []Roll, err error) {
	line := earlierRolls{counters: map[string]*syntax.Binding{}, decks: map[string]*dealt{}, hands: map[*syntax.Binding]*dealt{}}
	if !slices.ContainsFunc(rolls, func(roll Roll) bool { return roll.Effect != nil || roll.Unresolved && line.looksBack(roll.Expr) }) {
		return rolls, nil
	}
	for i := range rolls {
		roll := &rolls[i]
		line.start(roll)
		isSplit := roll.Deal != nil || line.looksBack(roll.Expr) && (roll.Counter != nil || syntax.CheckOf(roll.Expr) != nil)
		for repeat := range roll.Times {
			if repeat > 0 && !isSplit && roll.Counter == nil {
				break
			}
			expr := line.referredTo(roll)
			if repeat == 0 || isSplit {
				once := *roll
				if isSplit {
					once.Times = 1
				}
				if once.Expr, err = line.before(expr); err != nil {
					return nil, err
				}
				standalone = append(standalone, once)
			}
			line.add(roll, expr)
		}
	}
	return standalone, nil
}

// looksBack reports whether expr may use what earlier rolls of its line came to.
func (e *earlierRolls) looksBack(expr syntax.Expr) bool {
	return syntax.Contains(expr, func(node syntax.Expr) bool {
		total, isTotal := node.(*syntax.Total)
		return isTotal && total.Varies || len(e.counters) > 0 && syntax.Is[*syntax.Table](node)
	})
}

// Lasts follows @last through the rolls of a line. In a repeat, it is the roll before the
// repeat every time.
type Lasts[Total any] struct {
	Latest Total   // after the rolls so far
	seen   []Total // by each
}

// Start is for the first time of each roll. It returns what @last is in it.
func (l *Lasts[Total]) Start(roll *Roll) Total {
	if roll.Repeats > 0 {
		l.Latest = l.seen[len(l.seen)-roll.Repeats]
	}
	l.seen = append(l.seen, l.Latest)
	return l.Latest
}

// earlierRolls binds the total of each roll of a line, and each value of its counters.
type earlierRolls struct {
	bindings []*syntax.Binding // in order
	lasts    Lasts[*syntax.Binding]
	last     *syntax.Binding // as this roll sees it
	counters map[string]*syntax.Binding
	decks    map[string]*dealt
	hands    map[*syntax.Binding]*dealt
	inRows   []*syntax.Binding // the counters that a row may name
}

// dealt is a deck as the line found it or shuffled it, and how many cards have gone since.
type dealt struct {
	ledger.Balance
	cards int
}

func (e *earlierRolls) bind(name string, value syntax.Expr) *syntax.Binding {
	binding := &syntax.Binding{Written: name, Name: name, Value: value}
	e.bindings = append(e.bindings, binding)
	return binding
}

func (e *earlierRolls) start(roll *Roll) {
	e.last = e.lasts.Start(roll)
	if roll.Effect == nil || roll.Effect.Before == nil {
		return
	}
	posting, before := roll.Effect.Posting, *roll.Effect.Before
	key := text.Fold(posting.Name)
	e.decks[key], e.counters[key] = &dealt{Balance: before}, nil
	if was := posting.Was(before); was != nil {
		e.counters[key] = e.bind(posting.Name, syntax.Constant(syntax.Span{}, *was))
	}
}

// referredTo returns a roll's formula, with bindings for @last and the counters.
func (e *earlierRolls) referredTo(roll *Roll) syntax.Expr {
	expr := roll.Expr
	if roll.Deal != nil {
		deck := e.decks[text.Fold(roll.Effect.Posting.Name)]
		expr = forOdds(roll.From(deck.Balance).(*syntax.Draw), deck.cards)
	}
	if !e.looksBack(expr) {
		return expr
	}
	totals := maps.Clone(e.counters)
	totals[syntax.LastName] = e.last
	bound := func(node syntax.Expr) syntax.Expr {
		if total, isTotal := node.(*syntax.Total); isTotal && total.Varies && totals[text.Fold(total.Name)] != nil {
			return &syntax.Bound{Span: total.Span, Binding: totals[text.Fold(total.Name)]}
		}
		return node
	}
	return syntax.Rewrite(expr, func(node syntax.Expr) syntax.Expr {
		table, isTable := node.(*syntax.Table)
		if !isTable || table.Counters == nil {
			return bound(node)
		}
		for name, binding := range e.counters {
			if syntax.Is[*syntax.Bound](bound(table.Counters(name))) {
				e.inRows = append(e.inRows, binding)
			}
		}
		seeing := *table
		seeing.Counters = func(name string) syntax.Expr { return bound(table.Counters(name)) }
		return &seeing
	})
}

func (e *earlierRolls) add(roll *Roll, expr syntax.Expr) {
	total := e.bind(syntax.LastName, totalOf(expr))
	if !roll.IsPassedOver() {
		e.lasts.Latest = total
	}
	if roll.Effect == nil {
		return
	}
	posting := roll.Effect.Posting
	key := text.Fold(posting.Name)
	var now syntax.Expr = &syntax.Bound{Binding: total}
	switch posting.Operation {
	case ledger.Deal:
		e.decks[key].cards += roll.Deal.Cards
		e.hands[total] = e.decks[key]
		return
	case ledger.Add:
		now = &syntax.Binary{Operator: arithmetic.Add, Left: &syntax.Bound{Binding: e.counters[key]}, Right: now}
	case ledger.Take:
		now = &syntax.Binary{Operator: arithmetic.Subtract, Left: &syntax.Bound{Binding: e.counters[key]}, Right: now}
	}
	if bounds := posting.Bounds; bounds != nil {
		now = call("within "+bounds.String(), arithmetic.Rising, now, bounds.Clamp)
	}
	e.counters[key] = e.bind(posting.Name, now)
}

// before returns a formula after the earlier rolls that it needs.
func (e *earlierRolls) before(expr syntax.Expr) (syntax.Expr, error) {
	used := map[*syntax.Binding]bool{}
	uses := &syntax.Group{SubRolls: []syntax.Expr{expr}}
	if syntax.Contains(expr, syntax.Is[*syntax.Table]) {
		for _, binding := range e.inRows {
			uses.SubRolls = append(uses.SubRolls, &syntax.Bound{Binding: binding})
		}
	}
	syntax.Walk(uses, func(node syntax.Expr) bool {
		if bound, isBound := node.(*syntax.Bound); isBound {
			used[bound.Binding] = true
		}
		return true
	})
	if len(used) == 0 {
		return expr, nil
	}
	needed := slices.DeleteFunc(slices.Clone(e.bindings), func(binding *syntax.Binding) bool { return !used[binding] })
	dealtFrom := map[*dealt]bool{}
	for _, binding := range needed {
		if deck := e.hands[binding]; dealtFrom[deck] {
			return nil, errTwoHands
		} else if deck != nil {
			dealtFrom[deck] = true
		}
	}
	switch {
	case len(needed) == 0:
		return expr, nil
	case len(needed) > parser.MaxDepth:
		return nil, errLongChain
	}
	return &syntax.Let{Span: expr.Where(), Bindings: needed, Body: expr}, nil
}

// totalOf returns a roll as a plain number: the let hides its dice, and the
// function rounds it and drops its verdict.
func totalOf(roll syntax.Expr) syntax.Expr {
	if syntax.CheckOf(roll) != nil {
		roll = syntax.Rewrite(roll, func(node syntax.Expr) syntax.Expr {
			if check, isCheck := node.(*syntax.Check); isCheck {
				return check.Left
			}
			return node
		})
	}
	span := roll.Where()
	rolled := &syntax.Binding{Span: span, Written: "roll", Name: "roll", Value: roll}
	total := call("total", arithmetic.Rising, &syntax.Bound{Span: span, Binding: rolled}, arithmetic.RoundTotal)
	return &syntax.Let{Span: span, Bindings: []*syntax.Binding{rolled}, Body: total}
}

// call applies a function that the notation lacks.
func call(name string, trend arithmetic.Trend, argument syntax.Expr, apply func(float64) float64) syntax.Expr {
	function := &arithmetic.Function{Name: name, Least: 1, Most: 1, Trend: trend, Apply: func(x []float64) (float64, error) { return apply(x[0]), nil }}
	return &syntax.Call{Span: argument.Where(), Function: function, Arguments: []syntax.Expr{argument}}
}
