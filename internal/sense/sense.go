// Package sense tells good verdicts from bad ones, for their colours and for the goal of a reroll.
package sense

import (
	"slices"
	"strings"

	"dicetui/internal/text"
)

// Sense is how good the news of a verdict is, from the best to the worst.
type Sense int

// The senses.
const (
	Unknown Sense = iota
	Good
	Mixed
	Bad
	Dire
)

// Of reads the words that games use for their outcomes. The worst of them
// decides, so that a "weak hit" is mixed. With any other word, as in "a dead end",
// it makes nothing of them.
func Of(verdict string) (worst Sense) {
	const longestOutcome = 40
	outcome, _, _ := strings.Cut(verdict[:min(len(verdict), longestOutcome)], ",")
	words := strings.Fields(strings.ToLower(outcome))
	switch {
	case slices.Equal(words, []string{"snake", "eyes"}):
		return Dire
	case slices.Equal(words, []string{"no"}):
		return Bad
	}
	for _, word := range words {
		if ofWord(word) == Unknown && !qualifier().MatchString(word) {
			return Unknown
		}
		worst = max(worst, ofWord(word))
	}
	switch {
	case worst == Good && (words[0] == "no" || words[0] == "not"):
		return Bad
	case worst == Bad && (words[0] == "critical" || words[0] == "bestial"):
		return Dire
	}
	return worst
}

// qualifier matches the words that say what kind of outcome it is.
var qualifier = text.Pattern(`^(\d+|no|not|two|with|and|but|a|strong|hard|extreme|full|great|messy|bestial|pushed|automatic|` +
	`match|hope|fear|style|raises?|cost|complications?)$`)

func ofWord(word string) Sense {
	switch word {
	case "success", "successes", "hit", "win", "critical", "crit", "pass", "yes", "stable", "revived":
		return Good
	case "weak", "partial", "mixed", "tie":
		return Mixed
	case "failure", "failures", "fail", "miss", "lose", "loss", "glitch":
		return Bad
	case "fumble", "botch", "dead":
		return Dire
	}
	return Unknown
}
