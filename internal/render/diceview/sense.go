package diceview

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// sense is how good the news of a verdict is, from the best to the worst.
type sense int

const (
	unknown sense = iota
	good
	mixed
	bad
	dire
)

// senseOf reads the words that games use for their outcomes. The worst of them
// decides, so that a "weak hit" is mixed. With any other word, as in "a dead end",
// it makes nothing of them.
func senseOf(verdict string) (worst sense) {
	const longestOutcome = 40
	outcome, _, _ := strings.Cut(verdict[:min(len(verdict), longestOutcome)], ",")
	words := strings.Fields(strings.ToLower(outcome))
	switch {
	case slices.Equal(words, []string{"snake", "eyes"}):
		return dire
	case slices.Equal(words, []string{"no"}):
		return bad
	}
	for _, word := range words {
		if senseOfWord(word) == unknown && !qualifier().MatchString(word) {
			return unknown
		}
		worst = max(worst, senseOfWord(word))
	}
	switch {
	case worst == good && (words[0] == "no" || words[0] == "not"):
		return bad
	case worst == bad && (words[0] == "critical" || words[0] == "bestial"):
		return dire
	}
	return worst
}

// qualifier matches the words that say what kind of outcome it is.
var qualifier = text.Pattern(`^(\d+|no|not|two|with|and|but|a|strong|hard|extreme|full|great|messy|bestial|pushed|automatic|` +
	`match|hope|fear|style|raises?|cost|complications?)$`)

func senseOfWord(word string) sense {
	switch word {
	case "success", "successes", "hit", "win", "critical", "crit", "pass", "yes", "stable", "revived":
		return good
	case "weak", "partial", "mixed", "tie":
		return mixed
	case "failure", "failures", "fail", "miss", "lose", "loss", "glitch":
		return bad
	case "fumble", "botch", "dead":
		return dire
	}
	return unknown
}

// pen returns the pen of good news or bad, and else the one given.
func (s sense) pen(t *render.Theme, otherwise render.Pen) render.Pen {
	switch s {
	case good:
		return t.Good
	case bad, dire:
		return t.Bad
	}
	return otherwise
}

// verdictPen returns the pen for a verdict.
func verdictPen(t *render.Theme, verdict string) render.Pen {
	return senseOf(verdict).pen(t, t.Heading)
}

// bestFirst puts outcomes in order, unless they are in one already, or are not all
// known to be outcomes.
func bestFirst(verdicts []odds.Verdict) []odds.Verdict {
	better := func(a, b odds.Verdict) int { return int(senseOf(a.Label) - senseOf(b.Label)) }
	worse := func(a, b odds.Verdict) int { return better(b, a) }
	isUnknown := func(verdict odds.Verdict) bool { return senseOf(verdict.Label) == unknown }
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
		return isUnder && isLabelled && result.Formula == nil && senseOf(result.Label.Written) == good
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
	if isWords(roll) || pool < 0 || roll.Check != nil || roll.Counter != nil || senseOf(roll.Verdict) == unknown {
		return isWords(roll)
	}
	dice := roll.Working[pool].Dice
	isTotal := func(die engine.Die) bool {
		return die.Value == roll.Total && (len(dice) == 1 || die.Flags&(engine.Counted|engine.Tested) == engine.Counted)
	}
	isTest := func(piece engine.Piece) bool { return piece.Kind == engine.Sign }
	return len(dice) == roll.Working.DiceCount() && slices.ContainsFunc(dice, isTotal) && !slices.ContainsFunc(roll.Working, isTest)
}
