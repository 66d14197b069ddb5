package session

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file finds the fixes for picks that are said in words.

// pickWords is what people write for a pick, or between picks.
var pickWords = map[string]string{
	"ones": "1", "twos": "2", "threes": "3", "fours": "4", "fives": "5", "sixes": "6", "tens": "10",
	"low": "lowest", "worst": "lowest", "high": "highest", "best": "highest", "everything": "all", "both": "all", "it": "all",
	"the": "", "my": "", "and": "", "them": "",
}

var (
	// These are followed by how many, or by the places of dice.
	someDice = text.Pattern(`^(?:(first|last)|(fail(?:s|ed|ures?)|miss(?:es)?)|(pairs?|triples?)|(rest|others|again))\b(?: (\d|two|three)\b)?(?: dice| die)?`)
	anyWord  = text.Pattern(`\pL+`)
	byPlace  = text.Pattern(`^(?:dice|die)((?:[ ,]+(?:and )?\d\b)*)`)
)

// offerPicks gives a pick that names no die its fixes.
func offerPicks(fault *parser.Error, isOneOfValues bool, dice []engine.LineDie) *parser.Error {
	word, rest := text.Fold(fault.In(fault.Line)), strings.ToLower(fault.Line[fault.Start:])
	apart, spaced := strings.Split(word, ""), syntax.Span{Start: len(strings.TrimRight(fault.Line[:fault.Start], " ")), End: fault.End}
	picksNone := func(one string) bool {
		parsed, _ := parser.ParseChange(Reroll + " " + one) // what is no pick leaves none
		return len(parsed.Picks) != 1 || engine.Matching(dice, parsed.Picks[0]) == nil
	}
	some, places := someDice().FindStringSubmatch(rest), byPlace().FindStringSubmatch(rest)
	switch meant, isKnown := pickWords[word]; {
	case parser.OfferIdiom(fault):
	case isKnown && meant == "", places != nil && places[1] == "":
		fault.Correct(spaced, "")
	case isKnown: // all at once, or "5 sixes" would be left, which counts them
		fault.Correct(syntax.Span{Start: fault.Start, End: len(fault.Line)}, anyWord().ReplaceAllStringFunc(rest, func(word string) string { return cmp.Or(pickWords[word], word) }))
	case !picksNone("@" + word):
		fault.Correct(fault.Span, "@"+word)
	case places != nil:
		letters := strings.NewReplacer("and ", "", "1", "a", "2", "b", "3", "c", "4", "d", "5", "e", "6", "f", "7", "g", "8", "h", "9", "i").Replace(places[1])
		fault.Offer(syntax.Span{Start: spaced.Start, End: fault.Start + len(places[0])}, letters, "by their places").Offer(spaced, "", "by their values")
	case some != nil && describedDice(some, dice) != nil:
		fault.Offer(syntax.Span{Start: fault.Start, End: fault.Start + len(some[0])}, lettersOf(describedDice(some, dice)), "")
	case len(apart) > 1 && len(apart) <= len(dice) && !slices.ContainsFunc(apart, picksNone):
		fault.IsCertain = word[0] >= 'a' && slices.IsSorted(apart) // "bad" may be a word, and 12 a number
		fault.Offer(fault.Span, strings.Join(apart, " "), "")
	case isOneOfValues:
		fault.Offer(spaced, "", "")
	}
	return fault
}

// describedDice returns the places that a match of someDice stands for. Failures are of the first pool,
// since a second is such as hunger dice, and a d10 that nothing tests fails under 6. The rest are those
// that were last rolled again.
func describedDice(match []string, dice []engine.LineDie) (places []int) {
	isTested := slices.ContainsFunc(dice, func(die engine.LineDie) bool { return die.Flags.Has(engine.Success | engine.Tested) })
	for place, die := range dice {
		succeeded := die.Flags.Has(engine.Success|engine.Counted) && !die.Flags.Has(engine.Bane)
		failed := die.Pool == dice[0].Pool && (isTested && !succeeded || !isTested && die.Shape == syntax.Numbered(10) && die.Value < 6)
		isTwin := func(other engine.LineDie) bool { return other.Value == die.Value }
		hasTwin := match[3] != "" && (slices.ContainsFunc(dice[:place], isTwin) || slices.ContainsFunc(dice[place+1:], isTwin))
		if match[1] != "" || match[2] != "" && failed || hasTwin || match[4] != "" && die.Flags.Has(engine.Picked) {
			places = append(places, place)
		}
	}
	count, err := strconv.Atoi(strings.NewReplacer("two", "2", "three", "3").Replace(match[5]))
	if err != nil && match[1] == "" {
		return places
	}
	if count = min(max(count, 1), len(places)); match[1] == "last" {
		return places[len(places)-count:]
	}
	return places[:count]
}

func placesOf(parsed syntax.Change, dice []engine.LineDie) (places [][]int) {
	for _, pick := range parsed.Picks {
		places = append(places, engine.Matching(dice, pick))
	}
	return places
}

func lettersOf(places []int) string {
	var letters []string
	for _, place := range slices.Compact(slices.Sorted(slices.Values(places))) {
		letters = append(letters, pickOf(place))
	}
	return strings.Join(letters, " ")
}

var listsValues = text.Pattern(`(?i)^[\pL ]+\d+([ ,]*(and )?\d+)+[\pL ,]*$`)

// doubtOfKeep handles "keep 2 3 4" of 2, 3, 4, 4, 6, where whoever lists values may mean one die for each.
// It is nil for any other plan.
func (p *Plan) doubtOfKeep(typed string) *parser.Error {
	if p.Change == nil || !listsValues().MatchString(typed) {
		return nil
	}
	parsed, _ := parser.ParseChange(p.Line)
	if !parsed.Keeps {
		return nil
	}
	dice := diceOfLine(p.Change.Of.Rolls)
	kept := lettersOf(slices.Concat(placesOf(parsed, dice)...))
	fault := offerOneEach(&parser.Error{Span: parsed.Span, Line: p.Line, Message: "a value keeps every die that shows it"}, parsed, dice)
	if fault.Fixes == nil || len(strings.Fields(kept)) <= len(parsed.Picks) {
		return nil
	}
	return fault.Offer(parsed.Span, "keep "+kept, "for all of them")
}

// offerOneEach offers to keep one die for each of several picks, as for a straight.
func offerOneEach(fault *parser.Error, parsed syntax.Change, dice []engine.LineDie) *parser.Error {
	var kept []int
	for _, places := range placesOf(parsed, dice) {
		if free := slices.IndexFunc(places, func(place int) bool { return !slices.Contains(kept, place) }); free >= 0 {
			kept = append(kept, places[free])
		}
	}
	if len(kept) > 1 && len(kept) < len(dice) {
		fault.Offer(parsed.Span, "keep "+lettersOf(kept), "for one die each")
	}
	return fault
}
