package best

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/sense"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// GoalError is for a roll that needs a goal, or for a phrase that is in none of its verdicts.
type GoalError struct {
	Phrase   *syntax.Phrase // or nil
	Verdicts []string       // that the roll has
}

func (e *GoalError) Error() string {
	verdicts := make([]string, len(e.Verdicts))
	for i, verdict := range e.Verdicts {
		verdicts[i] = fmt.Sprintf("%q", text.Shorten(verdict, 40))
	}
	switch {
	case e.Phrase == nil:
		return "this roll needs a goal, since a high total may not be best; its verdicts are " + listOf(verdicts, "and")
	case e.Verdicts == nil:
		return fmt.Sprintf("%q is no goal, since this roll has no verdict of its own", text.Shorten(e.Phrase.Text, 40))
	}
	return fmt.Sprintf("%q is in none of the verdicts, which are %s", text.Shorten(e.Phrase.Text, 40), listOf(verdicts, "and"))
}

// Goals returns what could follow "for" instead, the likeliest first.
func (e *GoalError) Goals() (goals []string) {
	count := func(wanted func(sense.Sense) bool) (count int) {
		for _, verdict := range e.Verdicts {
			if wanted(senseOf(verdict)) {
				count++
			}
		}
		return count
	}
	good, bad := count(func(s sense.Sense) bool { return s == sense.Good }), count(func(s sense.Sense) bool { return s >= sense.Bad })
	if e.Phrase != nil && isNumber().MatchString(e.Phrase.Text) {
		goals = append(goals, ">= "+strings.TrimSuffix(e.Phrase.Text, "+"))
	}
	if good > 1 {
		goals = append(goals, "success")
	}
	if bad > 0 && good+bad < len(e.Verdicts) {
		goals = append(goals, "not failure")
	}
	for _, verdict := range slices.SortedStableFunc(slices.Values(e.Verdicts), func(a, b string) int { return int(senseOf(a) - senseOf(b)) }) {
		if goal := parser.AsGoal(verdict); !slices.Contains(goals, goal) {
			goals = append(goals, goal)
		} else {
			goals = append(goals, strconv.Quote(verdict))
		}
	}
	goals = append(goals, "high", "low")
	if begun := slices.DeleteFunc(slices.Clone(goals), func(goal string) bool { return !e.begins(goal) }); len(begun) > 0 {
		return begun
	}
	return goals
}

// IsBegun reports whether more typing could make a goal of the phrase.
func (e *GoalError) IsBegun() bool {
	return slices.ContainsFunc(append([]string{"high", "low", "success", "failure", "not"}, e.Verdicts...), e.begins)
}

func (e *GoalError) begins(goal string) bool {
	return e.Phrase != nil && strings.Contains(wordsOf(goal), strings.TrimSuffix(wordsOf(e.Phrase.Text), " "))
}

var isNumber = text.Pattern(`^-?\d+\+?$`)

// TooLargeError refuses advice that would not be exact in the time.
type TooLargeError struct {
	Choices float64
	OfHands bool // they are those of every way that the dice can land
}

func (e *TooLargeError) Error() string {
	if e.OfHands {
		return "there are " + manyInWords(e.Choices) + " choices of dice to hold, too many to play exactly"
	}
	return "there are " + manyInWords(e.Choices) + " choices of dice, too many to weigh exactly"
}

// orElse is for the error of work that may have run out of time.
func (e *TooLargeError) orElse(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return e
	}
	return err
}

func manyInWords(count float64) string {
	if count >= arithmetic.Inexact {
		return "over 9,000 trillion"
	}
	return text.Grouped(int64(math.Round(count)))
}

// The reasons why a roll has no hands.
var (
	ErrNotFixed = errors.New("looking ahead needs pools of a fixed size, without explosions, cards, u, loops or dice inside faces")
	ErrLetters  = errors.New("letters name dice that are on the table now, so they cannot look ahead")
)
