package explain

import (
	"testing"

	"dicetui/internal/dicetest"
	"dicetui/internal/syntax"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRoll(t *testing.T) {
	t.Parallel()
	for notation, want := range map[string]string{
		"4d6!dl1+2":      "roll 4 d6, explode on 6, drop the lowest, add 2",
		"4d6dl1!+2":      "roll 4 d6, explode on 6, drop the lowest, add 2",
		"d6!=3":          `roll 1 d6, explode on 3 ("not 3" is <>3)`,
		"d6!3":           "roll 1 d6, explode on 3",
		"2d6!!p":         "roll 2 d6, explode on 6 into one die, each extra roll 1 less",
		"6x 2d20kl vs 9": "6 times: roll 2 d20, keep the lowest; succeed on 9 or more",
		"d% vs <=45":     "roll 1 d100; succeed on 45 or less",
		"7d10>=6f1":      "roll 7 d10, count the dice that show 6 or more, subtract those that show 1",
		"2d6ro<3uo":      "roll 2 d6, reroll less than 3 once, reroll duplicates once",
		"4d6max5min2sd":  "roll 4 d6, raise anything below 2 to 2, lower anything above 5 to 5, sort high to low",
		"d20cscf":        "roll 1 d20, mark 20 as a critical success, mark 1 as a critical failure",
		"4dF-1d4":        "roll 4 Fate dice, subtract 1 d4",
		"2+3*d6":         "take 2, add (take 3, multiply by 1 d6)",
		"floor(8d6/2)":   "roll 8 d6, divide by 2, round down",
		"max(d4,d6,-1)":  "take the highest of 1 d4, 1 d6 and -1",
		"-(d4)":          "roll 1 d4, negate it",
		"2d(d4*2)!r":     "roll 2 dice of (roll 1 d4, multiply by 2) sides, explode on the highest face, reroll the lowest face",
		"{d8!,d6}kh":     "roll (roll 1 d8, explode on 8) and 1 d6, keep the highest",
		"{d8,d6,d4}k2":   "roll 1 d8, 1 d6 and 1 d4, keep the highest 2, add them up",
		"{4d6+2d8}k3>9":  "roll 4 d6, add 2 d8, keep the highest 3 of all those dice, count 1 if the total is more than 9",
		"@n := 2d6":      "roll 2 d6, and keep that as @n",
		"pow(d4, 2)":     "roll 1 d4, raise to the power of 2",
		"@x+1":           "roll 1 d6, explode on 3, add 1",
		"3d6 vs >2d8":    "roll 3 d6; succeed on more than 2 d8",
		"@hit(16) adv":   "roll 2 d20, keep the highest, add 7; on 16 or more, roll 2 d6; otherwise 0",
		"2d6 {6-: miss, 7-9: d4 hits, 12: 1, else: \"\"}":          `roll 2 d6; on 6 or less, "miss"; on 7 to 9, roll 1 d4 and call it "hits"; on 12, take 1; otherwise nothing`,
		"let @p = 3d6 in if count(@p = 6) > 1 then highest(@p, 2)": "roll 3 d6 as @p; if the number of dice in @p that show 6 is more than 1, take the 2nd highest die of @p; otherwise 0",
		`d2 {1: d4 {1: a}, 2: d4 "a; b"}`:                          `roll 1 d2; on 1, (roll 1 d4; on 1, "a"); on 2, roll 1 d4 and call it "a; b"`,
		"if d2 = 1 then (d4 {1: a}) hit":                           `if 1 d2 is 1, (roll 1 d4; on 1, "a") and call it "hit"; otherwise 0`,
		"{12x 3d6}kh6":                                             "roll 3 d6 12 times, keep the highest 6, add them up",
		"d{2x hit, miss}":                                          `roll 1 die for "hit" (2 of 3) or "miss"`,
		"2d{4x 1..13}":                                             "roll 2 d{4x 1..13}",
		"count(straight(5d6))":                                     "take the number of dice in the longest straight in 5 d6",
		"keep(6d10 < 5) + cancel(3d6, matched(3d6))":               "take the dice of 6 d10 that show less than 5, add the dice of 3 d6 that no equal die of the dice of 3 d6 that match another cancels",
		"draw(5, d52)":                                             "draw 5 cards from a deck of 52",
		"max(1, for @v in 4d6: @v)":                                "take the highest of 1 and @v for each value @v in 4 d6",
		"sum(for @i in 1..d4: 2d6)":                                "take the sum of 2 d6 for each @i from 1 to 1 d4",
		"@hit(ac: 16, bonus: -d4)":                                 "roll 1 d20, add 7, subtract 1 d4; on 16 or more, roll 2 d6; otherwise 0",
		"repeat @x = @x - d4 until @x <= 0 in @rounds":             "roll 1 d6, explode on 3 as @x; in each round, take @x, subtract 1 d4 as @x; stop if @x is 0 or less; then take the number of rounds",
		"d{heads, tails}":                                          `roll 1 die for "heads" or "tails"`,
	} {
		roll, err := dicetest.TryResolve(notation, "@x = d6!3", "@hit(@ac) = d20+7 vs @ac then 2d6")
		require.NoError(t, err)
		assert.Equal(t, want, Roll(roll.Roll))
	}
}

func TestEveryModifierHasItsWords(t *testing.T) {
	t.Parallel()
	for _, form := range syntax.ModifierForms {
		m := syntax.Modifier{Kind: form.Kind, Variant: form.Variant, N: 2, Point: syntax.Compare{Comparison: syntax.Equal, Value: 2}}
		assert.NotEqual(t, m.String(), modifier(&m, syntax.Numbered(6), "dice"), "explain %s", form.Spelling)
	}
}
