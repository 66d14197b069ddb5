package solver

import (
	"context"
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// The costs of the solver's own work.
const (
	operationCost = 12
	stepCost      = 1000 // for the lists of states that one node makes
	beliefCost    = 1000 // for its memory
)

// About how many bytes the solver's own things take.
const (
	nodeSize     = 320
	constantSize = 64
	readSize     = 16
	verdictSize  = 200
	fillSize     = 1000 // with what is made of it until it is listed
	beliefSize   = 200
	cellSize     = 16
	linkSize     = 200
)

// Extras is a set of the ways in which a solver may do better, or else use up its budget.
type Extras uint8

// The extras.
const (
	Tandems     Extras = 1 << iota // see pairing.go
	GivingWay                      // a tandem leaves a "for" to be written out, if the dice that wait do not merge
	Fills                          // of labels, where they roll no dice
	Inlining                       // see inline.go
	Remembering                    // likewise
)

// Solver solves one roll.
type Solver struct {
	*chance.Budget
	verdicts
	Forgoes Extras // those that it must do without
	Used    Extras
	Cause   error // the first way in which the roll can fail
	Inexact bool  // a value can reach arithmetic.Inexact

	observer   pool.Observer
	foreseen   map[syntax.Expr]*operands
	pairings   map[*syntax.Binding]*pairing
	unforeseen bool                                // something has come up that the tree was not lowered for
	found      map[syntax.Expr]arithmetic.Interval // the totals of pools that were cut off
	solved     map[node]*memo[chance.Dist]
	depth      int    // of the machine that is running
	treeSize   int    // in bytes, of what was last lowered
	terms      []Term // nil unless they are kept
	beliefs
}

// New returns a solver that may do so much work, and follows explosions until
// their chance is below cutoff.
func New(ctx context.Context, work int, cutoff float64) *Solver {
	s := &Solver{Budget: chance.NewBudget(ctx, work)}
	s.budget, s.unlabelled[chance.Joined].Joined = s.Budget, true
	s.observer = pool.Observer{Budget: s.Budget, Labels: &s.verdicts, Cutoff: cutoff}
	return s
}

// Solve returns the unrounded totals of expr with their verdicts, and the tree that it made of
// expr, for Bounds. Their chances leave out those of failing. Its error is chance.ErrNoMethod or
// that of the context.
func (s *Solver) Solve(expr syntax.Expr) (results chance.Dist, inlined syntax.Expr, err error) {
	err = s.Try(func() {
		if s.contains(expr, hasUnknownModifier) {
			s.GiveUp()
		}
		inlined = s.inlined(expr)
		results = s.solve(inlined)
	})
	return results, inlined, err
}

func hasUnknownModifier(expr syntax.Expr) bool {
	return slices.ContainsFunc(syntax.ModifiersOf(expr), func(modifier syntax.Modifier) bool { return !pool.Models(modifier) })
}

// uses reports whether an extra may be used, and notes that it is.
func (s *Solver) uses(extra Extras) bool {
	s.Used |= extra &^ s.Forgoes
	return s.Forgoes&extra == 0
}

// Truncated reports whether an explosion was cut off.
func (s *Solver) Truncated() bool { return s.observer.Truncated }

func (s *Solver) solve(expr syntax.Expr) chance.Dist {
	for cause := s.Cause; ; s.Cause = cause {
		s.unforeseen, s.solved, s.Used = false, nil, s.Used&^Tandems
		root := s.lower(expr)
		if s.unforeseen {
			continue
		}
		if len(root.needed().reads) > 0 {
			s.GiveUp() // it was taken out of its let
		}
		if results := s.outcomes(root); !s.unforeseen {
			return results
		}
	}
}

// lower lets go of the tree that it made before.
func (s *Solver) lower(expr syntax.Expr) node {
	s.Keep(-s.treeSize)
	s.treeSize = 0
	return (&lowering{Solver: s, check: syntax.CheckOf(expr)}).value(expr)
}

// succeeds notes a way for the roll to fail, whose chance is then left out.
func (s *Solver) succeeds(site syntax.Expr, err error) bool {
	if err != nil && s.Cause == nil {
		s.Cause = engine.Blame(site, err)
	}
	return err == nil
}

func isExact(number float64) bool { return math.Abs(number) < arithmetic.Inexact }

func (s *Solver) noteSize(number float64) {
	if isExact(number) {
		return
	}
	s.Inexact = true
	if math.IsInf(number, 0) {
		s.GiveUp() // dice whose sum overflows
	}
}

// contains is syntax.Contains, within the budget.
func (s *Solver) contains(expr syntax.Expr, wanted func(syntax.Expr) bool) bool {
	return syntax.Contains(expr, func(node syntax.Expr) bool {
		s.Spend(chance.CallCost)
		return wanted(node)
	})
}
