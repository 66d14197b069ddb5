package parser

import (
	"errors"
	"slices"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file finds the fixes for a word that stands where a term should: it may be a name
// without its @, a caption, or a request such as "roll".

// ErrFollowsRoll is the cause of the fault in a line such as adv or +d4. Its first fix is an
// amend, which is what it means if the roll before leaves no doubt.
var ErrFollowsRoll = errors.New("this goes on from a roll")

const (
	looseWord = `@?[\pL_][\pL\pM\d_]*(?:\.[\pL\pM\d_]+)*`
	loosePart = `(?:\d*d[\d%][\w!<>=]*|\d+(?:\.\d+)?|` + looseWord + `)`
)

var (
	firstLooseTerm = text.Pattern(`^` + looseWord)
	nextLooseTerm  = text.Pattern(`(?i)^(?:[,:]? +|:)([-+]?` + loosePart + `(?:(?:[-+*/]| [-+*/] )` + loosePart + `)*)`)
	leadingRequest = text.Pattern(`(?i)^` + request)
	caption        = text.Pattern(`(?i)^((?:\pL[\pL\pM\d'’-]* +){0,5}?\pL[\pL\pM\d'’-]*)(?:[,:] *| +)(?:\d+x ?)?[({]?\d*d(?:[\d%]|f\b)`)
	assignmentSign = text.Pattern(`^ *[-+:]?=`)
	// These may ask for something else than one roll of the dice that follow them.
	otherRequest = text.Pattern(`^(odds|chances?|probability|average|mean|stats|history|help|pin|spin|clear|add|subtract|no|without|again|quarter|triple|thrice|avg|negative|` +
		`m(ax|in)im.+|.+teen|twenty|thirty|forty|fifty|hundred|dozen|pair|couple|x\d+)$`)
)

// looseTerms returns the word or name at start and, outside brackets, what follows it as
// arguments could, with spaces or commas between them.
func (p *parser) looseTerms(start int) []syntax.Span {
	const most = 16
	terms := []syntax.Span{spanOf(start, start+len(firstLooseTerm().FindString(p.line[start:])))}
	for end := terms[0].End; p.depth == 0 && len(terms) < most; {
		match := nextLooseTerm().FindStringSubmatchIndex(p.line[end:])
		if match == nil {
			break
		}
		terms = append(terms, spanOf(end+match[2], end+match[3]))
		end += match[3]
	}
	return terms
}

// offerForLooseWord adds the fixes that need no names, and leaves the rest to package resolve.
func (p *parser) offerForLooseWord(fault *Error, start int) *Error {
	fault.Loose = p.looseTerms(start)
	word, rest := fault.Loose[0], p.line[start:]
	switch spelled := text.Fold(word.In(p.line)); {
	case p.depth > 0 || start != p.roll.Start:
	case assignmentSign().MatchString(p.line[word.End:]):
		if !strings.ContainsAny(assignmentSign().FindString(p.line[word.End:]), "+-") { // those need a counter that is there
			fault.because("a name starts with @").Correct(word, "@"+word.In(p.line))
		}
	case leadingRequest().MatchString(rest):
		fault.because("a line starts with the roll itself").Correct(spanOf(start, start+len(leadingRequest().FindString(rest))), "")
	case start == 0 && changeWords[spelled] != "":
		fault.because("it is written %s", changeWords[spelled]).Correct(word, changeWords[spelled])
	case caption().MatchString(rest):
		p.offerForCaption(fault, spanOf(start, start+len(caption().FindStringSubmatch(rest)[1])))
	}
	if fault.Fixes != nil {
		fault.Hint = ""
	}
	return fault
}

var changeWords = map[string]string{"hold": "keep", "k": "keep", "rr": "reroll"}

// offerForCaption handles fireball 8d6. Words that may be an instruction leave a choice.
func (p *parser) offerForCaption(fault *Error, words syntax.Span) {
	written, after := words.In(p.line), strings.TrimLeft(p.line[words.End:], ",: ")
	roll, described := after, " # "+written
	if end := strings.IndexAny(after, ";#"); end >= 0 {
		roll, described = after[:end], " ["+written+"]"
	}
	roll = strings.TrimRight(roll, " ")
	whole := spanOf(words.Start, len(p.line)-len(after)+len(roll))
	fault.because("words stand after the roll")
	if !slices.ContainsFunc(strings.Fields(text.Fold(written)), mayInstruct) {
		fault.Correct(whole, roll+described)
		return
	}
	if isFunction(text.Fold(written)) {
		fault.Offer(whole, written+"("+roll+")", "")
	} else if turned := p.trial(roll + " " + written); turned != nil {
		for _, fix := range turned.Fixes {
			fault.Offer(whole, fix.Line, fix.Purpose)
		}
	}
	fault.Offer(whole, roll+described, "to describe the roll")
}

func mayInstruct(word string) bool {
	return anywhere(word, true) != nil || outsideLabels(word, true) != nil || isFunction(word) || IsInstruction(word) ||
		slices.Contains(keywords, word) || slices.Contains(numberWords, word) || otherRequest().MatchString(word)
}

// offerToAmend handles a line that is only something to add to the roll before.
func (p *parser) offerToAmend(fault *Error) {
	amount, own, whole := strings.TrimSpace(p.line), fault.Fixes, spanOf(0, len(p.line))
	if keyword := advantages[text.Fold(amount)]; keyword != "" {
		fault.Replace(keyword+" stands after a roll").Offer(whole, "amend "+keyword, "to change the last roll").Offer(whole, "d20 "+keyword, "for a new one")
		if strings.EqualFold(amount, keyword) {
			fault.Cause = ErrFollowsRoll
		} else {
			slices.Reverse(fault.Fixes) // a whole word is more often a new roll
		}
	}
	if !loneBonus().MatchString(amount) {
		return
	}
	fault.Fixes = nil
	added, isAdded := strings.CutPrefix(amount, "+")
	fault.Offer(whole, "amend bonus: "+strings.TrimSpace(added), "to change the last roll")
	if !strings.ContainsAny(amount, "dD") { // +5 is as likely a new d20+5
		fault.Fixes = append(own, fault.Fixes...)
		return
	}
	if isAdded {
		fault.Offer(whole, "amend extra: "+strings.TrimSpace(added), "for more damage")
	}
	fault.Fixes, fault.Cause = append(fault.Fixes, own...), ErrFollowsRoll
}

// To other rollers, +d20 is advantage.
var loneBonus = text.Pattern(`(?i)^([-+] ?(\d*d(\d|1[0-2])|\d+) ?)+$`)
