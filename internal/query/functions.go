package query

import (
	"fmt"
	"strings"
	"unicode"

	"dicetui/internal/arithmetic"
	"dicetui/internal/text"
)

type interval = arithmetic.Interval

// Functions is in order of name.
var Functions = []*Function{
	{
		Name: "cancel", Takes: OtherDice, Choose: cancel, ByValue: true,
		Reading: func(dice string, others Wording) string {
			return fmt.Sprintf("the dice of %s that no equal die of %s cancels", dice, others.Text)
		},
	},
	{
		Name: "count", Takes: OptionalTest, Counts: true, Reading: readCount, Range: upToOneEach,
		Score: func(die Die, a Argument) float64 {
			if a.Word != "" {
				return timesShown(a.Word, die.Label)
			}
			return oneIf(a.Test == nil || a.Test.Matches(arithmetic.Denoise(die.Value)))
		},
	},
	{
		Name: "highest", Takes: OptionalRank, Reading: readRank("highest"), Range: oneOfTheValues,
		Answer: func(dice []float64, a Argument) float64 { return valueAt(dice, len(dice)-a.Rank) },
		Place:  func(_ int, a Argument) int { return a.Rank },
		Fold: func(sofar float64, die Ranked, a Argument) float64 {
			return sofar + die.Value*oneIf(die.Above == a.Rank-1)
		},
		Trim: func(dice []float64, a Argument) []float64 { return dice[max(len(dice)-a.Rank, 0):] },
	},
	{
		Name: "keep", Takes: RequiredTest, Choose: keep, ByValue: true,
		Reading: func(dice string, test Wording) string {
			return fmt.Sprintf("the dice of %s that show %s", dice, test.Text)
		},
	},
	{
		Name: "lowest", Takes: OptionalRank, Reading: readRank("lowest"), Range: oneOfTheValues, FromBelow: true,
		Answer: func(dice []float64, a Argument) float64 { return valueAt(dice, a.Rank-1) },
		Place:  func(size int, a Argument) int { return size + 1 - a.Rank },
		Fold: func(sofar float64, die Ranked, a Argument) float64 {
			return sofar + die.Value*oneIf(die.Below == a.Rank-1)
		},
		Trim: func(dice []float64, a Argument) []float64 { return dice[:min(len(dice), a.Rank)] },
	},
	{
		Name: "matched", Choose: matched, ByValue: true,
		Reading: func(dice string, _ Wording) string { return "the dice of " + dice + " that match another" },
	},
	{
		Name: "natural", Takes: OptionalSides, FirstTerm: true, Score: value,
		Reading: func(dice string, sides Wording) string {
			if sides.Text != "" {
				return fmt.Sprintf("the natural d%s of %s", sides.Text, dice)
			}
			return "the natural roll of " + dice
		},
		Range: func(dice, value, _ interval) interval {
			return arithmetic.Bounds(arithmetic.Multiply, interval{Low: min(dice.Low, 1), High: dice.High}, value)
		},
	},
	{
		Name: "sets", Takes: RequiredRank, Range: upToOneEach, Answer: countSets, Trim: trimSets,
		Reading: func(dice string, a Wording) string {
			return fmt.Sprintf("the number of values that %s shows %s times or more", dice, a.Text)
		},
		Fold: func(sofar float64, die Ranked, a Argument) float64 { return sofar + oneIf(die.Alike == a.Rank) },
	},
	{Name: "straight", Takes: OptionalLength, Choose: straight, Reading: readStraight},
	{
		Name: "sum", Score: value,
		Reading: func(dice string, _ Wording) string { return "the dice of " + dice + " added up" },
		Range:   func(dice, value, _ interval) interval { return arithmetic.Bounds(arithmetic.Multiply, dice, value) },
	},
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func value(die Die, _ Argument) float64 { return die.Value }

func valueAt(dice []float64, place int) float64 {
	if place < 0 || place >= len(dice) {
		return 0
	}
	return dice[place]
}

func timesShown(word, label string) (times float64) {
	separates := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune("'’-", r)
	}
	for each := range strings.FieldsFuncSeq(text.Fold(label), separates) {
		times += oneIf(strings.Trim(each, "'’-") == word)
	}
	return times
}

// repeats reports whether the die at a place has that many of its value before it.
func repeats(dice []float64, place, times int) bool {
	return place >= times && dice[place-times] == dice[place]
}

func countSets(dice []float64, a Argument) (sets float64) {
	for place := range dice {
		sets += oneIf(repeats(dice, place, a.Rank-1) && !repeats(dice, place, a.Rank))
	}
	return sets
}

func trimSets(dice []float64, a Argument) (trimmed []float64) {
	for place, die := range dice {
		if !repeats(dice, place, a.Rank) {
			trimmed = append(trimmed, die)
		}
	}
	return trimmed
}

func upToOneEach(dice, _, _ interval) interval { return interval{High: dice.High} }

func oneOfTheValues(dice, value, rank interval) interval {
	if dice.Low < max(rank.High, 1) {
		return value.Union(interval{})
	}
	return value
}

func readCount(dice string, test Wording) string {
	switch {
	case test.IsWord:
		return fmt.Sprintf("the number of times that %s shows %q", dice, test.Text)
	case test.Text != "":
		return fmt.Sprintf("the number of dice in %s that show %s", dice, test.Text)
	}
	return "the number of dice in " + dice
}

func readRank(end string) func(string, Wording) string {
	return func(dice string, rank Wording) string {
		switch {
		case rank.Text == "" || rank.Ordinal == "1st":
			return fmt.Sprintf("the %s die of %s", end, dice)
		case rank.Ordinal != "":
			return fmt.Sprintf("the %s %s die of %s", rank.Ordinal, end, dice)
		}
		return fmt.Sprintf("the die of %s that ranks %s from the %s", dice, rank.Text, end)
	}
}
