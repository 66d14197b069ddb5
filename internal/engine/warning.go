package engine

import (
	"fmt"
	"math"
	"slices"

	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// Slips returns the warnings about expr that hold whatever its dice show.
func Slips(expr parser.Expr) []string {
	var r Roller
	r.foresee(expr)
	return r.warnings
}

func (r *Roller) foresee(expr parser.Expr) {
	term, isDice := expr.(*parser.Dice)
	if isDice && term.CountFrom == nil && term.SidesFrom == nil {
		p := pool{roller: r, term: term, modifiers: term.Modifiers, shape: term.Shape}
		if explode := term.Modifiers.Find(parser.Explode); explode == nil || explode.Compound {
			r.warnIfAllDropped(term, term.Modifiers, term.Count)
		}
		p.warnIfOutOfReach()
	}
	for _, operand := range parser.Operands(expr) {
		r.foresee(operand)
	}
}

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
	p.warnIfOutOfReach()
}

func (p *pool) warnIfOutOfReach() {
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
