package odds

import (
	"math"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
)

// A group of one sub-roll ranks the dice of all its terms together, so the terms
// are no longer independent. The window program follows a single number. Here
// that number has a digit for each run of terms that are added or subtracted:
// {4d6+2d8}k3 needs one, and {4d10*(2+5d6)}k2 needs two.

// digits is a sub-roll taken apart into its runs of added terms.
type digits struct {
	*calculator
	terms []signedTerm
	count int
}

type signedTerm struct {
	hands       []hand
	digit, sign int
}

// formula gives the value of an expression from the sum in each digit.
type formula func(sums []float64) (float64, error)

func (c *calculator) selectAcrossTerms(group *parser.Group) dist {
	d := digits{calculator: c}
	value := d.takeApart(group.SubRolls[0])
	hands := d.jointHands(1)
	scores := c.allScores(hands)
	s, base := c.mustScale(scores), 1
	for _, h := range hands {
		if low, high := engine.KeptRanks(group.Modifiers, h.size()); high > low {
			base = max(base, 2*(high-low)*s.whole(max(-scores[0].Value, scores[len(scores)-1].Value))+1)
		}
	}
	if math.Pow(float64(base), float64(d.count)) > maxWhole {
		c.giveUp()
	}
	var outcomes []Outcome
	sums := make([]float64, d.count)
	for _, outcome := range c.sparse(c.keptSums(d.jointHands(base), group.Modifiers, s), 1) {
		rest := outcome.Value
		for digit := range sums {
			sum := math.Remainder(rest, float64(base)) // the nearest to zero, since a sum may be negative
			sums[digit], rest = s.value(int(sum)), (rest-sum)/float64(base)
		}
		if total, err := value(sums); c.succeeds(group, err) {
			outcomes = append(outcomes, Outcome{total, outcome.P})
		}
	}
	return collect(outcomes)
}

// takeApart gives the run of terms at the top of expr a digit of its own.
func (d *digits) takeApart(expr parser.Expr) formula {
	digit := -1
	rest := d.addRun(expr, &digit, 1)
	return func(sums []float64) (float64, error) {
		value, err := rest(sums)
		if digit >= 0 {
			value += sums[digit]
		}
		return value, err
	}
}

// addRun puts the added dice of expr in a digit, and returns what expr is worth
// without them.
func (d *digits) addRun(expr parser.Expr, digit *int, sign int) formula {
	switch expr := expr.(type) {
	case *parser.Dice:
		if *digit < 0 {
			*digit, d.count = d.count, d.count+1
		}
		d.terms = append(d.terms, signedTerm{d.handsOf(expr), *digit, sign})
		return func([]float64) (float64, error) { return 0, nil }
	case *parser.Number:
		return func([]float64) (float64, error) { return expr.Value, nil }
	case *parser.Parens:
		return d.addRun(expr.Inner, digit, sign)
	case *parser.Negation:
		return applying(func(x []float64) (float64, error) { return -x[0], nil }, d.addRun(expr.Operand, digit, -sign))
	case *parser.Binary:
		operate := func(x []float64) (float64, error) { return engine.Operate(expr.Operator, x[0], x[1]) }
		switch expr.Operator {
		case parser.Add:
			return applying(operate, d.addRun(expr.Left, digit, sign), d.addRun(expr.Right, digit, sign))
		case parser.Subtract:
			return applying(operate, d.addRun(expr.Left, digit, sign), d.addRun(expr.Right, digit, -sign))
		}
		return applying(operate, d.takeApart(expr.Left), d.takeApart(expr.Right))
	case *parser.Call:
		var arguments []formula
		for _, argument := range expr.Arguments {
			arguments = append(arguments, d.takeApart(argument))
		}
		return applying(func(x []float64) (float64, error) { return engine.Call(expr.Function, x...) }, arguments...)
	}
	d.giveUp() // an inner group
	return nil
}

func applying(operation formula, operands ...formula) formula {
	values := make([]float64, len(operands))
	return func(sums []float64) (_ float64, err error) {
		for i, operand := range operands {
			if values[i], err = operand(sums); err != nil {
				return 0, err
			}
		}
		return operation(values)
	}
}

func (d *digits) handsOf(term *parser.Dice) (hands []hand) {
	d.eachPool(term, func(p *pool, chance float64) {
		if p.modifiers.Selects() || p.isTangled() {
			d.giveUp() // its dice depend on each other
		}
		for _, h := range p.hands() {
			hands = append(hands, hand{h.kinds, h.chance * chance})
		}
	})
	return hands
}

// jointHands returns every choice of one hand from each term, with the scores
// weighted so that they add up in their digits.
func (d *digits) jointHands(base int) []hand {
	joint := []hand{{chance: 1}}
	for _, term := range d.terms {
		var longer []hand
		for _, before := range joint {
			for _, h := range term.hands {
				d.spend(10 * outcomeCost * (len(before.kinds) + len(h.kinds)))
				kinds := slices.Concat(before.kinds, h.kinds)
				for i := len(before.kinds); i < len(kinds); i++ {
					kinds[i].weight = term.sign * int(math.Pow(float64(base), float64(term.digit)))
				}
				longer = append(longer, hand{kinds, before.chance * h.chance})
			}
		}
		joint = longer
	}
	return joint
}
