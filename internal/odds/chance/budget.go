// Package chance holds distributions, in three forms: a Dist is a sorted list, a
// Vector is dense, and a Table has rows of several cells. It knows nothing of dice.
package chance

import (
	"context"
	"errors"
)

// ErrNoMethod means that the next way of finding the odds should be tried.
var ErrNoMethod = errors.New("no exact method within the budget")

// A unit of work is about one multiplication and addition.
const (
	MaxWork     = 600_000_000
	MaxOutcomes = 1_500_000 // in one distribution
	maxCells    = 4_000_000 // in one Table
	maxKept     = 64 << 20  // bytes, of all that lasts until the work ends

	CellCost    = 2
	CallCost    = 20
	RowCost     = 40  // to look one up
	OutcomeCost = 100 // to make one, and to sort it among the others
	newCellCost = 12  // for its memory
)

// Budget limits work and memory. Its methods give up by panicking, and Try
// recovers; that keeps the formulas readable.
type Budget struct {
	ctx       context.Context
	left      int
	nextCheck int // what is left when ctx is looked at again
	kept      int
}

// NewBudget returns a budget for so much work, which ends early once ctx is done.
func NewBudget(ctx context.Context, work int) *Budget {
	return &Budget{ctx: ctx, left: work, nextCheck: work}
}

// Context returns the one that ends the work.
func (b *Budget) Context() context.Context { return b.ctx }

// Renew starts the whole budget again.
func (b *Budget) Renew() { b.left, b.nextCheck = MaxWork, MaxWork }

type abandoned struct{ reason error }

// Try returns the reason for giving up, if work does.
func (b *Budget) Try(work func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case abandoned:
			err = thrown.reason
		default:
			panic(thrown)
		}
	}()
	work()
	return nil
}

// GiveUp ends the work with ErrNoMethod.
func (b *Budget) GiveUp() { panic(abandoned{ErrNoMethod}) }

// Spend counts work that is about to be done.
func (b *Budget) Spend(work int) {
	b.left -= work
	if b.left <= b.nextCheck {
		b.check()
	}
}

func (b *Budget) check() {
	if err := b.ctx.Err(); err != nil {
		panic(abandoned{err})
	}
	b.Foresee(0)
	b.nextCheck = b.left - 1_000_000
}

// Foresee gives up at once on work that would not fit.
func (b *Budget) Foresee(work int) {
	if work > b.left {
		b.GiveUp()
	}
}

// Keep counts memory that is not given back before the work ends.
func (b *Budget) Keep(bytes int) {
	if b.kept += bytes; b.kept > maxKept {
		b.GiveUp()
	}
}

// Reserve counts a list that is about to be made.
func (b *Budget) Reserve(items, costEach int) {
	if items > MaxOutcomes {
		b.GiveUp()
	}
	b.Spend(items*costEach + CallCost)
}
