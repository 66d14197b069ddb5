package odds

import (
	"context"
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/solver"
	"dicetui/internal/syntax"
)

// rare is a chance near that at which explosions are cut off.
const rare = 1e-12

// lookPastExplosions adds what the totals that were found do not show.
func (o *Odds) lookPastExplosions(ctx context.Context, s solution, expr syntax.Expr, found *findings) {
	likely := slices.DeleteFunc(found.totals, func(total chance.Outcome) bool { return total.P <= rare })
	o.HeavyTailed = o.StdDev-measure(likely, nil).StdDev > 1e-3*max(o.StdDev, 1)

	total := s.Bounds(s.expr)
	o.claim(total)
	if o.Check == nil {
		return
	}
	target := arithmetic.Spanning(o.Check.Target)
	if o.Check.Opposed {
		target = s.Bounds(syntax.CheckOf(s.expr).Right)
	}
	if !found.sides.allowRareSides(total, target) {
		return
	}
	if o.setSides(found.sides); o.Check.Success >= rare {
		return
	}
	// A tenth of the budget may find the true chance of so rare a success.
	deeper := solver.New(ctx, chance.MaxWork/10, 1e-200)
	deeper.Forgoes = s.Forgoes | solver.Fills
	if solved, err := solve(deeper, expr); err == nil {
		o.Check.Success = max(o.Check.Success, solved.findings().summarise(expr).Check.Success)
	}
}

// claim sets Min and Max, where the bounds are sure to be reached. A finite one
// also stands if the totals were still heading for it when they were cut off.
func (o *Odds) claim(bounds arithmetic.Interval) {
	end := func(bound float64, found Total, outwards float64) float64 {
		trusted := !bounds.Loose || found.P < rare && !math.IsInf(bound, 0)
		if bound == found.Value || trusted && (bound-found.Value)*outwards > 0 {
			return bound
		}
		o.Unsure = true
		return math.Inf(int(outwards))
	}
	o.Min = end(bounds.Low, o.Totals[0], -1)
	o.Max = end(bounds.High, o.Totals[len(o.Totals)-1], 1)
}

// allowRareSides gives the sides of a check a chance where the bounds allow what
// the totals that were found do not. It reports whether it did.
func (s *sides) allowRareSides(total, target arithmetic.Interval) (allowed bool) {
	before := *s
	if s[chance.Above] == 0 && total.High > target.Low {
		s[chance.Above] = chance.Tiny
	}
	if s[chance.Below] == 0 && total.Low < target.High {
		s[chance.Below] = chance.Tiny
	}
	outOfReach := before[chance.Above] == 0 || before[chance.Below] == 0
	if s[chance.Tie] == 0 && outOfReach && total.High >= target.Low && total.Low <= target.High {
		s[chance.Tie] = chance.Tiny
	}
	return *s != before
}
