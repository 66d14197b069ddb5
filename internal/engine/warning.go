package engine

import (
	"fmt"
	"math"
	"slices"

	"dicetui/internal/parser"
	"dicetui/internal/text"
)

func (r *Roller) warn(expr parser.Expr, warning string) {
	warning = text.Shorten(expr.String(), 40) + " " + warning
	if !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
}

func (r *Roller) warnIfAllDropped(expr parser.Expr, modifiers parser.Modifiers, size int) {
	if low, high := KeptRanks(modifiers, size); low == high && size > 0 {
		r.warn(expr, "drops every die")
	}
}

func (p *pool) warnOfSlips() {
	if p.cutShort {
		p.roller.warn(p.term, fmt.Sprintf("stopped at the limit of %d extra rolls for one die", MaxExtraRolls))
	}
	p.roller.warnIfAllDropped(p.term, p.modifiers, len(p.dice))
	if target := p.modifiers.Find(parser.Target); target != nil && !p.canMeet(target.Point) {
		p.roller.warn(p.term, fmt.Sprintf("counts the dice that show %s, and no %s can; to test the total, write %s",
			target.Point, p.shape, target.Point.AsCheck()))
	}
}

func (p *pool) canMeet(point parser.Compare) bool {
	lowest, highest := Reach(p.modifiers, p.shape)
	between := lowest < point.Value && point.Value < highest && point.Value == math.Floor(point.Value)
	return point.Matches(lowest) || point.Matches(highest) || between ||
		slices.ContainsFunc(p.dice, func(die Die) bool { return point.Matches(die.Value) })
}
