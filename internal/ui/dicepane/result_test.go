package dicepane_test

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"

	"dicetui/internal/render"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

type scene struct {
	line  string
	faces []float64
}

var (
	attack     = scene{"@thorin.axe(16) adv", []float64{7, 14, 9}}
	initiative = scene{"d20+1 Thorin; d20+3 Elara; d20 Bran; d20+2 Wren; 8x d20+2 goblin", []float64{9, 20, 4, 15, 1, 12, 7, 18, 3, 11, 16, 6}}
)

func (c scene) on(s *uitest.Screen) *uitest.Screen { return s.Faces(c.faces...).Enter(c.line) }

func TestGoldenResults(t *testing.T) {
	t.Parallel()
	for name, scene := range map[string]scene{
		"attack":     attack,
		"initiative": initiative,
		"natural":    {"d20+5 vs 15", []float64{20}},
		"marks":      {"4d6!r1kh3", []float64{1, 6, 2, 4, 5, 3}},
		"table":      {"@forest_road.encounters", []float64{2, 3, 4}},
		"coin":       {"@coin", []float64{1}},
		"scores":     {"3x 4d6dl1", []float64{2, 4, 6, 5, 1, 1, 3, 6, 6, 6, 5, 2}},
	} {
		s := scene.on(atTheTable(t, 80, 24)).GoldenPane(pane.Dice, name+"-80x24")
		s.Resize(200, 60).GoldenPane(pane.Dice, name+"-200x60")
	}
	attack.on(atTheTable(t, 120, 35).Press(tea.KeyF2)).GoldenPane(pane.Dice, "attack-alone-120x35")
	atTheTable(t, 80, 24).GoldenPane(pane.Dice, "start-80x24").Press(tea.KeyF2).GoldenPane(pane.Dice, "start-alone-80x24")
}

func TestAResultSaysWhatItMeans(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		scene
		shows []string
	}{
		{scene{"2d20kl+3", []float64{1, 20}}, []string{"natural 1"}},
		{scene{"d8+4 slash + 2d6 fire", []float64{5, 3, 4}}, []string{"slash 9 · fire 7"}},
		{scene{"@pbta(1)", []float64{4, 3}}, []string{"▸ weak hit 44.4%", "strong hit 27.8%"}},
		{scene{`d4 {1: "{d6} rats", 2: bats}`, []float64{1, 5}}, []string{"▸ {d6} rats 25.0%"}},
		{scene{"d4 {1: rats}", []float64{3}}, []string{"▸ otherwise 75.0%"}},
		{scene{"d4 {1: otherwise}", []float64{3}}, []string{"otherwise 25.0%", "▸ (no verdict) 75.0%"}},
		{scene{"d4 {1: otherwise}", []float64{1}}, []string{"▸ otherwise 25.0%"}},
		{scene{"2d6 {4-: success, else: failure}", []float64{1, 2}}, []string{"this or lower: 8.3%"}},
		{scene{"2d6 {4-: failure, else: success}", []float64{6, 5}}, []string{"this or higher: 8.3%"}},
		{scene{"2d6", []float64{1, 1}}, []string{"exactly this: 2.8%"}},
		{scene{"d100 vs <=45", []float64{100}}, []string{"exactly this: 1.0%"}},
		{attack, []string{"damage"}},
		{scene{"6x @dnd.save(d20+2, 15, 24)", []float64{1, 2, 3, 4, 5, 19}}, []string{"24 damage · failure", "12 damage · success"}},
		{scene{"2x @thorin.axe(12)", []float64{3, 18, 1}}, []string{"axe 1 0 miss attack [3]", "axe 2 5 damage · hit attack [18]", "[1]+4"}},
		{scene{"@wod(3)", []float64{9, 2, 1}}, []string{"┗━✓━━┛╰────╯┗━▼━━┛"}},
		{scene{"d6 vs d6", []float64{3, 3}}, []string{"▸ tie 16.7%", "win 41.7%"}},
		{scene{"d6 vs <d6", []float64{2, 5}}, []string{"▸ win 41.7%"}},
		{scene{"d6 vs d6", []float64{2, 5}}, []string{"▸ lose 41.7%"}},
		{scene{"4x d20 vs 12", []float64{12, 3, 19, 15}}, []string{"3 of 4 succeed", "12 or more: 45.0%", "any of 4: 90.8%"}},
		{scene{"3x d20 vs 9 then d4 hit else miss", []float64{12, 3, 2, 19, 4}}, []string{"hit ×2 · miss ×1 · sum 7"}},
		{scene{"3x @coin", []float64{1, 2, 1}}, []string{"heads ×2 · tails ×1"}},
		{scene{"2x @weather", []float64{2, 3}}, []string{"1 fog, thick as wool 2 snow"}},
		{scene{"3d6r1", []float64{1, 2, 3, 4}}, []string{"was 1"}},
		{scene{"d6!!", []float64{6, 6, 2}}, []string{"6+6+2"}},
		{scene{"30d2r1", append([]float64{1}, slices.Repeat([]float64{2}, 30)...)}, []string{"[1→2r, 2, 2"}},
		{scene{"60x d2 vs 2", slices.Repeat([]float64{1, 2}, 30)}, []string{"1 1 1 ✓2 ✓2", "30 of 60 succeed"}},
		{scene{"2d6; 1d12", []float64{1, 2, 3}}, []string{"2d6 7", "1d12 6.5"}},
	} {
		test.on(atTheTable(t, 80, 24)).Shows(pane.Dice, test.shows...)
	}
}

func TestATotalIsNotRepeatedNorGivenOddsIfItIsCertain(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Faces(8, 3).Enter("@ironsworn.progress(7)").Shows(pane.Dice, "▸ weak hit 48.0%")
	s.Lacks(pane.Dice, "→").Lacks(pane.Dice, "100%").Lacks(pane.Dice, "mean")
}

func TestAPoolIsNotSplitForItsName(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Faces(1, 2, 3, 4, 5, 2, 3).Enter("@v5(7, 2, 4)")
	assert.Regexp(t, `1 +│+ +2 +│+ +3 +│+ +4 +│+ +5 .*\n.*\n.*\n.*hunger`, s.Text())
}

func TestSeveralRollsSortAndCopy(t *testing.T) {
	t.Parallel()
	s := initiative.on(uitest.New(t))
	assert.Regexp(t, "Thorin 10.*Elara 23 nat 20.*goblin 1 3 nat 1.*goblin 8 8", s.Words(pane.Dice))
	assert.Regexp(t, "Elara 23.*goblin 4 20.*goblin 7 18.*goblin 1 3", s.Press(tea.KeyCtrlT).Words(pane.Dice))
	assert.Regexp(t, `^Elara \(d20\+3\): 23.*\ngoblin \(d20\+2\): 20`, s.Press(tea.KeyCtrlY).Clipboard)

	s.Faces(initiative.faces...).Press(tea.KeyEnter).Shows(pane.Dice, "ctrl+t unsorts")
	s.Faces(1, 2, 3, 4).Enter("4x d4").Shows(pane.Dice, "sum 10 · ctrl+t sorts")
}

func TestAListKeepsItsNamesWhileTheNextRollIsTyped(t *testing.T) {
	t.Parallel()
	initiative.on(uitest.New(t)).Type("d20+5").Shows(pane.Dice, "Thorin 10", "Elara ★23", "goblin 1 ▼3", "goblin 8 8", "5%")
}

func TestTablesAreNotComparedByTheirDice(t *testing.T) {
	t.Parallel()
	atTheTable(t, 120, 35).Faces(2, 1).Enter("@weather; @coin").Shows(pane.Dice, "heads").Lacks(pane.Dice, "mean")
}

func TestAKeySwitchesTheChartToAtLeast(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Type("2d6").Shows(pane.Dice, "17%").Lacks(pane.Dice, "100%")
	s.Press(tea.KeyCtrlL).Shows(pane.Dice, "100%", "at least").Type(" vs <=4").Shows(pane.Dice, "at most")
	s.Press(tea.KeyCtrlL).Shows(pane.Dice, "17%")
}

func TestTheChartsKeyIsOfferedOnlyWithAChart(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Press(tea.KeyF2).Type("2d6").Shows(pane.Dice, "ctrl+l").Press(tea.KeyEsc)
	s.Enter("@v5 = 6d10 {30+: win, 25+: tie, 20+: loss}", "@v5").Shows(pane.Dice, "mean 33").Lacks(pane.Dice, "ctrl+l")
	s.Press(tea.KeyCtrlL).Says("no chart in view")
}

func TestOutcomesAreListedFromBestToWorst(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 120, 35).Faces(3).Enter("@coc(55)").Shows(pane.Dice, "this or lower: 3.0%")
	assert.Regexp(t, "critical 1.0%.*extreme success.*hard success.*success.*failure.*fumble", s.Words(pane.Dice))
	assert.Regexp(t, "miss 4.*weak hit.*strong hit", s.Press(tea.KeyEsc).Type("2d6 {6-: miss, 9-: weak hit, else: strong hit}").Words(pane.Dice))
}

func TestCardsShowAsCards(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Faces(1, 3).Enter("draw(2, d{queen of hearts, ace of spades, 10 of clubs})").Shows(pane.Dice, "┌───────┐┌───────┐ Q 10 ♥ ♣ Q 10")
	s.Lacks(pane.Dice, "hearts,").Resize(20, 8).Shows(pane.Dice, "┌───┐┌───┐ Q♥ 10♣")
}

func TestALongLoopIsFolded(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("let @hp = 40 in repeat @hp = @hp - d1 until @hp <= 0 in @rounds")
	s.Shows(pane.Dice, "hp 40-[1] = 39", "more rounds", "hp 1-[1] = 0").Lacks(pane.Dice, "hp 20")
	assert.Regexp(t, `(?m)^┃ hp 30-\[1\] = 29 +┃$`, s.Press(tea.KeyCtrlO).Text())
}

func TestHungerDiceHaveAColourOfTheirOwn(t *testing.T) {
	t.Parallel()
	theme := render.NewTheme(render.Colour, true)
	frame := atTheTable(t, 80, 24).Faces(2, 9, 3, 8).Enter("@v5(4, 2, 2)").View()
	assert.Equal(t, 1, strings.Count(frame, theme.Good.Draw("✓")))
	assert.Equal(t, 1, strings.Count(frame, theme.Changed.Draw("✓")))
}

func TestTheTumbleGivesNothingAway(t *testing.T) {
	t.Parallel()
	options := withLibrary(t, "testdata/library")
	options.Animate = true
	s := attack.on(uitest.Start(t, options, 80, 24))
	frames := map[string]bool{}
	for ; !strings.Contains(s.Words(pane.History), "axe"); assert.True(t, s.Tick()) {
		s.Poll().Lacks(pane.Dice, "▸").Lacks(pane.Dice, "d12").Lacks(pane.Dice, "21")
		frames[s.Text()] = true
	}
	assert.Greater(t, len(frames), 3)
	s.Shows(pane.Dice, "▸ hit")

	initiative.on(s).Shows(pane.Dice, "goblin 8").Lacks(pane.Dice, "nat").Lacks(pane.History, "Thorin")
	s.Type(" ").Shows(pane.Dice, "nat 20").Shows(pane.History, "Thorin")
	s.Enter("d6/0").Shows(pane.Dice, "division by zero").Press(tea.KeyEsc).Enter("40+2").Shows(pane.History, "42")
}

func TestALongResultOpensInFull(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("999d1+7").Shows(pane.Dice, "999 dice · ctrl+o shows more")
	assert.Contains(t, s.Press(tea.KeyCtrlO, tea.KeyEnd).Text(), "1]+7")
	s.Press(tea.KeyEsc).Enter("999x d1").Shows(pane.Dice, "999 rolls · sum 999", "ctrl+o shows more")
	assert.Contains(t, s.Press(tea.KeyCtrlO, tea.KeyEnd).Text(), "999  d1: [1] = 1")
}

func TestEveryResultFitsEveryRoom(t *testing.T) {
	t.Parallel()
	for _, unicode := range []bool{true, false} {
		options := withLibrary(t, "testdata/library")
		options.Theme = render.NewTheme(render.Colour, unicode)
		options.Animate = !unicode
		s := uitest.Start(t, options, 80, 24).Press(tea.KeyF2)
		for _, line := range []string{attack.line, initiative.line, "@weather", "@genesys(2, 1, 2)", "4dF", "30d6!r1>=5f2", "3d6!!cs>5cf", "50x @coin", "10^99*d6", `"` + strings.Repeat("word ", 200) + `"`} {
			s.Enter(line)
			for _, size := range [][2]int{{1, 1}, {9, 4}, {18, 7}, {30, 12}, {68, 6}, {80, 24}, {120, 35}, {200, 60}} {
				frame := s.Resize(size[0], size[1]).Text()
				s.Tick()
				assert.LessOrEqual(t, render.Widest(strings.Split(frame, "\n")), size[0])
				if !unicode {
					assert.Regexp(t, `^[ -~\n]*$`, frame)
				}
			}
		}
	}
}

// BenchmarkKeystroke includes the reading that each key sets off.
func BenchmarkKeystroke(b *testing.B) {
	for name, line := range map[string]string{"attack": attack.line, "list": initiative.line, "huge": strings.Repeat("999d9!>1+", 99) + "1"} {
		b.Run(name, func(b *testing.B) {
			s := atTheTable(b, 200, 60).Press(tea.KeyF2).Enter(line).Type("@thorin.axe(1")
			strokes := []tea.KeyMsg{uitest.Typing("5"), {Type: tea.KeyBackspace}}
			for i := 0; b.Loop(); i++ {
				s.Send(strokes[i%2]).View()
			}
		})
	}
}

func TestWhatMattersIsWhatShows(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Faces(83).Enter("@ironsworn.oracle").GoldenPane(pane.Dice, "oracle-80x24").Lacks(pane.Dice, "mean").Lacks(pane.Dice, "higher")
	s.Faces(1, 4, 2).Enter("@blades(3)").GoldenPane(pane.Dice, "verdict-80x24")
	s.Faces(12, 7).Enter("@dnd.attack(d20+7, damage: d8)").Shows(pane.Dice, "▸ 9–26 to hit 90.0%")
	s.Faces(1, 1).Enter("@pbta(20)").Shows(pane.Dice, "certain: strong hit").Lacks(pane.Dice, "100% ▆")
	s.Faces(1, 2, 3).Enter("d20+1 Ana; 2x d20 orc").Lacks(pane.Dice, "mean")
	s.Faces(3, 4, 9).Enter("@ironsworn(2, momentum: -3)").Shows(pane.Dice, "╎ 3 ╎", "miss")
	s.Faces(4, 6).Enter("@hp := 30", "@beak = d8", "@claws = d6", "@hp -= @beak; @hp -= @claws").Shows(pane.Dice, "beak", "hp 30 → 26", "claws", "hp 26 → 20").Lacks(pane.Dice, "hp 1")
}
