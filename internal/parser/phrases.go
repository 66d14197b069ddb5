package parser

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file puts into notation what people write in words, or for other dice rollers.

// translation gives our spellings of a phrase. One with {sum}, or with {term} where
// that may need parentheses, takes the place of the sum so far. Any other is a
// modifier for the latest dice. {n} is the number in the phrase, or 1.
type translation struct {
	phrase    func() *regexp.Regexp
	spellings []string // each may end in a purpose, which starts with "to"
	hint      string   // in place of spellings
	isCertain bool     // where the phrase is all of the words, and a modifier has one term to go to
}

func surely(phrase, spelling string) translation {
	return translation{phrase: startOf(phrase), spellings: []string{spelling}, isCertain: true}
}

func perhaps(phrase string, spellings ...string) translation {
	return translation{phrase: startOf(phrase), spellings: spellings}
}

func hinted(phrase, hint string) translation { return translation{phrase: startOf(phrase), hint: hint} }

func startOf(phrase string) func() *regexp.Regexp { return text.Pattern(`^(?i)` + phrase) }

// instructions are words that would change a roll if they were obeyed. The first
// phrase that matches what follows the word is the one. With none, it is only a word.
var instructions = map[string][]translation{
	"drop": toDrop, "keep": toKeep, "reroll": toReroll,
	"take": toTake, "taking": toTake, "pick": toTake, "choose": toTake, "use": toTake,
	"explode": toExplode, "exploding": toExplode,
	"half": toHalve, "halved": toHalve,
	"double": toDouble, "doubled": toDouble,
	"sort": toSort, "sorted": toSort,
	"times": toMultiply, "x": toMultiply,
	"highest": {surely(howMany, "kh{n}")},
	"lowest":  {surely(howMany, "kl{n}")},
	"twice":   {perhaps("", "2x {sum} to repeat", "{term}*2 to double")},
	"minus":   {surely("", "{sum} -")},
	"not":     {surely(" ?=", "{sum} <>"), hinted("", `write <> for "not equal"`)},
}

// leadingInstructions are that only straight after the term, unlike in "2d4 guards
// keeping watch".
var leadingInstructions = map[string][]translation{
	"dropping": toDrop, "keeping": toKeep, "rerolling": toReroll, "explodes": toExplode, "halve": toHalve,
}

// bareChoices are instructions where they stand alone and are no label, unlike in
// "d20 to see better".
var bareChoices = map[string][]translation{
	"high": toKeepBest, "higher": toKeepBest, "better": toKeepBest, "best": toKeepBest, "top": toKeepBest,
	"low": toKeepWorst, "lower": toKeepWorst, "worse": toKeepWorst, "worst": toKeepWorst,
}

// advantages is what adv and dis are called, in English, Portuguese, Spanish, French,
// German and Italian. Outside labels, they are instructions too.
var advantages = map[string]string{
	"adv": "adv", "advantage": "adv", "advan": "adv", "advantaged": "adv", "vantagem": "adv", "ventaja": "adv",
	"avantage": "adv", "avantagé": "adv", "vorteil": "adv", "vorteile": "adv", "vantaggio": "adv",
	"dis": "dis", "disad": "dis", "disadv": "dis", "dis-adv": "dis", "disadvantage": "dis", "disadvantaged": "dis",
	"desvantagem": "dis", "desventaja": "dis", "désavantage": "dis", "desavantage": "dis", "désavantagé": "dis",
	"dis-advantage": "dis", "nachteil": "dis", "nachteile": "dis", "svantaggio": "dis",
}

const (
	howMany = `( (\d+|one|two|three|four)\b)?`
	face    = `( on)?( (\d+|one|two|three|four)s?\b)`
	which   = howMany + `( (die|dice|rolls?|results?)\b)?( of (the )?(\d+|two|three|both|them)\b)?`
	highest = `( the)?` + howMany + ` (highest|higher|high|best|better)\b` + which
	lowest  = `( the)?` + howMany + ` (lowest|lower|low|worst|worse)\b` + which
	noWord  = `(?P<next> *([^ \pL]|$)| (vs|then|plus|dc)\b)` // unlike in "d6 lower decks"
)

var (
	toDrop      = []translation{surely(highest, "dh{n}"), surely(lowest, "dl{n}"), perhaps(howMany, "dl{n}")}
	toTake      = []translation{surely(highest+noWord, "kh{n}"), surely(lowest+noWord, "kl{n}")}
	toKeep      = []translation{surely(highest, "kh{n}"), surely(lowest, "kl{n}"), perhaps(howMany, "kh{n}")}
	toKeepBest  = []translation{perhaps(which+noWord, "kh{n}")}
	toKeepWorst = []translation{perhaps(which+noWord, "kl{n}")}
	toReroll    = []translation{perhaps("("+face+")?", "r{n}", "ro{n} to reroll once")}
	toExplode   = []translation{perhaps(face, "!>={n}"), surely("", "!")}
	toHalve     = []translation{perhaps("", "floor({term}/2)")}
	toDouble    = []translation{perhaps("", "{term}*2")}
	toSort      = []translation{perhaps("", "s", "sd to sort from high to low")}
	toCrit      = []translation{perhaps("", "crit({sum}) to roll the dice twice")}
	toMultiply  = []translation{
		perhaps(` \d+\b`, "{term}*{n} to multiply", "{n}x {sum} to repeat"),
		hinted("", "write * to multiply, ! to explode, or a repeat first, as in 3x 2d6"),
	}
)

// foreignModifiers are those of Avrae, Foundry and Dice Maiden.
var foreignModifiers = []translation{
	perhaps(`i?e\d+`, "!>={n} to explode"),
	perhaps(`i?e\b`, "! to explode"),
	perhaps(`t\d+`, ">={n} to count successes"),
	surely(`mi\d+`, "min{n}"),
	surely(`ma\d+`, "max{n}"),
	hinted(`xo(\d+|\b)`, "write ! to explode, or explode only once as in let @p = 2d6 in @p + (count(@p = 6))d6"),
	hinted(`km\d*`, "keep the middle by dropping both ends, as in 3d20dl1dh1"),
	surely(`ph\d+`, "dh{n}"),
	surely(`pl\d+`, "dl{n}"),
	surely(`ir\d+`, "r<={n}"),
	perhaps(`(ac|tn)\d+`, "{sum} vs {n} to test the total"),
}

var (
	count        = text.Pattern(`\d+|one|two|three|four`)
	countInWords = strings.NewReplacer("one", "1", "two", "2", "three", "3", "four", "4")
	lastFillers  = text.Pattern(`(?i)(\s+(with|at|roll|take|the|com|con|avec|mit|im|a|un|l'))*\s*$`)
	negation     = text.Pattern(`(?i)\b(no|without|sem|sin|sans|ohne|kein|keinen|senza)\s+$`)
	plainDice    = text.Pattern(`(?i)^\d*\pL(\d+|%|f)`)
	singleDie    = text.Pattern(`^1?\pL\d+$`)
	onlyNumbers  = text.Pattern(`^[-+ \d]*$`)
)

// subject is what a phrase may be about.
type subject struct {
	sumStart int         // of the sum that it follows
	dice     syntax.Span // the latest term of dice or group, if there is one
}

// translate gives a fault the fixes of the first phrase that follows a word, and
// reports whether there is one.
func (p *parser) translate(fault *Error, word syntax.Span, about subject, translations []translation) bool {
	for _, t := range translations {
		pattern := t.phrase()
		match := pattern.FindStringSubmatch(p.line[word.End:])
		if match == nil {
			continue
		}
		phrase := match[0]
		if next := pattern.SubexpIndex("next"); next > 0 {
			phrase = strings.TrimSuffix(phrase, match[next])
		}
		amount, _, _ := strings.Cut(strings.ToLower(phrase), " of ")
		n := countInWords.Replace(cmp.Or(count().FindString(amount), "1"))
		whole := spanOf(lastFillers().FindStringIndex(p.line[:word.Start])[0], word.End+len(phrase))
		fault.Hint = t.hint
		for _, spelling := range t.spellings {
			p.offer(fault, whole, about, strings.ReplaceAll(spelling, "{n}", n))
		}
		after := p.from(whole.End)
		isAllWords := (whole.Start <= p.words.Start || p.words.End <= word.Start) && !after.atWord() && !isDigit(after.peek())
		hasOneTerm := about.dice.Start == p.from(about.sumStart).pos && onlyNumbers().MatchString(p.line[about.dice.End:whole.Start])
		fault.IsCertain = t.isCertain && len(fault.Fixes) == 1 && isAllWords && (hasOneTerm || strings.Contains(t.spellings[0], "{sum}"))
		return true
	}
	return false
}

// offer adds the fix that has the spelling of a translation in place of a phrase.
func (p *parser) offer(fault *Error, phrase syntax.Span, about subject, spelling string) {
	spelling, purpose, hasPurpose := strings.Cut(spelling, " to ")
	if hasPurpose {
		purpose = "to " + purpose
	}
	sum, dice := spanOf(min(p.from(about.sumStart).pos, phrase.Start), phrase.Start), about.dice.In(p.line)
	switch {
	case strings.Contains(spelling, "x {sum}") && (p.roll.Times > 1 || sum.Start != p.roll.Start): // no repeat can stand there
	case strings.Contains(spelling, "{"):
		term := sum.In(p.line)
		if sum != about.dice {
			term = "(" + term + ")"
		}
		if strings.HasSuffix(strings.ToLower(sum.In(p.line)), " dis") && spelling == "{sum} adv" {
			spelling = "{sum}" // it was "dis advantage"
		}
		fault.Offer(spanOf(sum.Start, phrase.End), strings.NewReplacer("{sum}", sum.In(p.line), "{term}", term).Replace(spelling), purpose)
	case dice == "":
		fault.Hinting("put it straight after dice, as in 4d6%s", spelling)
	case singleDie().MatchString(dice) && slices.Contains([]string{"kh1", "kl1", "dl1", "dh1"}, spelling):
		fault.Hinting("roll two dice, as in 2d20%s, or choose between rolls, as in max(d6, d8)", spelling)
	default:
		place := len(dice)
		if shape := plainDice().FindString(dice); spelling[0] == '>' && shape != "" {
			place = len(shape) // after another modifier, a target would be its point
		}
		fault.Offer(spanOf(about.dice.Start, phrase.End), dice[:place]+spelling+p.line[about.dice.Start+place:phrase.Start], purpose)
	}
}

// refuseInstructions checks the latest words for the instructions that meaning finds.
func (p *parser) refuseInstructions(meaning func(word string, isFirst bool) []translation) {
	for i, span := range p.eachWord(p.words.Span) {
		word := span.In(p.line)
		if translations := meaning(text.Fold(word), i == 0); translations != nil && !p.isNegated(span) {
			fault := p.fault(span, "%q would be ignored; to keep the words, put them in quotes in a label, or after #", word)
			if p.translate(fault, span, p.words.subject, translations) {
				panic(fault)
			}
		}
	}
}

// isNegated reports whether a word is as the last of "without advantage".
func (p *parser) isNegated(word syntax.Span) bool {
	const longest = len(" without ")
	return advantages[text.Fold(word.In(p.line))] != "" && negation().MatchString(p.line[max(word.Start-longest, 0):word.Start])
}

func anywhere(word string, isFirst bool) []translation {
	if isFirst && instructions[word] == nil {
		return leadingInstructions[word]
	}
	return instructions[word]
}

func outsideLabels(word string, isFirst bool) []translation {
	if keyword := advantages[strings.TrimPrefix(word, "l'")]; keyword != "" {
		return []translation{surely("", "{sum} "+keyword)}
	}
	if word == "crit" || word == "critical" {
		return toCrit
	}
	if isFirst {
		return bareChoices[word]
	}
	return nil
}

// refuseModifiersInWords handles 2d20+5 kh and 2d6 rod. Apart from dice, Russ is a name.
func (p *parser) refuseModifiersInWords() {
	for _, span := range p.eachWord(p.words.Span) {
		word, dice := span.In(p.line), p.words.dice
		isMax := strings.EqualFold(word, "max") // as in "2d6 max damage"
		spells := isMax || (&scanner{line: word}).spacedModifiers() != nil
		followsDice := dice.End > 0 && p.from(dice.End).pos == span.Start
		if !spells || strings.Contains(word, "-") || isCapitalised(word) && !followsDice {
			continue
		}
		fault := p.fault(span, "%q could be modifiers or a word", word)
		if p.from(p.words.sumStart).pos == p.resultAt {
			fault.Offer(p.words.Span, `"`+p.wordsIn(p.words.Span)+`"`, "for a label")
		} else {
			fault.Offer(p.words.Span, "["+p.wordsIn(p.words.Span)+"]", "to describe the roll")
		}
		if !isMax {
			p.offer(fault, spanOf(len(strings.TrimRightFunc(p.line[:span.Start], unicode.IsSpace)), span.End), p.words.subject, word+" to modify the dice")
		}
		if !followsDice {
			slices.Reverse(fault.Fixes) // 2d20+5 kh is likelier to be a modifier
		}
		panic(fault)
	}
}

// isCapitalised is for a word in ASCII.
func isCapitalised(word string) bool {
	return unicode.IsUpper(rune(word[0])) && word[1:] == strings.ToLower(word[1:])
}
