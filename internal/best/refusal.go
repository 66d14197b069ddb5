package best

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
	"dicetui/internal/sense"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// GoalError is for a roll that needs a goal, or for a phrase that is in none of its verdicts.
type GoalError struct {
	Phrase   *syntax.Phrase // or nil
	Verdicts []string       // that the roll can have, filled in and in their written order

	hasOthers, hasJoined bool // results without a verdict, and with the labels of several dice
}

func refusalFor(all odds.Odds) *GoalError {
	e, rest := &GoalError{hasJoined: all.Joined > 0}, 1-all.Failure
	for _, written := range all.Verdicts {
		if rest -= written.P; written.Filled == nil {
			e.Verdicts = append(e.Verdicts, written.Label)
		}
		for _, filled := range written.Filled {
			e.Verdicts = append(e.Verdicts, filled.Label)
		}
	}
	e.hasOthers = rest > 1e-9
	return e
}

// IsMissing reports whether no goal has been given.
func (e *GoalError) IsMissing() bool { return e.Phrase == nil || e.Phrase.Text == "" }

func (e *GoalError) Error() string {
	quoted := func(verdict string) string { return strconv.Quote(text.Shorten(verdict, 40)) }
	var verdicts []string
	for _, verdict := range e.Verdicts {
		verdicts = append(verdicts, quoted(verdict))
	}
	switch {
	case e.IsMissing() && verdicts == nil:
		return `a goal must follow "for"`
	case e.IsMissing():
		return "this roll needs a goal, since a high total may not be best; its verdicts are " + listOf(verdicts, "and")
	case e.hasJoined:
		return "the labels of several dice are no goal; roll them as in count(3d{hit, miss} = hit)"
	case verdicts != nil:
		return quoted(e.Phrase.Text) + " is in none of the verdicts, which are " + listOf(verdicts, "and")
	}
	return quoted(e.Phrase.Text) + " is no goal, since this roll has no verdicts"
}

const mostListed = 12

// Goals returns what could follow "for" instead, the likeliest first.
func (e *GoalError) Goals() (goals []string) {
	if number := atLeast().FindStringSubmatch(cmp.Or(e.Phrase, &syntax.Phrase{}).Text); number != nil {
		return []string{">= " + number[1]}
	}
	var good, bad, others []string
	for i := 0; i < len(e.Verdicts) && !e.hasJoined; i++ {
		outcome, _, _ := strings.Cut(e.Verdicts[i], ",") // what follows is detail
		list := &others
		if senseOf(outcome) == sense.Good {
			list = &good
		} else if senseOf(outcome) >= sense.Bad {
			list = &bad
		}
		if goal := parser.AsGoal(outcome); len(*list) < mostListed && !slices.Contains(*list, goal) {
			*list = append(*list, goal)
		}
	}
	if len(good) > 1 { // that word then means them all
		good = slices.Insert(slices.DeleteFunc(good, func(goal string) bool { return strings.EqualFold(goal, "success") }), 0, "success")
	}
	if bad != nil && (others != nil || e.hasOthers) {
		good = slices.Insert(good, min(len(good), 1), "not failure")
	}
	goals = slices.Concat(good, others, []string{"high", "low"}, bad)
	if e.hasOthers && !slices.ContainsFunc(e.Verdicts, testOf(forSuccess.Phrases[0])) { // its total is the result
		goals = slices.Concat([]string{"high"}, good, others, []string{"low"}, bad)
	}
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
	return e.Phrase != nil && strings.Contains(wordsOf(goal), " "+strings.TrimSpace(wordsOf(e.Phrase.Text)))
}

var atLeast = text.Pattern(`(?i)^(?:at least )?(-?\d+)(?:\+| or more)?$`)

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
	ErrNotFixed  = errors.New("looking ahead needs pools of a fixed size, without explosions, cards, u, loops or dice inside faces")
	errNoFormula = errors.New("looking ahead needs a roll whose odds are exact by formula")
	ErrLetters   = errors.New("letters name dice that are on the table now, so they cannot look ahead")

	// ErrLettersMove is for the best play, which can follow letters that stay with their dice.
	ErrLettersMove = errors.New("letters look ahead only to dice that every roll has in the same place, and not beside highest or lowest")
)
