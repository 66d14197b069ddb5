package parser

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/text"
)

// This file knows how a pool is said in Vampire.

var (
	ofVampire      = text.Pattern(`(?i)^[\pL\d ,:=+]*(hunger|\bdiff|\bpool\b|frenzy|remorse|humanity|soak|willpower \d|\d ?h\d|\pL(?: \d+)? ?\+ ?\pL\pL+:? \d)[\pL\d ,:=+]*$|^(vr?|vtm|vampire)( roll)?( \d+){1,3}$`)
	hungerDice     = text.Pattern(`(?i)(?:hunger[ :=]*|\Bh|\bh)(\d+)`)
	diceOfHunger   = text.Pattern(`(?i)(\d+)(?:d10)? (?:of \pL+ )?(?:are )?hunger`)
	addedHunger    = text.Pattern(`(?i)\+ ?\d+(d10)? hunger`)
	withoutHunger  = text.Pattern(`(?i)frenzy|remorse|humanity|willpower`)
	difficulty     = text.Pattern(`(?i)(?:difficulty|diff|dc|vs)[ :=]*(\d+)`)
	numberOfTraits = text.Pattern(`(?i)\b(\d+)(d10)?\b`)
)

// vampirePool reads a pool, its hunger and its difficulty in any order, as in "dex 3 + stealth 2, hunger 1".
// Without words, the numbers are in that order.
func vampirePool(saying string) []string {
	if !ofVampire().MatchString(saying) || IsChange(saying) || strings.HasPrefix(saying, "hunger +") {
		return nil
	}
	take := func(pattern *regexp.Regexp) string {
		match := append(pattern.FindStringSubmatch(saying), "", "")
		saying = strings.Replace(saying, match[0], " ", min(len(match[0]), 1))
		return match[1]
	}
	isBare := ofVampire().FindStringSubmatch(saying)[2] != ""
	target := take(difficulty())
	hunger := take(hungerDice())
	pool := 0
	if isAdded := addedHunger().MatchString(saying); hunger == "" {
		if hunger = take(diceOfHunger()); isAdded {
			saying += " " + hunger
		}
	}
	for i, match := range numberOfTraits().FindAllStringSubmatch(saying, -1) {
		switch number, _ := strconv.Atoi(match[1]); { // one that is too large is left to the roll to refuse
		case isBare && i == 1:
			hunger = match[1]
		case isBare && i == 2:
			target = match[1]
		default:
			pool += number
		}
	}
	if pool == 0 {
		return nil
	}
	if strings.Contains(saying, "special") {
		return []string{fmt.Sprintf("@wod(%d, %s, specialty: 1)", pool, cmp.Or(target, "6"))}
	}
	v5 := func(hunger string) string {
		return strings.Replace(fmt.Sprintf("@v5(%d, %s, %s) -- in Vampire 5e", pool, hunger, target), ", )", ")", 1)
	}
	lines := []string{v5(cmp.Or(hunger, "0"))}
	if hunger == "" && !withoutHunger().MatchString(saying) {
		lines = slices.Insert(lines, 0, v5("@hunger")) // the prompt leaves it out if there is no such name
	}
	if needed, _ := strconv.Atoi(target); hunger == "" && needed > 0 {
		place := len(lines)
		if needed >= 6 { // more likely a face than a count
			place = 0
		}
		lines = slices.Insert(lines, place, fmt.Sprintf("@wod(%d, %s) -- in Vampire 20th", pool, target))
	}
	return lines
}
