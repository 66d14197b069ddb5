package best

import (
	"strings"
	"unicode"

	"dicetui/internal/sense"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file matches the words of a goal with verdicts.

// colourWord returns "success" or "failure" if the phrase is that by itself.
func colourWord(phrase syntax.Phrase) string {
	if word := text.Fold(phrase.Text); !phrase.IsQuoted && (word == "success" || word == "failure") {
		return word
	}
	return ""
}

// testOf passes over words that follow a 0, since "0 triumph" is none.
func testOf(phrase syntax.Phrase) func(verdict string) bool {
	switch colourWord(phrase) {
	case "success":
		return func(verdict string) bool { return senseOf(verdict) == sense.Good }
	case "failure":
		return func(verdict string) bool { return senseOf(verdict) >= sense.Bad }
	}
	words := wordsOf(phrase.Text)
	return func(verdict string) bool {
		all := wordsOf(unfilled().ReplaceAllString(verdict, ""))
		return verdict == phrase.Text && verdict != "" || words != wordsOf("") && strings.Count(all, words) > strings.Count(all, " 0"+words)
	}
}

// wordsOf puts a space on each side of each word.
func wordsOf(phrase string) string {
	words := strings.FieldsFunc(text.Fold(phrase), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
	return " " + strings.Join(words, " ") + " "
}

var unfilled = text.Pattern(`\{[^}]*\}`)

// senseOf takes a fill that rolls dice for a number, as it is on the screen.
func senseOf(verdict string) sense.Sense { return sense.Of(unfilled().ReplaceAllString(verdict, "1")) }
