package session

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/stats"
)

// model is the rule with no ledger: it plays all the standing lines again for each answer.
type model struct {
	lines    []*modelLine    // in the order that they were first played
	versions []*modelVersion // those that can be taken back, in the order that they were played
}

type modelLine struct {
	sign, name string  // the sign is "" for a plain roll, "#" for a note, and "=" for a definition
	most       float64 // the bound that held, or 0 for none
	hasDice    bool
	totals     []*modelVersion
}

type modelVersion struct {
	of       *modelLine
	key      history.LineKey
	total    float64
	isListed bool
}

type modelName struct {
	defined, counter  *float64
	definedMost, most float64
	out               []float64
}

func (m *model) play() map[string]*modelName {
	names := map[string]*modelName{"a": {}, "b": {}, "bag": {}, "": {}}
	for _, line := range m.lines {
		if len(line.totals) == 0 {
			continue
		}
		name, total := names[line.name], line.totals[len(line.totals)-1].total
		if name.counter == nil && (line.sign == "+=" || line.sign == "-=") {
			name.counter = name.defined
		}
		switch line.sign {
		case "=":
			*name = modelName{defined: &total, definedMost: line.most}
		case "reset", "shuffle":
			name.counter, name.out = nil, nil
		case "deal":
			name.out = append(name.out, total)
		case "+=", "-=", ":=":
			if line.sign != ":=" && name.counter != nil {
				total = *name.counter + map[string]float64{"+=": total, "-=": -total}[line.sign]
			}
			if name.most = line.most; line.most > 0 {
				total = min(max(total, 0), line.most)
			}
			name.counter = &total
		}
	}
	return names
}

func (m *model) add(line *modelLine, version modelVersion) {
	if version.of = line; len(line.totals) == 0 {
		m.lines = append(m.lines, line)
	}
	line.totals = append(line.totals, &version)
	if line.sign != "=" && (version.isListed || line.name != "") {
		m.versions = append(m.versions, &version)
	}
}

// latest returns the last standing version that is wanted, or nil.
func (m *model) latest(wanted func(*modelVersion) bool) *modelVersion {
	for _, version := range slices.Backward(m.versions) {
		if wanted(version) {
			return version
		}
	}
	return nil
}

func (m *model) drop(version *modelVersion) {
	isIt := func(other *modelVersion) bool { return other == version }
	m.versions, version.of.totals = slices.DeleteFunc(m.versions, isIt), slices.DeleteFunc(version.of.totals, isIt)
}

func (m *model) remove(version *modelVersion) {
	line := version.of
	for at := slices.Index(line.totals, version) + 1; at < len(line.totals) && !line.totals[at].isListed; {
		m.drop(line.totals[at])
	}
	m.drop(version)
	isTouched := slices.ContainsFunc(m.lines[slices.Index(m.lines, line)+1:], func(later *modelLine) bool {
		return later.name == line.name && len(later.totals) > 0
	})
	if len(line.totals) == 0 && line.sign == ":=" && isTouched {
		line.totals = append(line.totals, version)
	}
}

// player makes the same random moves in a session and in the model.
type player struct {
	model
	path string
	*Session
	release func() // of the file, which would take most of the time to open for each step
}

func (p *player) restart(t *rapid.T) {
	require.NoError(t, p.Commit())
	p.Session = New(history.New(p.path), random.Seed(rapid.Uint32().Draw(t, "seed")))
	defer p.release()
	p.release = p.History.Store().Hold()
}

// play plays a line, now and then as a command with --no-history or --faces does.
func (p *player) play(t *rapid.T, line string) (result LineResult, isListed bool, err error) {
	mode := rapid.SampledFrom([]string{"", "", "", "no history", "holding"}).Draw(t, "mode")
	if mode != "" {
		p.restart(t)
		defer p.restart(t)
		p.NoHistory, p.Holding = mode == "no history", mode == "holding"
	}
	t.Log(line)
	result, err = p.Play(line)
	return result, !p.NoHistory && len(result.Rolls) > 0, err
}

func (p *player) roll(t *rapid.T, typed string, line *modelLine) {
	result, isListed, err := p.play(t, typed)
	require.NoError(t, err)
	version := modelVersion{key: result.Key, isListed: isListed}
	if len(result.Rolls) > 0 {
		version.total = result.Rolls[0].Total
	}
	p.add(line, version)
}

func (p *player) change(t *rapid.T) {
	line := &modelLine{sign: rapid.SampledFrom([]string{":=", "+=", "-="}).Draw(t, "sign"), name: rapid.SampledFrom([]string{"a", "b"}).Draw(t, "name")}
	amount, most := rapid.SampledFrom([]string{"d8", "d8", "3"}).Draw(t, "amount"), rapid.SampledFrom([]float64{0, 0, 0, 6, 12}).Draw(t, "most")
	typed := "@" + line.name + " " + line.sign + " " + amount
	name := p.model.play()[line.name]
	switch line.hasDice = amount == "d8"; {
	case line.sign != ":=" && name.counter == nil && name.defined == nil:
		t.Skip("it has no number")
	case most > 0:
		line.most, typed = most, fmt.Sprint(typed, " of ", most)
	case name.counter != nil:
		line.most = name.most
	default:
		line.most = name.definedMost
	}
	p.roll(t, typed, line)
}

func (p *player) define(t *rapid.T) {
	line := &modelLine{sign: "=", name: rapid.SampledFrom([]string{"a", "b"}).Draw(t, "name"), most: rapid.SampledFrom([]float64{0, 10}).Draw(t, "most")}
	_, _, err := p.play(t, strings.TrimSuffix(fmt.Sprint("@", line.name, " = 7 of ", line.most), " of 0"))
	require.NoError(t, err)
	p.add(line, modelVersion{total: 7})
}

func (p *player) reset(t *rapid.T) {
	name := rapid.SampledFrom([]string{"a", "b", "bag"}).Draw(t, "name")
	if now := p.model.play()[name]; now.counter != nil || now.out != nil {
		p.roll(t, "reset @"+name, &modelLine{sign: "reset", name: name})
		return
	}
	_, _, err := p.play(t, "reset @"+name)
	require.ErrorContains(t, err, "has no counter or dealt deck")
}

func (p *player) deal(t *rapid.T) {
	if len(p.model.play()["bag"].out) < 4 {
		p.roll(t, "deal @bag", &modelLine{sign: "deal", name: "bag", hasDice: true})
		return
	}
	_, _, err := p.play(t, "deal @bag")
	require.ErrorContains(t, err, "has 0 left")
	p.roll(t, "shuffle @bag", &modelLine{sign: "shuffle", name: "bag"})
}

func (p *player) reroll(t *rapid.T) {
	last := p.latest(func(version *modelVersion) bool { return version.isListed && version.of.hasDice })
	result, isListed, err := p.play(t, "reroll a")
	switch {
	case last == nil:
		require.ErrorIs(t, err, errNoLine)
	case last.of.sign == "deal":
		require.ErrorIs(t, err, errDealt)
	case isListed || last.of.name != "":
		require.NoError(t, err)
		p.add(last.of, modelVersion{key: result.Key, total: result.Rolls[0].Total, isListed: isListed})
		if change := result.Rolls[0].Counter; change != nil {
			assert.Equal(t, p.model.play()[change.Name].counter, &change.Now)
		}
	}
}

func (p *player) undo(t *rapid.T) {
	result, _, err := p.play(t, "undo")
	last := p.latest(func(*modelVersion) bool { return true })
	if last == nil {
		require.ErrorIs(t, err, errNothingToUndo)
		return
	}
	require.NoError(t, err)
	assert.True(t, last.key == result.Undone.Key || last.of.sign == "#" && result.Undone.Line == "# a note")
	p.drop(last)
}

func (p *player) removeRow(t *rapid.T) {
	require.NoError(t, p.Commit())
	rows, err := p.History.Older(t.Context(), history.Page{From: history.Newest, Limit: 1000})
	require.NoError(t, err)
	if rows = slices.DeleteFunc(rows, func(row history.Entry) bool { return row.Roll == nil }); len(rows) == 0 {
		t.Skip("there is none")
	}
	row := rows[rapid.IntRange(0, len(rows)-1).Draw(t, "row")]
	t.Log("remove", row.Summary())
	removal, err := p.Removal(row)
	require.NoError(t, err)
	require.NoError(t, p.Remove(row))
	if version := p.latest(func(version *modelVersion) bool { return version.key == row.Key }); version != nil {
		p.remove(version)
	}
	for _, shift := range removal.Shifts {
		assert.True(t, shift.Deck != nil || assert.ObjectsAreEqual(shift.Now, p.numberOf(shift.Name, p.History.Balances())), "the question was right")
	}
}

func (p *player) check(t *rapid.T) {
	balances, names := p.History.Balances(), p.model.play()
	for _, name := range []string{"a", "b"} {
		require.Equal(t, names[name].counter, balances.Of(name).Value(), name)
	}
	var out []float64
	if deck := balances.Of("bag").Deck; deck != nil {
		for _, side := range deck.Out {
			out = append(out, float64(side+1))
		}
	}
	require.ElementsMatch(t, names["bag"].out, out)

	total, found := p.LastTotal()
	last := p.latest(func(version *modelVersion) bool { return version.isListed && version.of.hasDice })
	require.Equal(t, last != nil, found)
	require.True(t, last == nil || last.total == total, "@last")
}

func TestCountersAndDecksFollowTheStandingLines(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	first := newSession(t, "@bag = d4")
	rapid.Check(t, func(t *rapid.T) {
		p := &player{path: first.History.Path(), Session: first, release: func() {}}
		defer func() { p.release() }()
		p.restart(t)
		for _, name := range []string{"a", "b"} {
			require.NoError(t, p.History.Store().Remove(name))
		}
		_, err := p.Play("shuffle @bag")
		require.NoError(t, err)
		require.NoError(t, p.History.Store().Clear())
		t.Repeat(map[string]func(*rapid.T){
			"": p.check, "change": p.change, "change again": p.change, "define": p.define, "reset": p.reset, "deal": p.deal,
			"reroll": p.reroll, "undo": p.undo, "remove": p.removeRow, "restart": p.restart,
			"roll": func(t *rapid.T) { p.roll(t, "d20", &modelLine{hasDice: true}) },
			"note": func(*rapid.T) {
				p.Note("a note")
				p.add(&modelLine{sign: "#"}, modelVersion{isListed: true})
			},
		})
		require.NoError(t, p.Commit())
	})
}

func TestUndoReachesAHundredLinesBack(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	s := newSession(t, "@n := 0", "@old := d1")
	defer s.History.Store().Hold()()
	for range ledger.Reach - 1 {
		mustPlay(t, s, "@n += 1")
	}
	mustPlay(t, s, "amend bonus: 4") // of the oldest line that is in reach, which it keeps there
	for range ledger.Reach - 1 {
		mustPlay(t, s, "@n += 1")
	}
	for range ledger.Reach {
		mustPlay(t, s, "undo")
	}
	assert.Equal(t, "@n := 99; @old := 1", savedLines(s))

	for range ledger.Reach {
		mustPlay(t, s, "@n += 1")
	}
	_, err := s.Play("reroll a")
	require.ErrorIs(t, err, errTooOld)
	for range ledger.Reach {
		mustPlay(t, s, "undo")
	}
	_, err = s.Play("undo")
	require.ErrorIs(t, err, errTooOld)
	assert.Equal(t, "@n := 99; @old := 1", savedLines(s))
}

func TestUndoLeadsBackThroughARunThatIsNotListed(t *testing.T) {
	t.Parallel()
	s := newSession(t, "100", "@hp := 30")
	s.NoHistory = true
	mustScore(t, s, "d6", 2)
	mustScore(t, s, "@hp -= d8", 5)
	mustScore(t, s, "reroll a", 8)
	mustScore(t, s, "undo")
	assert.Equal(t, "@hp -= d8 (reroll a): [5→1] = 1, hp 30 → 29", mustScore(t, s, "reroll a", 1))
	mustScore(t, s, "undo")
	mustScore(t, s, "undo")
	assert.Equal(t, "d6 (reroll a): [2→3] = 3", mustScore(t, s, "reroll a", 3))
	assert.Equal(t, "@last+@hp: 3+30 = 33", mustScore(t, s, "@last+@hp"))
}

func TestAnUndoneLineIsLeftOutOfTheStats(t *testing.T) {
	t.Parallel()
	s := newSession(t, "3d6", "reroll a", "undo", "d20")
	s.Spin()
	mustPlay(t, s, "undo")
	report, err := stats.Of(t.Context(), s.History, history.Filter{})
	require.NoError(t, err)
	assert.EqualValues(t, 1, report.Rolls)
	require.Len(t, report.Dice, 1)
	assert.EqualValues(t, 3, report.Dice[0].Count)
	assert.Len(t, report.Games, 1, "undo passes over a spin")
}

func TestRemovingARowWipesItsCounterFromTheFile(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@traitor := d6 # poison")
	unlisted := nextRun(s)
	unlisted.NoHistory = true
	mustPlay(t, unlisted, "reroll a")
	require.NoError(t, s.Remove(wholeHistory(t, s.History)[0]))
	file, err := os.ReadFile(s.History.Path())
	require.NoError(t, err)
	assert.False(t, bytes.Contains(file, []byte("traitor")) || bytes.Contains(file, []byte("poison")))
}

// The file has bounds, a deck, a line that is undone, and one that is not listed.
func TestFormat4CanBePlayedOn(t *testing.T) {
	t.Parallel()
	s := sessionOnCopyOf(t, "format-4.db")
	assert.Equal(t, "@bag = d{10, 20, 30, 40}; @hp = 30 of 30; @ac := 17; @bag lacks [1 3]; @hp := 21 of 30", savedLines(s))
	assert.Equal(t, history.Undone, wholeHistory(t, s.History)[0].Standing)
	assert.Equal(t, "@hp -= d8+@ac-12 (amend bonus: @ac-16; reroll a): [5→8]+12-12+1 = 9, hp 27 → 18", mustScore(t, s, "reroll a", 8))
	assert.Equal(t, "deal @bag: [30] = 30, 1 left", mustScore(t, s, "deal @bag", 30))
	var undone []string
	for range 7 {
		result, err := s.Play("undo")
		require.NoError(t, err)
		undone = append(undone, result.Undone.String())
	}
	assert.Equal(t, []string{
		"deal @bag", "reroll a of @hp -= d8+@ac-12", "@hp -= 3", "amend bonus: @ac-16 of @hp -= d8+@ac-12", "@ac += 5", "@hp -= d8+@ac-12", "deal 2 @bag",
	}, undone)
	assert.Equal(t, "@bag = d{10, 20, 30, 40}; @hp = 30 of 30; @ac := 12", savedLines(s))
}

// BenchmarkAfterChanges should take as long for each line, however many changes came before.
func BenchmarkAfterChanges(b *testing.B) {
	for _, changes := range []int{10, 1_000_000} {
		s := newSession(b, "d6", "@n := 0")
		for left := changes; left > 0; {
			times := max(min(left-ledger.Reach, parser.MaxRepeats), 1) // repeats only make this quicker
			mustPlay(b, s, fmt.Sprintf("%dx @n += 1", times))
			left -= times
		}
		for _, lines := range []string{"d20+@n", "@n -= @last|undo", "@n -= d6"} {
			b.Run(fmt.Sprintf("%d/%s", changes, lines), func(b *testing.B) {
				for b.Loop() {
					command := nextRun(s)
					release := s.History.Store().Hold()
					for line := range strings.SplitSeq(lines, "|") {
						mustPlay(b, command, line)
					}
					require.NoError(b, command.Commit())
					release()
				}
			})
		}
	}
}
