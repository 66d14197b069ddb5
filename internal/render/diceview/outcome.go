package diceview

import (
	"slices"
	"strings"

	"dicetui/internal/history"
	"dicetui/internal/render"
)

// Phrases draws the parts of an outcome. A check goes on from the verdict before it.
func Phrases(t *render.Theme, outcome history.Outcome) (phrases []string) {
	for i, part := range outcome {
		if phrase := phraseOf(t, part); i > 0 && part.Of == history.OfCheck && outcome[i-1].Of == history.OfVerdict {
			phrases[len(phrases)-1] += ", " + phrase
		} else {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// Said is the Phrases with spaces between them.
func Said(t *render.Theme, outcomes ...history.Outcome) string {
	return strings.Join(Phrases(t, slices.Concat(outcomes...)), " ")
}

func phraseOf(t *render.Theme, part history.Part) string {
	switch number := strings.LastIndexByte(part.Text, ' ') + 1; part.Of {
	case history.OfVerdict:
		return verdictPen(t, part.Brief).Draw(part.Text)
	case history.OfSubtotal:
		return part.Text[:number] + t.Strong.Draw(part.Text[number:])
	}
	pens := [...]render.Pen{history.Good: t.Good, history.Bad: t.Bad, history.Best: t.CriticalGood, history.Worst: t.CriticalBad, history.Changed: t.Accent}
	return pens[part.Tone].Draw(part.Text)
}
