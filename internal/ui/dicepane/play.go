package dicepane

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// played is what came of one line, or of several that were pasted.
type played struct {
	result       result
	trouble      trouble
	reports      []string // of what the lines did besides rolling
	again        string   // the last of them that can be repeated
	keys, undone []history.LineKey
	saved        session.Saved
	balances     ledger.Balances
	standing     result   // after an undo, of the last line with dice
	last         *float64 // what @last means now
}

// trouble is the lines that were not rolled.
type trouble struct {
	line     string // the first that failed
	err      error
	isTyped  bool // so that its reading, back at the prompt, says more
	failures int
	stopped  string // where and why a paste was cut short
}

func (d *Model) startPlaying(job func(*session.Session) played) {
	d.playing++
	d.Send(pane.Job(func(s *session.Session) tea.Msg { return job(s) }))
}

func (d *Model) play(lines ...string) {
	d.throw()
	d.startPlaying(func(s *session.Session) played { return playAll(s, lines, s.Play) })
}

// playTyped plays what a line is certain to mean. A reroll or an amend is of the line that is in view.
func (d *Model) playTyped(typed string) {
	of := *cmp.Or(d.original, &original{})
	d.throw()
	d.startPlaying(func(s *session.Session) played {
		return playAll(s, []string{typed}, func(line string) (session.LineResult, error) {
			if of.row != nil {
				if of = of.find(s); of.err != nil && session.IntentOf(line).IsChange() {
					return session.LineResult{}, of.err
				}
			}
			return s.PlayMended(of.played, line)
		})
	})
}

// playByKey is play for lines that no one typed, and so do not go to the prompt if they fail.
func (d *Model) playByKey(lines ...string) {
	d.startPlaying(func(s *session.Session) played {
		p := playAll(s, lines, s.Play)
		p.trouble.line = ""
		return p
	})
}

func (d *Model) playAgain(roll *history.Roll) {
	d.throw()
	d.startPlaying(func(s *session.Session) played { return playAll(s, []string{session.Again(roll, s.World())}, s.Play) })
}

// noted follows a note that has been stored.
type noted struct{}

func (d *Model) note(words string) {
	d.Send(pane.Job(func(s *session.Session) tea.Msg {
		s.Note(words)
		return noted{}
	}))
}

func playAll(s *session.Session, lines []string, play func(string) (session.LineResult, error)) (p played) {
	size := 0
	for i, line := range lines {
		if session.IsBlank(line) {
			continue
		}
		if limit := limitReached(size, p.trouble.failures); limit != "" {
			p.trouble.stopped = fmt.Sprintf("pasted line %s and the rest were not rolled: a paste stops after %s", text.Grouped(i+1), limit)
			break
		}
		outcome, err := play(line)
		if err == nil {
			p.add(outcome)
			size += sizeOf(&outcome)
			if outcome.Sequel == nil || outcome.Sequel.Err == nil {
				continue
			}
			line, err = outcome.Sequel.Typed, outcome.Sequel.Err
		}
		if len(lines) > 1 {
			err = fmt.Errorf("pasted line %s: %w", text.Grouped(i+1), err)
		}
		if p.trouble.err == nil {
			p.trouble = trouble{line: line, err: err, isTyped: len(lines) == 1}
		}
		p.trouble.failures++
	}
	p.result.finish()
	p.saved, p.balances = session.SavedIn(s.History), s.History.Balances()
	if p.undone != nil {
		p.standing = lastStanding(s.History)
	}
	if total, found := s.LastTotal(); found {
		p.last = &total
	}
	return p
}

func lastStanding(past *history.History) (standing result) {
	standing.add(session.LastStanding(past))
	standing.finish()
	return standing
}

// add takes in a line. One that only keeps count leaves the last roll in view.
func (p *played) add(line session.LineResult) {
	plain := &render.Theme{}
	if line.Undone != nil {
		p.reports, p.undone = append(p.reports, diceview.Undoing(plain, line.Undone)), append(p.undone, line.Undone.Key)
		return
	}
	if sequel := line.Sequel; sequel != nil {
		line.Sequel = nil
		p.add(line)
		p.add(sequel.LineResult)
		p.again = sequel.Whole
		return
	}
	if line.Advice != nil {
		p.reports = append(p.reports, diceview.Advising(plain, line.Advice))
	}
	if line.Line == "" { // no reroll was made
		return
	}
	p.again, p.keys = line.First(), append(p.keys, line.Key)
	if report := diceview.Resetting(plain, &line); report != "" {
		p.reports = append(p.reports, report)
	}
	if !line.HasEffects() || slices.ContainsFunc(line.Rolls, func(roll history.Roll) bool { return !roll.IsBookkeeping() }) {
		p.result.add(line)
		return
	}
	for _, roll := range line.Rolls {
		p.reports = append(p.reports, cmp.Or(roll.Counter.String(), roll.Counter.Name+" is "+text.Number(roll.Counter.Now)))
	}
	for _, warning := range line.Warnings() {
		p.reports = append(p.reports, "warning: "+warning)
	}
}

// A paste stops at either limit, so that it takes about as long as the largest line.
const (
	mostPastedMegabytes = 50
	mostPastedFaults    = 20
)

// sizeOf returns about how many bytes the result of a line takes.
func sizeOf(line *session.LineResult) int {
	const perRoll, perDie = 450, 24
	size := len(line.Line) + perRoll*max(len(line.Rolls), 1)
	for i := range line.Rolls {
		roll := &line.Rolls[i]
		size += perDie*roll.Working.DiceCount() + len(roll.Expanded) + len(roll.Verdict)
	}
	return size
}

func limitReached(size, faults int) string {
	switch {
	case size >= mostPastedMegabytes<<20:
		return fmt.Sprintf("%d MB of results", mostPastedMegabytes)
	case faults >= mostPastedFaults:
		return text.Count(mostPastedFaults, "faulty line")
	}
	return ""
}

// show takes in a result. A line that failed goes back to the prompt.
func (d *Model) show(p played) tea.Cmd {
	d.playing--
	d.trouble, d.isMending = p.trouble, d.isMending && d.playing > 0
	if d.original != nil && d.original.row == nil { // there may be a later line
		d.original = nil
	}
	d.names.Last = p.last
	d.keep(p.saved, p.balances)
	d.report = strings.Join(p.reports, " · ")
	d.isAfterChange = p.result.last.Line == "" && (d.isAfterChange || p.reports != nil)
	var redeal tea.Cmd
	if last := p.result.last; last.Line != "" {
		p.result.setSorted(d.result.sorted && last.Line == d.result.last.Line)
		d.result = p.result
		d.prompt.FollowUp = last.FollowUp()
		if len(last.Rolls) > 0 {
			d.prompt.Played(last.First())
		}
		redeal = d.followRedeal()
	}
	for _, key := range p.undone {
		d.takeBack(key, p.standing)
	}
	d.played = cmp.Or(p.again, d.played)
	d.previous = session.Repeating(d.played)
	if p.trouble.line != "" && d.prompt.IsBlank() {
		d.list.Active = false
		d.prompt.Replace(p.trouble.line)
		d.insisted = true
	} else {
		d.trouble.isTyped = false
	}
	if len(p.result.entries) == 0 {
		d.land()
	}
	return tea.Batch(d.read(), d.recount(), redeal, d.followPin(), d.startTumble(p.keys))
}

// undoneElsewhere is a line in view that another program has undone.
type undoneElsewhere struct {
	key      history.LineKey
	standing result
}

func (d *Model) checkUndone() tea.Cmd {
	past, key := d.History, d.result.last.Key
	return func() tea.Msg {
		if past.StandingOf(key) != history.Undone {
			return nil
		}
		return undoneElsewhere{key, lastStanding(past)}
	}
}

// takeBack stops showing a line that no longer stands.
func (d *Model) takeBack(key history.LineKey, standing result) {
	if slices.ContainsFunc(d.result.lines, func(line session.StandingLine) bool { return line.Key == key }) {
		d.result, d.prompt.FollowUp = standing, ""
	}
}

const (
	tumbleFrames    = 6
	tumbleFrameTime = 55 * time.Millisecond
)

// tumble is the dice in the air. They are rolled and stored before it starts.
type tumble struct {
	thrown bool         // from the key that rolls them until they land
	frame  int          // from 1, once there are dice to show
	next   pane.Request // for the next frame
}

type tumbleFrame struct{}

func (d *Model) throw() { d.tumble.thrown = d.Animate }

func (d *Model) startTumble(lines []history.LineKey) tea.Cmd {
	if !d.tumble.thrown {
		return nil
	}
	if len(d.result.steps) == 0 && len(d.result.entries) == 1 || d.room.Width == 0 { // no dice, or no one to see them
		d.land()
		return nil
	}
	d.tumble.frame = 0
	d.Send(pane.Withhold{By: pane.Dice, Lines: lines})
	return d.advance()
}

func (d *Model) advance() tea.Cmd {
	if d.tumble.frame == tumbleFrames {
		d.land()
		return nil
	}
	d.tumble.frame++
	return d.tumble.next.After(d.Clock, tumbleFrameTime, tumbleFrame{})
}

// land ends the tumble, if there is one.
func (d *Model) land() {
	if d.tumble.thrown {
		d.tumble.next.Abandon()
		d.tumble = tumble{}
		d.strip.catchUp()
		d.Send(pane.Withhold{By: pane.Dice})
	}
}
