package resolve

import (
	"fmt"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// readZeros makes the case 00 of a d100 into 100.
func (r *resolver) readZeros(cases *syntax.Cases) {
	for i := range cases.Cases {
		c := &cases.Cases[i]
		top := parser.Top(c.Zeros)
		if c.Zeros == (syntax.Span{}) || !r.contains(cases.Subject, func(node syntax.Expr) bool {
			dice, isDice := node.(*syntax.Dice)
			return isDice && dice.Shape.IsNumbered() && float64(dice.Shape.Sides()) == top
		}) {
			continue
		}
		mayBeZero := r.shows(cases.Subject, func(node syntax.Expr) bool {
			sum, isSum := node.(*syntax.Binary)
			return isSum && sum.Operator != arithmetic.Add
		})
		_, isNumber := syntax.Literal(c.Against)
		switch {
		case mayBeZero, c.Against != nil && !isNumber, c.High > 0 && c.High < top:
			fault := r.inText(c.Zeros, fmt.Errorf("%s could be %v, as on a d%[2]v, or 0", c.Zeros.In(r.text()), top))
			if fault.Offer(c.Zeros, "0", ""); c.High == 0 || c.High >= top {
				fault.Offer(c.Zeros, text.Number(top), "")
			}
			panic(r.placed(fault))
		case c.Against != nil:
			c.Against = syntax.Constant(c.Zeros, top)
		case c.Low == 0:
			c.Range = syntax.Range{Low: top, High: max(c.High, top)}
		default:
			c.High = top
		}
	}
}

// zerosWithoutD100 warns of a case 00 that has stayed 0.
func zerosWithoutD100(cases *syntax.Cases) string {
	if slices.ContainsFunc(cases.Cases, func(c syntax.Case) bool {
		return c.Zeros != syntax.Span{} && c.Against == nil && c.Range == syntax.Range{}
	}) {
		return "the case 00 is 0 here, and 100 only on a d100; write 0 or 100"
	}
	return ""
}
