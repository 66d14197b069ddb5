package library

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/sahilm/fuzzy"

	"dicetui/internal/text"
)

// wordIndex finds names by their words. A typed word is compared with each
// different word once, however many names have it.
type wordIndex struct {
	words []string // sorted
	uses  [][]use  // of each word
	all   string   // the words with a space after each, to be searched in one sweep
}

// use is a place where a word stands.
type use struct {
	name  int // in the catalog
	field field
}

// field is where a word of a name comes from, and how much it counts for.
type field int

const (
	inHelp     field = 1
	aroundName field = 2 // its folder, an outer heading, or a title in its help
	inTitle    field = 3
	inName     field = 4
	endsName   field = 5
)

// likeness is how well a typed word matches another.
type likeness int

const (
	resembles likeness = 1 + iota
	isInside
	begins
	isSame
)

// Fewer letters than this match only the start of a word in a name, or once a space
// follows them any whole word, such as 5e.
const fewestLetters = 3

// isFoundBy reports whether so many letters say enough. The "str" of stress or monstrous does not.
func (f field) isFoundBy(letters int, match likeness, isFinished bool) bool {
	switch {
	case letters < fewestLetters:
		return f >= inName || match == isSame && isFinished
	case letters == fewestLetters:
		return match == isSame || match != isInside && f > inHelp
	}
	return true
}

func wordsOf(s string) []string {
	return strings.FieldsFunc(text.Fold(s), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
}

func newWordIndex(names []keyedItem) (x wordIndex) {
	uses := map[string][]use{}
	for i, e := range names {
		add := func(from field, words ...string) {
			for _, word := range words {
				uses[word] = append(uses[word], use{i, from})
			}
		}
		own := wordsOf(e.key)
		add(inName, own...)
		add(endsName, own[max(len(own)-1, 0):]...)
		add(inTitle, wordsOf(e.title)...)
		add(aroundName, append(wordsOf(e.context()), strings.Join(own, ""))...)
		add(inHelp, wordsOf(e.Help)...)
	}
	x.words = slices.Sorted(maps.Keys(uses))
	x.all = strings.Join(x.words, " ") + " "
	for _, word := range x.words {
		x.uses = append(x.uses, uses[word])
	}
	return x
}

// score raises each name's score to that of its best match for a typed word. It
// guesses at what was meant only if no word has those very letters.
func (x wordIndex) score(typed string, isFinished bool, least field, scores []int) {
	isGuess := true
	count := func(word int, match likeness) {
		for _, u := range x.uses[word] {
			if u.field >= least && u.field.isFoundBy(len(typed), match, isFinished) && (least == inHelp || u.field > least || match == isSame || match == resembles) {
				scores[u.name] = max(scores[u.name], int(match)*int(u.field))
			}
		}
	}
	// One sweep is much quicker than a search in each word. Word i begins at start.
	for i, start := 0, 0; ; i, start = i+1, start+len(x.words[i])+1 {
		at := strings.Index(x.all[start:], typed)
		if at < 0 {
			break
		}
		for ; at > len(x.words[i]); i++ {
			at, start = at-len(x.words[i])-1, start+len(x.words[i])+1
		}
		switch {
		case x.words[i] == typed:
			count(i, isSame)
		case at == 0:
			count(i, begins)
		case len(typed) >= fewestLetters:
			count(i, isInside)
		default:
			continue
		}
		isGuess = false
	}
	if isGuess && len(typed) >= fewestLetters {
		for _, word := range x.guesses(typed) {
			count(word, resembles)
		}
	}
}

// guesses returns the words that typed may be short for, or a typo of. Both keep
// the first letter.
func (x wordIndex) guesses(typed string) (guesses []int) {
	const mostCompared = 1000
	first, _ := slices.BinarySearch(x.words, typed[:1])
	var places []int
	var words, asLong []string
	for i := first; i < len(x.words) && x.words[i][0] == typed[0]; i++ {
		word := x.words[i]
		if extra := len(word) - len(typed); 0 < extra && extra <= 2*len(typed) && len(words) < mostCompared {
			places, words = append(places, i), append(words, word)
		}
		if extra := len(word) - len(typed); -1 <= extra && extra <= 1 && len(asLong) < mostCompared {
			asLong = append(asLong, word)
		}
	}
	for _, match := range fuzzy.FindNoSort(typed, words) {
		guesses = append(guesses, places[match.Index])
	}
	if closest, found := text.Closest(typed, asLong); found {
		place, _ := slices.BinarySearch(x.words, closest)
		guesses = append(guesses, place)
	}
	return guesses
}

// Search returns the names that have all the typed words, in any order, in the name,
// headings, folder or help. The best come first. A catalog hides the names of those after it,
// and the first has precedence.
func Search(typed string, catalogs ...*Catalog) []*Item { return search(typed, inHelp, catalogs...) }

// search passes over the words of any field below the least. If that is not the help, its own must be whole.
func search(typed string, least field, catalogs ...*Catalog) []*Item {
	var items []*Item
	var ranks []int64 // a total and a place in one number, which sorts quickly
	for i, c := range catalogs {
		for place, total := range c.totals(typed, least, i == 0) {
			e := &c.sorted[place]
			if total > 0 && !slices.ContainsFunc(catalogs[:i], func(earlier *Catalog) bool { return earlier.has(e.key) }) {
				items, ranks = append(items, e.Item), append(ranks, -int64(total)<<32|int64(len(items)))
			}
		}
	}
	slices.Sort(ranks)
	matches := make([]*Item, len(ranks))
	for i, rank := range ranks {
		matches[i] = items[uint32(rank)]
	}
	return matches
}

// totals scores each name, with 0 or less if it does not match. Those that start as typed
// beat the rest: with precedence first, then rolls before the numbers that they are made
// from, and then in the order of the files.
func (c *Catalog) totals(typed string, least field, hasPrecedence bool) []int {
	if c == nil {
		return nil
	}
	const missed = -1 << 30
	totals, scores := make([]int, len(c.sorted)), make([]int, len(c.sorted))
	words := wordsOf(typed)
	for i, word := range words[:min(len(words), mostWords)] {
		clear(scores)
		c.words().score(word, i+1 < len(words) || strings.HasSuffix(typed, " "), least, scores)
		for i, score := range scores {
			totals[i] = max(totals[i]+cmp.Or(score, missed), missed)
		}
	}
	key := text.Fold(typed)
	_, isWord := slices.BinarySearch(c.words().words, key)
	for i := range c.sorted {
		e := &c.sorted[i]
		switch start := e.starts(key, isWord && len(key) >= fewestLetters); {
		case start > 0:
			totals[i] = e.tier(hasPrecedence)<<22 | start<<20
		case totals[i] > 0:
			totals[i] = totals[i]*100 - e.length()
		}
	}
	return totals
}

func (e *keyedItem) tier(hasPrecedence bool) (tier int) {
	if hasPrecedence {
		tier = 2
	}
	if e.IsNumber() {
		return tier
	}
	return tier + 1
}

const mostWords = 12

// starts is 3 if typed is the name, 2 if it starts it, 1 if it starts its member, and
// otherwise 0. A word that names have, such as peril, does not start "perilous".
func (e *keyedItem) starts(typed string, isWord bool) int {
	begins := func(name string) bool {
		rest, found := strings.CutPrefix(name, typed)
		return found && (!isWord || rest == "" || rest[0] == '_' || rest[0] == '.')
	}
	switch _, member, _ := strings.Cut(e.key, "."); {
	case e.key == typed:
		return 3
	case begins(e.key):
		return 2
	case begins(member):
		return 1
	}
	return 0
}

// length is about how many words a name has. Of equal matches, the shorter is better.
func (e *keyedItem) length() int {
	return min(strings.Count(e.key, "_")+2*strings.Count(e.key, "."), 99)
}
