package odds

import (
	"math"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/solver"
	"dicetui/internal/syntax"
)

// Check is the chances of a roll that ends in "vs".
type Check struct {
	Comparison     syntax.Comparison
	Success        float64
	Win, Tie, Lose float64 // a win is a success that is no tie, and a loss such a failure
	Opposed        bool    // the target has dice
	Target         float64 // unless it is opposed
}

// AtLeastOne returns the chance of a success in that many tries.
func (c *Check) AtLeastOne(tries int) float64 {
	p := -math.Expm1(float64(tries) * math.Log1p(-c.Success))
	if c.Success < 1 {
		return min(p, chance.AlmostSure)
	}
	return p
}

func (o *Odds) setCheck(check *syntax.Check, found *findings) {
	target, isFixed := fixedTarget(check)
	o.Check = &Check{Comparison: check.Comparison, Opposed: !isFixed, Target: target}
	if isFixed {
		for side, comparison := range [...]syntax.Comparison{chance.Below: syntax.Less, chance.Tie: syntax.Equal, chance.Above: syntax.Greater} {
			found.sides[side] = o.Chance(syntax.Compare{Comparison: comparison, Value: target})
		}
	}
	o.setSides(found.sides)
	if isFixed {
		o.Check.Success = o.Chance(o.Point())
	}
}

func (o *Odds) setSides(s sides) {
	o.Check.Success = o.share(s.meeting(o.Check.Comparison))
	o.Check.Tie = o.share(s[chance.Tie], s[chance.Below]+s[chance.Above])
	win, lose := sides{chance.Below: s[chance.Below], chance.Above: s[chance.Above]}.meeting(o.Check.Comparison)
	o.Check.Win = o.share(win, lose+s[chance.Tie])
	o.Check.Lose = o.share(lose, win+s[chance.Tie])
}

// fixedTarget returns the target of a check, unless it is rolled or fails.
func fixedTarget(check *syntax.Check) (target float64, isFixed bool) {
	if target, isLiteral := syntax.Literal(check.Right); isLiteral {
		return target, true
	}
	noDice := engine.Roller{Source: &engine.Given{}}
	target, err := noDice.Constant(check.Right)
	if err != nil {
		return 0, false
	}
	return engine.RoundTarget(check.Right, target), true
}

// sides is the chances that a total is below, at and above its target.
type sides chance.Sides

func (s *sides) add(more sides) {
	for side := range s {
		s[side] += more[side]
	}
}

func (s sides) meeting(comparison syntax.Comparison) (pass, fail float64) {
	for side, p := range s {
		if solver.Passes(comparison, chance.Side(side)) {
			pass += p
		} else {
			fail += p
		}
	}
	return pass, fail
}
