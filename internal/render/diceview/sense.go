package diceview

import (
	"math"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/sense"
	"dicetui/internal/syntax"
)

// newsPen returns the pen of a good verdict or a bad one, and else the one given.
func newsPen(t *render.Theme, verdict string, otherwise render.Pen) render.Pen {
	switch sense.Of(verdict) {
	case sense.Good:
		return t.Good
	case sense.Bad, sense.Dire:
		return t.Bad
	}
	return otherwise
}

// verdictPen returns the pen for a verdict.
func verdictPen(t *render.Theme, verdict string) render.Pen {
	return newsPen(t, verdict, t.Heading)
}

// bestFirst puts outcomes in order, unless they are in one already, or are not all
// known to be outcomes.
func bestFirst(verdicts []odds.Verdict) []odds.Verdict {
	better := func(a, b odds.Verdict) int { return int(sense.Of(a.Label) - sense.Of(b.Label)) }
	worse := func(a, b odds.Verdict) int { return better(b, a) }
	isUnknown := func(verdict odds.Verdict) bool { return sense.Of(verdict.Label) == sense.Unknown }
	if slices.ContainsFunc(verdicts, isUnknown) || slices.IsSortedFunc(verdicts, worse) {
		return verdicts
	}
	return slices.SortedStableFunc(slices.Values(verdicts), better)
}

// lowIsGood reports whether a roll succeeds by staying under something.
func lowIsGood(expr syntax.Expr, o odds.Odds) bool {
	if o.Check != nil {
		return o.FavoursLow()
	}
	succeedsUnder := func(c syntax.Case) bool {
		result, isLabelled := c.Result.(*syntax.Labelled)
		isUnder := syntax.Compare{Comparison: c.Comparison}.FavoursLow() || math.IsInf(c.Low, -1) && !math.IsInf(c.High, 1)
		return isUnder && isLabelled && result.Formula == nil && sense.Of(result.Label.Written) == sense.Good
	}
	return syntax.Contains(expr, func(node syntax.Expr) bool {
		cases, isCases := node.(*syntax.Cases)
		return isCases && slices.ContainsFunc(cases.Cases, succeedsUnder)
	})
}

// isWords reports whether a roll's verdict says it all, as that of a miss does.
func isWords(roll *history.Roll) bool {
	return roll.WordsOnly || roll.Total == 0 && roll.Verdict == "miss" && roll.DealsDamage()
}

// leadsWithVerdict is isWords, and also true of an outcome whose total is only the die that counts.
func leadsWithVerdict(roll *history.Roll) bool {
	pool := roll.Working.FirstPool()
	if isWords(roll) || pool < 0 || roll.Check != nil || roll.Counter != nil || sense.Of(roll.Verdict) == sense.Unknown {
		return isWords(roll)
	}
	dice := roll.Working[pool].Dice
	isTotal := func(die engine.Die) bool {
		return die.Value == roll.Total && (len(dice) == 1 || die.Flags&(engine.Counted|engine.Tested) == engine.Counted)
	}
	isTest := func(piece engine.Piece) bool { return piece.Kind == engine.Sign }
	return len(dice) == roll.Working.DiceCount() && slices.ContainsFunc(dice, isTotal) && !slices.ContainsFunc(roll.Working, isTest)
}
