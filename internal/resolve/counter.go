package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Effect is what a roll does to a counter or a deck.
type Effect struct {
	Posting ledger.Posting  // which lacks the total or the cards
	Before  *ledger.Balance // nil if an earlier roll of the line has decided it
}

func (r *resolver) effect(posting ledger.Posting) *Effect {
	if before, isChanged := r.tracked.of(posting.Name); !isChanged {
		return &Effect{posting, &before.Balance}
	}
	return &Effect{Posting: posting}
}

// ErrHasDice is the cause of the error for a counter that would hide a roll.
var ErrHasDice = errors.New("a counter cannot lie over dice")

// CheckValue refuses a number that a counter could not hold exactly.
func CheckValue(value float64) error {
	if math.Abs(value) >= 1e15 {
		return errors.New("a counter is limited to 15 digits")
	}
	return nil
}

// assigning resolves a roll that changes a counter, and lets the rest of the line see that.
func (r *resolver) assigning(typed syntax.Roll) Roll {
	posting := r.postingFor(typed)
	typed.Counter = &syntax.Assignment{Span: typed.Counter.Span, Name: posting.Name, Operation: posting.Operation}
	effect := r.effect(posting)
	before, _ := r.tracked.of(posting.Name)
	if typed.Times > 1 && posting.Was(before.Balance) != nil { // each time sees the one before
		r.set(tracked{Balance: posting.Apply(before.Balance), isRolled: true})
	}
	r.named = false
	rolls := r.amendedRolls(typed, scope{})
	if len(rolls) != 1 || rolls[0].Times != typed.Times {
		panic(r.fault(typed.Expr.Where(), fmt.Errorf("this makes several rolls, and @%s can take only one", posting.Name)))
	}
	roll := r.finished(rolls[0])
	effect.Posting.Bounds = cmp.Or(limitsOf(roll.Bounds), posting.Bounds)
	roll.Effect, posting = effect, effect.Posting

	total, err := r.constants.Constant(roll.Expr)
	posting.Amount = arithmetic.RoundTotal(total)
	roll.isBookkeeping = err == nil || !syntax.HasDice(roll.Expr) && !syntax.Contains(roll.Expr, syntax.Is[*syntax.Table])
	r.set(tracked{Balance: posting.Apply(before.Balance), isRolled: err != nil || typed.Times > 1 || before.isRolled && posting.Operation != ledger.Set})
	return roll
}

// postingFor finds the counter that a roll changes, or else the definition that it starts from.
func (r *resolver) postingFor(typed syntax.Roll) ledger.Posting {
	name := &syntax.Name{Span: typed.Counter.Span, Text: typed.Counter.Name}
	posting := ledger.Posting{Name: name.Text, Operation: typed.Counter.Operation}
	definition := r.search(name, scope{})
	switch {
	case text.Fold(name.Text) == syntax.LastName:
		panic(r.fault(name.Span, fmt.Errorf("@%s is the total of the roll before, and cannot be a counter", name.Text)))
	case (definition == nil || definition.GivesWay) && posting.Operation == ledger.Set:
		return posting
	case definition == nil:
		fault := r.unknown(name, scope{})
		fault.Hint = strings.TrimSpace(fault.Hint + fmt.Sprintf(" write @%s := 0 to start a counter", name.Text))
		panic(fault)
	}
	posting.Name = definition.Name
	if counter, _ := r.tracked.of(posting.Name); counter.Counter != nil {
		if posting.Bounds = counter.Counter.Bounds; posting.Bounds == nil {
			posting.Bounds = r.definedBounds(name)
		}
		return posting
	}
	posting.Start, posting.Bounds = r.numberOf(name, definition)
	// A file may say how a monster's hit points are rolled, for a counter to keep one such roll.
	isOwnRoll := definition.Source != "" && posting.Operation == ledger.Set && slices.Contains(Mentions(syntax.Line{Rolls: []syntax.Roll{typed}}), text.Fold(name.Text))
	if posting.Start == nil && !isOwnRoll {
		fault := r.fault(name.Span, ErrHasDice).Hinting("give the counter another name")
		fault.Message = fmt.Sprintf("@%s is a roll, and a counter can lie only over a number", name.Text)
		if definition.Source != "" && posting.Operation != ledger.Set {
			fault.Hinting("write @%s := @%[1]s to roll it once and keep the total", name.Text)
		}
		panic(fault)
	}
	return posting
}

// definedBounds returns any bounds that the definition under a counter has gained.
func (r *resolver) definedBounds(name *syntax.Name) *ledger.Bounds {
	lookup := r.viewOf(name).Definitions
	if lookup == nil {
		return nil
	}
	under, _ := lookup.Find(name.Text) // a counter outlasts a fault in its file
	if under == nil || under.Table != nil || under.Line.Rolls[0].Bounds == nil {
		return nil
	}
	return limitsOf(r.meaning(name, under, arguments{}).rolls[0].Bounds)
}

// numberOf returns what a definition comes to, or nil if that takes dice or arguments.
func (r *resolver) numberOf(name *syntax.Name, definition *Definition) (*float64, *ledger.Bounds) {
	if definition.Table != nil || definition.required() > 0 {
		return nil, nil
	}
	amending := r.amending // which is for the roll, and not for what it changes
	r.amending.arguments = nil
	rolls := r.call(name, scope{})
	r.amending = amending
	if len(rolls) > 1 || rolls[0].Times > 1 || syntax.HasDice(rolls[0].Expr) {
		return nil, nil
	}
	return new(r.constant(rolls[0].Expr, "what a counter starts from")), limitsOf(rolls[0].Bounds)
}

// constant returns the total of something that may depend on no die.
func (r *resolver) constant(expr syntax.Expr, what string) float64 {
	value, err := r.constants.Constant(expr)
	if errors.Is(err, engine.ErrRolled) || syntax.HasDice(expr) {
		panic(r.fault(expr.Where(), errors.New(what+" cannot depend on a die or on @last")).Hinting("keep that in a counter first, on a line of its own"))
	}
	if err = cmp.Or(err, CheckValue(value)); err != nil {
		panic(r.fault(expr.Where(), err))
	}
	return arithmetic.RoundTotal(value)
}

// bounds puts numbers in place of formulas.
func (r *resolver) bounds(written *syntax.Bounds, names scope) *syntax.Bounds {
	if written == nil {
		return nil
	}
	roll, named := r.roll, r.named
	r.roll = &syntax.Roll{} // the roll inherits nothing from their names
	low, high := r.constant(r.operand(written.Low, names), "a bound"), r.constant(r.operand(written.High, names), "a bound")
	r.roll, r.named = roll, named
	if low > high {
		fault := r.inText(written.Span, fmt.Errorf("the lower bound comes first, and %s is more than %s", text.Number(low), text.Number(high)))
		panic(r.placed(fault.Offer(written.Span, "of "+text.Number(high)+".."+text.Number(low), "")))
	}
	return &syntax.Bounds{Span: written.Span, Low: syntax.Constant(written.Span, low), High: syntax.Constant(written.Span, high)}
}

// limitsOf returns the numbers of resolved bounds, which may be nil.
func limitsOf(bounds *syntax.Bounds) *ledger.Bounds {
	if bounds == nil {
		return nil
	}
	low, _ := syntax.Literal(bounds.Low)
	high, _ := syntax.Literal(bounds.High)
	return &ledger.Bounds{Min: low, Max: high}
}

// checkBoundedNumber holds a definition to its bounds, if it has any.
func (r *resolver) checkBoundedNumber(roll syntax.Roll) {
	if limits := limitsOf(roll.Bounds); limits != nil {
		if value := r.constant(roll.Expr, `a number with bounds, as "of" gives it,`); limits.Clamp(value) != value {
			panic(r.fault(roll.Bounds.Span, fmt.Errorf("%s is not within %s to %s", text.Number(value), text.Number(limits.Min), text.Number(limits.Max))))
		}
	}
}

// NumberOf returns the value of the counter with a name, or else the number of its
// definition. It returns nil for any other name.
func NumberOf(name string, world World) *float64 {
	defer parser.Catch(new(error))
	r := newResolver(world, "@"+name)
	assignment := &syntax.Assignment{Span: syntax.Span{End: len(r.line)}, Name: name, Operation: ledger.Add}
	posting := r.postingFor(syntax.Roll{Counter: assignment})
	before, _ := r.tracked.of(posting.Name)
	return posting.Was(before.Balance)
}
