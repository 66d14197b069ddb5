package journal

import (
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file tells what the dice showed, and what was done with them.

// step is the part of a working between two arrows or comparisons. Those are left out, and
// so are the steps without dice, since they may be the target.
type step struct {
	pools    []string // in words
	formula  string   // with "…" for each of those
	isTarget bool     // it follows a comparison
	isListed bool     // it follows another after a comma, as the modifier of a let does
}

func stepsOf(working engine.Working) (steps []step) {
	natural, hasNatural := working.Natural()
	first, names := working.FirstPool(), working.PoolNames()
	var now step
	end := func() {
		if now.pools != nil || now.isListed && loneModifier().MatchString(now.formula) {
			steps = append(steps, now)
		}
		now = step{}
	}
	for i, piece := range working {
		switch isTotal := i > 0 && working[i-1].Text == " = "; {
		case piece.Kind == engine.Pool:
			if words := poolFaces(piece, i == first && hasNatural && (natural == 1 || natural == 20)); words != "" {
				if before, isTaken := strings.CutSuffix(now.formula, "-"); isTaken {
					words, now.formula = "minus "+words, before
				}
				now.pools, now.formula = append(now.pools, labelled(words, names, working, i)), now.formula+"…"
			}
		case piece.Kind == engine.Words:
			own, next, isParted := strings.Cut(piece.Text, ", ")
			if !isTotal {
				now.formula += own
			}
			if isParted && strings.Count(now.formula, "{") == strings.Count(now.formula, "}") {
				end()
				now.isListed = true
			}
			now.formula += next
		case piece.Text != " = ":
			end()
			now.isTarget = piece.Kind == engine.Sign
		}
	}
	end()
	return steps
}

// labelled names a pool if another has like dice, as hunger dice are told from the rest.
func labelled(words string, names []string, working engine.Working, pool int) string {
	for other, piece := range working {
		if names[pool] == "hunger" || names[pool] != "" && names[other] != "" && names[other] != names[pool] && len(piece.Dice) > 0 && piece.Shape == working[pool].Shape {
			return words + " as " + text.InWords(names[pool])
		}
	}
	return words
}

var (
	loneModifier   = text.Pattern(`^[-+][\d.]+$`)
	leadingName    = text.Pattern(`^[\pL_][\pL\pM\pN_]* `)
	targetName     = text.Pattern(`(?i)^(` + syntax.TargetNames + `) `)
	halved         = text.Pattern(`^floor\((…|\([^()]*\))/2\)$`)
	ofGroupOrCount = text.Pattern(`[{}]|\)d\d*`)
	onlyAdds       = text.Pattern(`^(\+?\(*(…|[\d.]+)|[-+][\d.]+|\))*$`)
	modifier       = text.Pattern(`-?[\d.]+`)
)

// arithmetic says what a step does with its dice, as in "plus 5", or is "".
func (s step) arithmetic() string {
	written := leadingName().ReplaceAllString(s.formula, "")
	formula := strings.ReplaceAll(ofGroupOrCount().ReplaceAllString(written, ""), "+(-", "-")
	switch half := halved().FindStringSubmatch(written); {
	case s.isTarget || targetName().MatchString(s.formula):
		return ""
	case half != nil:
		return strings.TrimPrefix(step{formula: half[1]}.arithmetic()+", halved", ", ")
	case onlyAdds().MatchString(formula):
	case strings.ContainsAny(formula, "+-*/%^") && strings.Count(written, "(") == strings.Count(written, ")"): // or else a test has cut it short
		return "in " + written
	default:
		return ""
	}
	sum := 0.0
	for _, term := range modifier().FindAllString(formula, -1) {
		number, _ := strconv.ParseFloat(term, 64) // the working has only numbers there
		sum += number
	}
	switch sum = arithmetic.RoundTotal(sum); {
	case sum > 0:
		return "plus " + text.Number(sum)
	case sum < 0:
		return "minus " + text.Number(-sum)
	}
	return ""
}

// faces lists the numbers that the dice show, if they are few enough to read. The arithmetic can be
// left to a subject that has the formula.
func faces(working engine.Working, withArithmetic bool) string {
	const most = 30
	if count := working.DiceCount(); count > most {
		return text.Grouped(count) + " dice"
	}
	var said []string
	for _, each := range stepsOf(working) {
		words := strings.Join(each.pools, "; ")
		if more := each.arithmetic(); withArithmetic && more != "" {
			words = strings.TrimPrefix(words+", "+more, ", ")
		}
		said = append(said, words)
	}
	return strings.Join(said, "; ")
}

func poolFaces(pool engine.Piece, isNatural bool) string {
	var kept, dropped []string
	rolled := 0
	for _, die := range pool.Dice {
		if !die.Flags.Has(engine.Exploded | engine.Penetrated) { // each first roll ends in one such die
			rolled++
		}
		switch face := faceOf(die); {
		case die.Past != nil && die.Side > 0: // the verdict has its words
			return ""
		case die.Flags.Has(engine.Dropped):
			dropped = append(dropped, face)
		case isNatural:
			kept = append(kept, "a natural "+face)
		default:
			kept = append(kept, face)
		}
	}
	dice := " on " + text.Grouped(rolled) + pool.Shape.String()
	if rolled == 1 {
		dice = " on a " + pool.Shape.String()
	}
	if slices.ContainsFunc(pool.Dice, func(die engine.Die) bool { return die.Flags.Has(engine.AnyExplosion) }) {
		dice += " that exploded"
	}
	switch {
	case len(pool.Dice) == 0:
		return ""
	case kept == nil:
		return text.List(dropped, "and") + dice + ", dropped"
	case dropped == nil:
		return text.List(kept, "and") + dice
	}
	return text.List(kept, "and") + dice + ", dropping " + text.List(dropped, "and")
}

// faceOf shows the faces that a value hides: 6+5 for a die that compounded, or "1 made 2".
func faceOf(die engine.Die) string {
	const most = 10
	switch {
	case die.Past == nil:
	case len(die.Chain) > 1 && len(die.Chain) <= most:
		faces := make([]string, len(die.Chain))
		for i, face := range die.Chain {
			faces[i] = text.Number(face)
		}
		return strings.Join(faces, "+")
	case die.Flags.Has(engine.Raised|engine.Lowered|engine.Turned) && len(die.Replaced) > 0:
		return text.Number(die.Replaced[0]) + " made " + text.Number(die.Value)
	}
	return text.Number(die.Value)
}
