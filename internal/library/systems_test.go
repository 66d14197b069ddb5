package library

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/syntax"
)

// outcome is what a player is told.
type outcome struct {
	total   int
	verdict string
}

// dice goes through every way in which the dice of a roll can fall, one at each run.
type dice struct {
	faces, sides []int
	drawn        int
	chance       float64
}

// negligible ends the explosions of a die, by making it show 1.
const negligible = 1e-11

func (d *dice) one(sides int) int {
	if d.chance < negligible {
		return 1
	}
	if d.drawn == len(d.faces) {
		d.faces = append(d.faces, 1)
		d.sides = append(d.sides, sides)
	}
	d.drawn++
	d.chance /= float64(sides)
	return d.faces[d.drawn-1]
}

func (d *dice) pool(count, sides int) (faces []int) {
	for range count {
		faces = append(faces, d.one(sides))
	}
	return faces
}

func (d *dice) Draw(shape syntax.Shape) (float64, error) {
	return shape.Face(int64(d.one(int(shape.Sides())) - 1)), nil
}

// chances plays every way, and adds up the chance of each outcome.
func chances(play func(*dice) outcome) map[outcome]float64 {
	found := map[outcome]float64{}
	for d := new(dice); ; d.faces[len(d.faces)-1]++ {
		d.drawn, d.chance = 0, 1
		played := play(d)
		found[played] += d.chance
		for len(d.faces) > 0 && d.faces[len(d.faces)-1] == d.sides[len(d.sides)-1] {
			d.faces = d.faces[:len(d.faces)-1]
			d.sides = d.sides[:len(d.sides)-1]
		}
		if len(d.faces) == 0 {
			return found
		}
	}
}

func showing(faces []int, low, high int) (count int) {
	for _, face := range faces {
		if low <= face && face <= high {
			count++
		}
	}
	return count
}

func either(isFirst bool, first, second string) string {
	if isFirst {
		return first
	}
	return second
}

// rules is a game's rule book, in Go: it owes nothing to the notation.
type rules func(*dice) outcome

func attack(d20s, bonus, ac, damageBonus, lowestCritical int) rules {
	return func(d *dice) outcome {
		switch natural := slices.Max(d.pool(d20s, 20)); {
		case natural >= lowestCritical:
			return outcome{max(d.one(4)+d.one(4)+damageBonus, 0), "critical hit"}
		case natural == 1 || natural+bonus < ac:
			return outcome{0, "miss"}
		case ac == untold:
			return outcome{max(d.one(4)+damageBonus, 0), fmt.Sprint(natural+bonus, " to hit")}
		}
		return outcome{max(d.one(4)+damageBonus, 0), "hit"}
	}
}

// untold is a target that the game master keeps to themselves.
const untold = -99

// withDie rolls a die first, and plays by the rules for what it shows.
func withDie(sides int, book func(face int) rules) rules {
	return func(d *dice) outcome { return book(d.one(sides))(d) }
}

func halvedAttack(d *dice) outcome {
	switch natural := d.one(20); {
	case natural == 20:
		return outcome{(d.one(4) + d.one(4) + 5 - d.one(2)) / 2, "critical hit"}
	case natural < 15:
		return outcome{0, "miss"}
	}
	return outcome{(d.one(4) + 5 - d.one(2)) / 2, "hit"}
}

func save(damageBonus int) rules {
	return func(d *dice) outcome {
		damage := max(d.one(6)+d.one(6)+damageBonus, 0)
		if d.one(20)+2 >= 15 {
			return outcome{damage / 2, "success"}
		}
		return outcome{damage, "failure"}
	}
}

func deathSave(bonus int) rules {
	return func(d *dice) outcome {
		natural := d.one(20)
		verdict := either(natural == 20, "revived", either(natural == 1, "two failures", either(natural+bonus >= 10, "success", "failure")))
		return outcome{natural + bonus, verdict}
	}
}

func dying(successes, failures int) rules {
	return func(d *dice) outcome {
		saves := map[string]int{"success": successes, "failure": failures}
		for round := 1; ; round++ {
			saves[deathSave(0)(d).verdict]++
			switch {
			case saves["revived"] > 0:
				return outcome{round, "revived"}
			case saves["success"] == 3:
				return outcome{round, "stable"}
			case saves["failure"]+2*saves["two failures"] >= 3:
				return outcome{round, "dead"}
			}
		}
	}
}

func pathfinder(bonus, dc int) rules {
	return func(d *dice) outcome {
		natural := d.one(20)
		degree := showing([]int{dc - 9, dc, dc + 10}, -100, natural+bonus) + map[int]int{1: -1, 20: 1}[natural]
		return outcome{natural + bonus, []string{"critical failure", "failure", "success", "critical success"}[min(max(degree, 0), 3)]}
	}
}

func cthulhu(skill, bonus, luck int) rules {
	return func(d *dice) outcome {
		units := d.one(10) - 1
		var rolls []int
		for _, tens := range d.pool(1+max(bonus, -bonus), 10) {
			rolls = append(rolls, ((tens-1)*10+units+99)%100+1)
		}
		roll := slices.Min(rolls)
		if bonus < 0 {
			roll = slices.Max(rolls)
		}
		switch {
		case roll == 1:
			return outcome{roll, "critical"}
		case roll == 100 || roll >= 96 && skill < 50:
			return outcome{roll, "fumble"}
		}
		roll = max(roll-luck, 1)
		return outcome{roll, []string{"failure", "success", "hard success", "extreme success"}[showing([]int{skill, skill / 2, skill / 5}, roll, 1000)]}
	}
}

func apocalypse(modifier int) rules {
	return func(d *dice) outcome {
		total := d.one(6) + d.one(6) + modifier
		return outcome{total, either(total >= 10, "strong hit", either(total >= 7, "weak hit", "miss"))}
	}
}

func blades(count int) rules {
	return func(d *dice) outcome {
		faces := d.pool(count, 6)
		if count == 0 {
			faces = []int{slices.Min(d.pool(2, 6))}
		}
		best := slices.Max(faces)
		return outcome{best, either(showing(faces, 6, 6) > 1, "critical", either(best == 6, "success", either(best > 3, "partial success", "failure")))}
	}
}

func resistance(count int) rules {
	return func(d *dice) outcome {
		rolled := blades(count)(d)
		if rolled.verdict == "critical" {
			return outcome{-1, "critical"}
		}
		return outcome{6 - rolled.total, "stress"}
	}
}

func rouse(count int) rules {
	return func(d *dice) outcome {
		if slices.Max(d.pool(count, 10)) >= 6 {
			return outcome{0, "success"}
		}
		return outcome{1, "failure"}
	}
}

func vampire(pool, hunger, difficulty int) rules {
	return func(d *dice) outcome {
		faces := d.pool(pool, 10)
		hungry := faces[:min(hunger, pool)]
		pairs := showing(faces, 10, 10) / 2
		successes := showing(faces, 6, 10) + 2*pairs
		if difficulty == untold && successes > 0 {
			critical := either(slices.Contains(hungry, 10), "messy critical", "critical")
			return outcome{successes, either(pairs > 0, critical, either(slices.Contains(hungry, 1), "bestial if it fails", ""))}
		}
		if successes < difficulty || difficulty == untold {
			return outcome{successes, either(slices.Contains(hungry, 1), "bestial failure", "failure")}
		}
		return outcome{successes, either(pairs == 0, "win", either(slices.Contains(hungry, 10), "messy critical", "critical win"))}
	}
}

func shadowrun(pool int) rules {
	return func(d *dice) outcome {
		faces := d.pool(pool, 6)
		hits := showing(faces, 5, 6)
		return outcome{hits, either(2*showing(faces, 1, 1) <= pool, "", either(hits == 0, "critical glitch", "glitch"))}
	}
}

func ironsworn(modifier, burn, momentum int) rules {
	return withDie(6, func(action int) rules {
		if action == -momentum {
			action = 0
		}
		if burn > 0 {
			return progress(max(action+modifier, burn))
		}
		return progress(action + modifier)
	})
}

func oracle(lowestYes int) rules {
	return func(d *dice) outcome {
		tens, units := d.one(10)-1, d.one(10)-1
		roll := (10*tens+units+99)%100 + 1
		return outcome{roll, either(roll >= lowestYes, "yes", "no") + either(tens == units, " with a match", "")}
	}
}

func progress(score int) rules {
	return func(d *dice) outcome {
		score, challenge := min(score, 10), d.pool(2, 10)
		verdict := []string{"miss", "weak hit", "strong hit"}[showing(challenge, 1, score-1)]
		return outcome{score, verdict + either(challenge[0] == challenge[1], " with a match", "")}
	}
}

func daggerheart(modifier, difficulty int) rules {
	return func(d *dice) outcome {
		hope, fear := d.one(12), d.one(12)
		total := hope + fear + modifier
		verdict := either(total >= difficulty, "success", "failure") + either(hope > fear, " with hope", " with fear")
		return outcome{total, either(hope == fear, "critical success", verdict)}
	}
}

func savage(sides, modifier, target int) rules {
	ace := func(d *dice, sides int) (total int) {
		for total%sides == 0 {
			total += d.one(sides)
		}
		return total
	}
	return func(d *dice) outcome {
		best := max(ace(d, sides), ace(d, 6))
		total := best + modifier
		raises := (total - target) / 4
		success := either(raises == 0, "success", either(raises == 1, "success with a raise", fmt.Sprintf("success with %d raises", raises)))
		return outcome{total, either(best == 1, "snake eyes", either(total < target, "failure", success))}
	}
}

func yearZero(base, skill, gear int, push bool) rules {
	return func(d *dice) outcome {
		faces := d.pool(base+gear+max(skill, -skill), 6)
		net := func() int {
			return max(showing(faces[:base+gear], 6, 6)+cmp.Compare(skill, 0)*showing(faces[base+gear:], 6, 6), 0)
		}
		if sixes := net(); sixes > 0 || !push {
			return outcome{sixes, either(sixes > 0, "success", "failure")}
		}
		for i, face := range faces {
			if face != 6 && (face != 1 || i >= base+gear) {
				faces[i] = d.one(6)
			}
		}
		sixes := net()
		return outcome{sixes, fmt.Sprintf("pushed %s, %d trauma, %d gear damage",
			either(sixes > 0, "success", "failure"), showing(faces[:base], 1, 1), showing(faces[base:base+gear], 1, 1))}
	}
}

func genesys(counts ...int) rules {
	// success, advantage, Triumph; failure, threat, Despair
	kinds := []string{
		"- s s ss a a sa aa", "- s s ss ss a sa sa sa aa aa sT",
		"- f ff t t t tt ft", "- f f ff ff t t ft ft tt tt fD",
		"- - s sa aa a", "- - f f t t",
	}
	return func(d *dice) outcome {
		shown := map[rune]int{}
		for kind, count := range counts {
			faces := strings.Fields(kinds[kind])
			for _, face := range d.pool(count, len(faces)) {
				for _, symbol := range faces[face-1] {
					shown[symbol]++
				}
			}
		}
		verdict := either(shown['s'] > shown['f'], "success", "failure")
		for i, left := range []int{shown['a'] - shown['t'], shown['t'] - shown['a']} {
			verdict += either(left > 0, fmt.Sprintf(", %d %s", left, []string{"advantage", "threat"}[i]), "")
		}
		verdict += either(shown['T']+shown['D'] > 0, fmt.Sprintf(", %d triumph, %d despair", shown['T'], shown['D']), "")
		return outcome{shown['s'] - shown['f'], verdict}
	}
}

func fate(skill int, opposition func(*dice) int) rules {
	return func(d *dice) outcome {
		faces := d.pool(4, 3)
		effort := skill + showing(faces, 3, 3) - showing(faces, 1, 1)
		return outcome{effort, []string{"failure", "tie", "success", "success with style"}[showing([]int{0, 1, 3}, 0, effort-opposition(d))]}
	}
}

func darkness(pool, difficulty, specialty, willpower int) rules {
	return func(d *dice) outcome {
		faces := d.pool(pool, 10)
		successes, ones := showing(faces, min(difficulty, 10), 10)+specialty*showing(faces, 10, 10), showing(faces, 1, 1)
		return outcome{max(successes-ones, 0) + willpower, either(successes > ones || willpower > 0, "success", either(successes == 0 && ones > 0, "botch", "failure"))}
	}
}

var ruleBooks = map[string]rules{
	"@dnd.attack(d20+7, 16, d4+4)":         attack(1, 7, 16, 4, 20),
	"@dnd.attack(d20+9, 5, d4-3)":          attack(1, 9, 5, -3, 20),
	"@dnd.attack(d20+1, 25, d4+1, 19) adv": attack(2, 1, 25, 1, 19),
	"@dnd.save(d20+2, 15, 2d6)":            save(0),
	"@pf2(d20+14, 24)":                     pathfinder(14, 24),
	"@pf2(d20, 11)":                        pathfinder(0, 11),
	"@pf2(d20, 29)":                        pathfinder(0, 29),
	"@pf2(d20, 30)":                        pathfinder(0, 30),
	"@pf2(d20+19, 10)":                     pathfinder(19, 10),
	"@pf2(d20+18, 10)":                     pathfinder(18, 10),
	"@coc(50)":                             cthulhu(50, 0, 0),
	"@coc(49, 1)":                          cthulhu(49, 1, 0),
	"@coc(98, 2)":                          cthulhu(98, 2, 0),
	"@coc(3, -1)":                          cthulhu(3, -1, 0),
	"@coc(120, -2)":                        cthulhu(120, -2, 0),
	"@pbta":                                apocalypse(0),
	"@pbta(-2)":                            apocalypse(-2),
	"@blades(0)":                           blades(0),
	"@blades(1)":                           blades(1),
	"@blades(4)":                           blades(4),
	"@v5(4, 2, 3)":                         vampire(4, 2, 3),
	"@v5(3, 0, 5)":                         vampire(3, 0, 5),
	"@v5(2, 4, 1)":                         vampire(2, 4, 1),
	"@shadowrun(4)":                        shadowrun(4),
	"@shadowrun(5)":                        shadowrun(5),
	"@ironsworn":                           ironsworn(0, 0, 0),
	"@ironsworn(6)":                        ironsworn(6, 0, 0),
	"@daggerheart(2, 15)":                  daggerheart(2, 15),
	"@savage(8)":                           savage(8, 0, 4),
	"@savage(4, -2, 6)":                    savage(4, -2, 6),
	"@savage(12, 3)":                       savage(12, 3, 4),
	"@yearzero(2, 1, 1)":                   yearZero(2, 1, 1, false),
	"@yearzero.push(2)":                    yearZero(2, 0, 0, true),
	"@yearzero.push(1, 1, 1)":              yearZero(1, 1, 1, true),
	"@genesys(1, 1, 1, 1)":                 genesys(1, 1, 1, 1),
	"@genesys(0, 2, 0, 0, 1, 1)":           genesys(0, 2, 0, 0, 1, 1),
	"@fate(2, 1)":                          fate(2, func(*dice) int { return 1 }),
	"@fate(0, d3)":                         fate(0, func(d *dice) int { return d.one(3) }),
	"@wod(4)":                              darkness(4, 6, 0, 0),
	"@wod(3, 8, 1)":                        darkness(3, 8, 1, 0),
	"@d66":                                 func(d *dice) outcome { return outcome{10*d.one(6) + d.one(6), ""} },
	"@coin":                                func(d *dice) outcome { return outcome{0, either(d.one(2) == 1, "heads", "tails")} },

	"@dnd.attack(d4+d20+5, 15, d4)":            withDie(4, func(bless int) rules { return attack(1, 5+bless, 15, 0, 20) }),
	"@dnd.attack(d20+5, 15, d4, bonus: d4)":    withDie(4, func(bless int) rules { return attack(1, 5+bless, 15, 0, 20) }),
	"@dnd.attack(d20+5, 15, 2, extra: d4)":     attack(1, 5, 15, 2, 20),
	"@dnd.attack(d20+5, 15, d4+1, forced: 1)":  attack(1, 5, 15, 1, 10),
	"@dnd.attack(d20+5, damage: d4-2)":         attack(1, 5, untold, -2, 20),
	"@dnd.attack(d20, 15, floor((d4+5-d2)/2))": halvedAttack,
	"@dnd.save(d20, 15, 2d6-5, bonus: 2)":      save(-5),
	"@dnd.death(bonus: 9)":                     deathSave(9),
	"@dnd.death":                               deathSave(0),
	"@dnd.dying(2, 0)":                         dying(2, 0),
	"@dnd.dying(1, 1)":                         dying(1, 1),
	"@pf2(d4+d20, 13, bonus: 2)":               withDie(4, func(face int) rules { return pathfinder(face+2, 13) }),
	"@coc(45, luck: 12)":                       cthulhu(45, 0, 12),
	"@d66(bonus: 10)":                          func(d *dice) outcome { return outcome{10*d.one(6) + d.one(6) + 10, ""} },
	"@pbta(1, bonus: 1)":                       apocalypse(2),
	"@blades(0, bonus: 2)":                     blades(2),
	"@blades(d2-1)":                            withDie(2, func(face int) rules { return blades(face - 1) }),
	"@blades.resist(0)":                        resistance(0),
	"@blades.resist(2, bonus: 1)":              resistance(3),
	"@v5(0, 2, 1)":                             vampire(1, 2, 1),
	"@v5(2, 1, bonus: 1)":                      vampire(3, 1, untold),
	"@v5.rouse":                                rouse(1),
	"@v5.rouse(bonus: 1)":                      rouse(2),
	"@shadowrun(5, bonus: -2)":                 shadowrun(3),
	"@ironsworn(1, burn: 6, bonus: 1)":         ironsworn(2, 6, 0),
	"@ironsworn(-1, momentum: -4)":             ironsworn(-1, 0, -4),
	"@ironsworn(2, -3)":                        ironsworn(2, 0, -3),
	"@ironsworn.progress(2.5)":                 progress(2),
	"@ironsworn.progress(7)":                   progress(7),
	"@ironsworn.oracle":                        oracle(51),
	"@ironsworn.oracle(90)":                    oracle(11),
	"@daggerheart(2, 15, bonus: d6)":           withDie(6, func(face int) rules { return daggerheart(2+face, 15) }),
	"@savage(d8, d2, 3+d2)": withDie(2, func(modifier int) rules {
		return withDie(2, func(target int) rules { return savage(8, modifier, 3+target) })
	}),
	"@savage(d4, bonus: 2)":           savage(4, 2, 4),
	"@yearzero(2, 1, 1, bonus: -3)":   yearZero(2, -2, 1, false),
	"@yearzero.push(1, -1, 1)":        yearZero(1, -1, 1, true),
	"@genesys(1, bonus: 1)":           genesys(1, 0, 0, 0, 1),
	"@genesys(1, bonus: -2)":          genesys(1, 0, 0, 0, 0, 2),
	"@fate(1, 1, bonus: 2)":           fate(3, func(*dice) int { return 1 }),
	"@wod(3, 11)":                     darkness(3, 11, 0, 0),
	"@wod(2, willpower: 1, bonus: 1)": darkness(3, 6, 0, 1),
}

func assertSameChances[K comparable](t *testing.T, want, got map[K]float64) {
	t.Helper()
	for _, key := range slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got))) {
		require.InDelta(t, want[key], got[key], 1e-9, "%v", key)
	}
}

func rollEveryWay(t *testing.T, notation string, verdictOf func(engine.Result) string) map[outcome]float64 {
	t.Helper()
	expr, err := compile(notation, open(t, Options{}), nil)
	require.NoError(t, err)
	var roller engine.Roller
	return chances(func(d *dice) outcome {
		roller.Source = d
		roller.NextLine()
		result, err := roller.Roll(expr)
		require.NoError(t, err)
		require.Empty(t, result.Warnings)
		return outcome{int(result.Total), verdictOf(result)}
	})
}

func TestEachSystemFollowsItsRulesHoweverTheDiceFall(t *testing.T) {
	t.Parallel()
	for notation, book := range ruleBooks {
		t.Run(notation, func(t *testing.T) {
			t.Parallel()
			assertSameChances(t, chances(book), rollEveryWay(t, notation, func(result engine.Result) string { return result.Verdict }))
		})
	}
}

func TestTheSystemsHaveHelpAndNoFaults(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{})
	assert.Empty(t, lib.Faults())
	require.Len(t, lib.Catalog().Files(), 18)
	for _, entry := range lib.Complete("") {
		assert.NotEmpty(t, entry.Help, entry.Name)
	}
}

func TestCardsComeHighestFirst(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{})
	result, err := rollWith(lib, "@cards(4, jokers: 2)", 54, 7, 2, 3)
	require.NoError(t, err)
	assert.Equal(t, "joker, A♠, K♠, 2♣", result.Verdict)
	result, err = rollWith(lib, "@cards(1, bonus: 1)", 5, 1)
	require.NoError(t, err)
	assert.Equal(t, "A♠, K♠", result.Verdict)

	assert.Len(t, rollEveryWay(t, "@cards(1)", func(result engine.Result) string { return result.Verdict }), 52)
	totals, _ := exactOdds(t, lib, "count(@cards(2, 2) = joker)")
	assert.InDelta(t, 2./54/53, totals[2], 1e-12)
}
