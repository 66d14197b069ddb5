package diceview

import (
	"fmt"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/text"
)

// Tally sums up several rolls: how many checks succeeded, and for a repeat, how often
// each of a few verdicts came up, and the sum.
func Tally(rolls []NamedRoll) (phrases []string) {
	const mostVerdicts, longestVerdict = 4, 20
	var sum float64
	var checks, successes int
	var verdicts []string
	counts := map[string]int{}
	summable, countable := len(rolls) > 1, true
	for _, roll := range rolls {
		sum += roll.Total
		summable = summable && isRepeatOf(roll, rolls[0]) && roll.Check == nil && (!roll.WordsOnly || roll.Total == 0)
		if roll.Check != nil {
			checks++
		}
		if roll.Check != nil && roll.Check.Success {
			successes++
		}
		if roll.Verdict != "" && counts[roll.Verdict] == 0 {
			verdicts = append(verdicts, roll.Verdict)
		}
		counts[roll.Verdict]++
		countable = countable && len(roll.Verdict) <= longestVerdict
	}
	if checks > 1 {
		phrases = append(phrases, fmt.Sprintf("%s of %s succeed", text.Grouped(successes), text.Grouped(checks)))
	}
	if countable && len(verdicts) <= mostVerdicts && len(verdicts) < len(rolls)-counts[""] {
		for _, verdict := range verdicts {
			phrases = append(phrases, verdict+" ×"+text.Grouped(counts[verdict]))
		}
	}
	if summable && slices.ContainsFunc(rolls, func(roll NamedRoll) bool { return !roll.WordsOnly }) {
		phrases = append(phrases, "sum "+text.Number(arithmetic.RoundTotal(sum)))
	}
	return phrases
}

func isRepeatOf(roll, first NamedRoll) bool {
	return roll.Notation == first.Notation && roll.Expanded == first.Expanded
}
