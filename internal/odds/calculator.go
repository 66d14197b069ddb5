package odds

import (
	"context"
	"errors"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
)

// errNoMethod means that the next way of finding the odds should be tried.
var errNoMethod = errors.New("no exact method within the budget")

// The budget. A unit of work is about one multiplication and addition.
const (
	maxWork     = 600_000_000
	maxOutcomes = 1_500_000 // in one list or vector
	cellCost    = 2
	callCost    = 20
	outcomeCost = 100 // to make one, and to sort it among the others
)

// negligible is the chance below which explosions are followed no further.
const negligible = 1e-15

// calculator computes exact distributions. Its methods give up by panicking
// with an abandoned, which run recovers; that keeps the formulas readable.
type calculator struct {
	ctx       context.Context
	cutoff    float64
	work      int
	nextCheck int   // the work at which to look at ctx again
	truncated bool  // an explosion was cut off
	cause     error // the first way in which the roll can fail
}

type abandoned struct{ reason error }

// compute finds the odds by formula.
func compute(ctx context.Context, expr parser.Expr) (Odds, error) {
	c := calculator{ctx: ctx, cutoff: negligible}
	totals, err := c.run(expr)
	if err != nil {
		return Odds{}, err
	}
	odds := summarise(totals, c.cause)
	if !c.truncated || len(totals) == 0 {
		return odds, nil
	}
	// An end of the range is open if it moves with the depth of the explosions.
	shallow := calculator{ctx: ctx, cutoff: 1e-11}
	if totals, err = shallow.run(expr); err != nil || len(totals) == 0 {
		return odds, err
	}
	nearer := summarise(totals, nil)
	odds.OpenBelow, odds.OpenAbove = nearer.Lowest() > odds.Lowest(), nearer.Highest() < odds.Highest()
	odds.HeavyTailed = odds.StdDev-nearer.StdDev > 1e-3*max(odds.StdDev, 1)
	return odds, nil
}

func (c *calculator) run(expr parser.Expr) (totals dist, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case abandoned:
			err = thrown.reason
		default:
			panic(thrown)
		}
	}()
	return c.of(expr), nil
}

func (c *calculator) giveUp() { panic(abandoned{errNoMethod}) }

func (c *calculator) spend(work int) {
	if c.work += work; c.work >= c.nextCheck {
		c.checkBudget()
	}
}

func (c *calculator) checkBudget() {
	if err := c.ctx.Err(); err != nil {
		panic(abandoned{err})
	}
	if c.work > maxWork {
		c.giveUp()
	}
	c.nextCheck = c.work + 1_000_000
}

func (c *calculator) reserve(items, costEach int) {
	if items > maxOutcomes {
		c.giveUp()
	}
	c.spend(items*costEach + callCost)
}

func (c *calculator) allocate(cells int) []float64 {
	c.reserve(cells, cellCost)
	return make([]float64, cells)
}

func (c *calculator) allocateOutcomes(outcomes int) []Outcome {
	c.reserve(outcomes, outcomeCost)
	return make([]Outcome, 0, outcomes)
}

// succeeds notes a way for the roll to fail, whose chance is then left out.
func (c *calculator) succeeds(expr parser.Expr, err error) bool {
	if err != nil && c.cause == nil {
		c.cause = engine.Blame(expr, err)
	}
	return err == nil
}
