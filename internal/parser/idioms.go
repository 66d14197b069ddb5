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
	request    = `(?:please|dicetui|(?:roll|throw|r)(?: me| for)?|an?|the|my) +`
	edge       = `(?:with |at )?(adv|advantage|dis|disadv|disadvantage)`
	pool       = `(?:vampire |vtm )?(?:(?:dice )?pool (?:of )?)?(\d+)(?:d10| dice)?(?: pool)?,? `
	hunger     = `(?:with |and )?(?:hunger:? (\d+)|(\d+) hunger(?: dice)?)`
	difficulty = `(?:at |vs )?(?:difficulty|diff):? (\d+)`
	d20Test    = `initiative|init|attack|to hit|[\pL ]+ (?:check|save|saving throw)|saving throw|str|dex|con|int|wis|cha|strength|dexterity|` +
		`constitution|intelligence|wisdom|charisma|acrobatics|animal handling|arcana|athletics|deception|history|insight|intimidation|` +
		`investigation|medicine|nature|perception|performance|persuasion|religion|sleight of hand|stealth|survival`
)

// idioms are tried in order.
var idioms = []idiom{
	said(`roll (4|8|10|12|20|100)`, "d$1", "${1}d6", "${1}d10"),
	said(`roll (\d+)`, "${1}d6", "${1}d10", "d$1"),
	said(`(?:roll |with )`+edge+` ?([-+] ?\d+)?|`+edge+` ?([-+] ?\d+)`, "d20$2$4 $1$3"),
	said(request + `.*`), // what follows it has its turn next
	said(`(.+?),? (\d+) times`, "${2}x $1"),
	said(pool+hunger+`,? `+difficulty, "@v5($1, $2$3, $4) -- in Vampire"),
	said(pool+difficulty+`,? `+hunger, "@v5($1, $3$4, $2) -- in Vampire"),
	said(pool+hunger, "@v5($1, $2$3) -- in Vampire"),
	said(pool+difficulty, "@v5($1, 0, $2) -- to need that many successes", "@wod($1, $2) -- for that number on each die"),
	said(`(?:dice )?pool (?:of )?(\d+)|(?:vampire|vtm) (\d+)`, "@v5($1$2, 0) -- in Vampire"),
	said(`(\d+) +d ?(\d+.*)|(\d*)d (\d+.*)`, "$1${3}d$2$4"),
	said(`(?:(\d+) )?(\d+)[- ]sided(?: die| dice)?(.*)`, "${1}d$2$3"),
	said(`(\d+) (?:dice|die)`, "${1}d6", "${1}d10"),
	said(`roll|dice|die`, "d20", "d6"),
	said(`(?:add|plus) \+?(.+)`, "amend bonus: $1 -- to change the last roll"),
	said(`(`+d20Test+`)(?: roll)?((?: `+edge+`| (?:vs|dc) .+)?)`, "d20$2 # $1"),
	said(`(\pL[\pL ]*?):? ?([-+]) ?(\d+(?: .+)?)`, "d20$2$3 # $1"),
	said(`(?:odds|chances?)(?: of| for)? (.+)`, "$1 -- for its odds"),
	said(`again`, "reroll all"),
	said(`re-roll(.*)`, "reroll$1"),
	said(`(?:spend |use )?willpower(?: reroll)?`, "reroll failures"),
	said(`(?:flip|toss)(?: a)?(?: coin)?|heads or tails`, "@coin"),
	said(`(?:draw|deal)(?: a| (\d+))? cards?`, "deal $1 @deck"),
	said(`yahtzee`, "5d6"),
	said(`stats|ability scores`, "6x 4d6dl1"),
}

var numberWords = strings.Fields("one two three four five six seven eight nine ten eleven twelve")

// offerIdiom puts the fixes of an idiom in place of a fault's own, if the line is one.
func (p *parser) offerIdiom(fault *Error) {
	const longest = 200
	if len(p.line) > longest || p.comments != nil || fault.Cause != nil {
		return
	}
	words := strings.Fields(p.line)
	for i, word := range words {
		if place := slices.Index(numberWords, strings.ToLower(word)); place >= 0 {
			words[i] = strconv.Itoa(place + 1)
		}
	}
	saying := strings.Join(words, " ")
	place := slices.IndexFunc(idioms, func(each idiom) bool { return each.saying().MatchString(saying) })
	if place < 0 || idioms[place].lines == nil {
		return
	}
	fault.Replace("these words are not notation")
	for _, template := range idioms[place].lines {
		line, purpose, _ := strings.Cut(idioms[place].saying().ReplaceAllString(saying, template), " -- ")
		fault.Offer(spanOf(0, len(p.line)), strings.Join(strings.Fields(line), " "), purpose)
	}
}

var countOfDice = text.Pattern(`(?i)^\d+ +(dice|die|sided( dice| die)?)$`)

// refuseCountOfDice handles a line that is only 5 dice, which would be a 5 with a description.
func (p *parser) refuseCountOfDice() {
	if p.words.Start <= len("100 ") && countOfDice().MatchString(strings.TrimSpace(p.line)) {
		panic(p.fault(p.words.Span, "this would roll nothing").Hinting("write dice as in 5d6"))
	}
}
