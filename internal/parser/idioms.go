package parser

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/text"
)

// This file knows whole lines as they are said at the table. None of its fixes is certain.

// idiom gives the lines that a saying may mean. In them, $1 is its first group.
type idiom struct {
	saying func() *regexp.Regexp
	lines  []string // each may end in a purpose, after " -- "
}

func said(saying string, lines ...string) idiom {
	return idiom{text.Pattern(`(?i)^(?:` + saying + `)$`), lines}
}

const (
	request = `(?:please|dicetui|play|let['’]?s|(?:roll|throw|r)(?: me| for| up)?|an?|the|my) +`
	edge    = `(?:with |at )?(adv|advantage|dis|disadv|disadvantage)`
	tally   = `(hunger|health|hp|blood|gold|xp)`
	d20Test = `initiative|init|attack|to hit|concentration|[\pL ]+ (?:check|save|saving throw)|saving throw|str|dex|con|int|wis|cha|strength|dexterity|` +
		`constitution|intelligence|wisdom|charisma|acrobatics|animal handling|arcana|athletics|deception|history|insight|intimidation|` +
		`investigation|medicine|nature|perception|performance|persuasion|religion|sleight of hand|stealth|survival`
)

// idioms are tried in order.
var idioms = []idiom{
	said(`(?:re)?roll (?:(?:all|everything) (?:but|except) |(?:the )?non-?)(.+)|(?:save|lock|bank) (?:the |my )?(\d['’]?s|\d( \d)+|(?:one|two|three|four|five|sixe)s)`, "keep $1$2"),
	said(`keep (?:all|everything) (?:but|except) (.+)`, "reroll $1"),
	said(`(keep .+?),?(?: and)? (?:re)?roll(?: the)?(?: rest| others| again)?`, "$1"),
	said(`(keep|reroll) (?:the |my )?\d (\d['’]?s|\pL+s)`, "$1 $2"),
	said(`(keep|reroll) (?:the |my )?(\d+) (lowest|highest)(?: dice)?`, "$1 $3 $2 -- for that many", "$1 $2, $3 -- for both"),
	said(`(keep|reroll) (\d+) (?:dice|die)`, "$1 lowest $2", "$1 highest $2"),
	said(`(?:keep|reroll|amend)\b.*`), // the rest is for a roll of its own

	said(`roll (4|8|10|12|20|100)`, "d$1", "${1}d6", "${1}d10"),
	said(`roll (\d+)`, "${1}d6", "${1}d10", "d$1"),
	said(`(?:roll |with )`+edge+` ?([-+] ?\d+)?|`+edge+` ?([-+] ?\d+)`, "d20$2$4 $1$3"),
	said(request + `.*`), // what follows it has its turn next
	said(`roll|dice|die|shake`, "d20", "5d6"),

	said(`(.+?),? (\d+) times`, "${2}x $1"),
	said(`(4d6[kd]\w*?|1?d20\b.*?) ?x ?(\d+)`, "${2}x $1 -- to repeat", "($1)*$2 -- to multiply"),
	said(`(.*\d),? (?:and |then )?add (.+)`, "$1+$2"),
	said(`(.*\d)(?:,| and|, and) ((?:drop|keep|take|with) .+)`, "$1 $2"),
	said(`(.*\d) and (\d*d\d.*)`, "$1; $2", "$1+$2"),
	said(`(\d*d\d+)(\S*) reroll(?:ing)? 1s and 2s`, "${1}ro<3$2 -- once", "${1}r<3$2"),
	said(`(\d+d\d+) (?:(?:target|count|success(?:es)?(?: on)?) (\d+)\+?|(\d+)\+)`, "$1>=$2$3"),
	said(`(\d+d10) (?:count )?successes`, "$1>=6", "$1>=8"),
	said(`(\d+)\(([^()]+)\)`, "${1}x $2 -- to repeat", "$1*($2) -- to multiply"),
	said(`(.*?) ?\(`+edge+`\)`, "$1 $2"),
	said(`(.*d20.* to hit) (\d*d\d.*)`, "$1; $2"),
	said(`(?:rr )?(\d+) (\d+d\d.*|rouse)(?: checks)?`, "${1}x $2"),
	said(`(\d+) +d ?(\d+)['’]?s?\b(.*)|(\d*)d (\d+.*)`, "$1${4}d$2$3$5"),
	said(`(?:(\d+) )?(\d+)[- ]sided(?: die| dice)?(.*)`, "${1}d$2$3"),
	said(`([1-6]) (?:dice|die)`, "${1}d6", "${1}d10"),
	said(`(\d+) dice`, "${1}d10", "${1}d6"),
	said(`(?:add |use )?(?:bless|guidance)`, "amend bonus: d4 -- to change the last roll", "d4"),
	said(`(?:add |use )?bardic(?: inspiration)?`, "amend bonus: d6 -- to change the last roll", "d6"),
	said(`(?:blood )?surge`, "amend bonus: 2 -- to change the last roll"),
	said(`(?:add|plus) \+?(.+?)(?: dice| die)?|\+ ?(\d+) (?:dice|die)|\+(\d?d\d\b|d1[02]) \pL+`, "amend bonus: $1$2$3 -- to change the last roll"),
	said(`diff(?:iculty)?:? (\d+)`, "amend difficulty: $1 -- to change the last roll"),
	said(`(?:half|halve)(?: it| that| damage)?`, "floor(@last/2)"),
	said(`double(?: it| that| damage)?`, "@last*2"),

	said(`death sav(?:e|ing throw)(?: `+edge+`)?`, "@dnd.death $1"),
	said(`hunger (?:check|roll|test)`, "@v5.rouse"),
	said(`(?:vampire|vtm|v5|frenzy|remorse)(?: check| roll| test)?`, "@v5(5, 0) -- for 5 dice, 0 of them hunger", "@wod(5) -- in Vampire 20th"),
	said(`(?:set |my )?`+tally+`(?: is| to|:)? (\d+)`, "@$1 := $2 -- to keep count of it"),
	said(tally+` ?([-+]) ?(\d+)`, "@$1 $2= $3"),
	said(`(check|save) (\pL+)`, "$2 $1"),
	said(`(`+d20Test+`)(?: roll)?((?: `+edge+`| (?:vs|dc) .+)?)`, "d20$2 # $1"),
	said(`(\pL[\pL ]*?)(?::| with| at)? ?([-+]) ?(\d+(?: .+)?)`, "d20$2$3 # $1"),
	said(`(`+d20Test+`) (\d)`, "d20+$2 # $1"),
	said(`best(?: reroll| picks?)?`, "reroll best"),
	said(`(?:use )?(?:inspiration|lucky?)`, "reroll d20"),
	said(`(?:character )?stats|ability scores|(?:new )?character`, "6x 4d6dl1"),
	said(`(?:spend |use )?(?:willpower|wp)(?: reroll)?`, "reroll best 3", "reroll failures 3"),
	said(`rouse(?: check)? (?:with )?(?:a )?reroll`, "@v5.rouse(1)"),
	said(`yahtzee`, "5d6"),
	said(`re-roll(.*)`, "reroll$1"),
	said(`(?:flip|toss)(?: a)?(?: coin)?|heads or tails`, "@coin"),
	said(`(?:draw|deal)(?: a| (\d+))? cards?`, "deal $1 @deck"),
}

var numberWords = strings.Fields("one two three four five six seven eight nine ten eleven twelve")

// OfferIdiom puts the fixes of an idiom in place of a fault's own, and reports whether its line is one.
func OfferIdiom(fault *Error) (found bool) {
	const longest = 200
	if len(fault.Line) > longest || fault.Cause != nil {
		return false
	}
	words := strings.Fields(strings.TrimLeft(fault.Line, " /!"))
	for i, word := range words {
		if place := slices.Index(numberWords, strings.ToLower(word)); place >= 0 {
			words[i] = strconv.Itoa(place + 1)
		}
	}
	lines := linesFor(strings.Join(words, " "))
	if lines != nil {
		fault.Replace("these words are not notation").Span = spanOf(0, len(fault.Line))
	}
	for _, each := range lines {
		line, purpose, _ := strings.Cut(each, " -- ")
		fault.Offer(fault.Span, strings.Join(strings.Fields(line), " "), purpose)
	}
	return lines != nil
}

func linesFor(saying string) (lines []string) {
	if lines = vampirePool(saying); lines != nil {
		return lines
	}
	if place := slices.IndexFunc(idioms, func(each idiom) bool { return each.saying().MatchString(saying) }); place >= 0 {
		for _, template := range idioms[place].lines {
			lines = append(lines, idioms[place].saying().ReplaceAllString(saying, template))
		}
	}
	return lines
}

var countOfDice = text.Pattern(`(?i)^\d+( +(dice|die|sided( dice| die)?|rouse( checks?)?)|(d10)? ?\+ ?\d+ hunger( dice)?|d10 (count )?successes)$`)

// refuseCountOfDice handles a line such as 5 dice, 4d10 + 2 hunger or 7d10 successes, where a count
// would be a sum with a description.
func (p *parser) refuseCountOfDice() {
	if p.words.Start <= len("10d10 + 10 ") && countOfDice().MatchString(strings.TrimSpace(p.line)) {
		panic(p.fault(p.words.Span, "these words would only describe a sum").Hinting("write dice as in 5d6"))
	}
}
