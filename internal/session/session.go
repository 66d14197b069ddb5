// Package session is what the screen and the commands both do: it expands saved
// rolls, rolls or spins, and keeps the record.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// Session is one run of the program: its dice, its reels, and the results that
// have yet to be stored. It serves one goroutine at a time.
type Session struct {
	History   *History
	Library   resolve.Lookup // or nil
	Dice      engine.Source
	Game      *slots.Game
	NoHistory bool
	Importing bool // the lines come from a file: see importDefinition
	Holding   bool // not even a counter is stored before the next Commit

	trees       parser.Memory
	spare       []Roll
	roller      engine.Roller
	reels       reels
	tape        tape
	latest      replay  // of this run's last line with dice
	first       [1]take // memory for its takes
	hasRolled   bool
	last        float64         // the total of this run's last roll
	isExclusive bool            // see exclusively
	pending     history.Changes // since the last Commit
	unchecked   []string        // imported names that did not resolve at the time
	known       memo            // since the last Commit
}

// New returns a session whose rolls and spins follow from seed.
func New(past *History, seed random.Seed) *Session {
	return &Session{History: past, Dice: engine.Random{Rand: seed.Dice()}, reels: reels{random: seed.Reels()}}
}

// LineResult is what came of a line: rolls, or a saved roll.
type LineResult struct {
	Plan
	Rolls    []Roll
	Replaced string              // what the name that was saved meant before
	Reset    []history.SavedRoll // the numbers that it removed
	Unsaved  error               // why the name is only in memory so far
}

// Warnings returns those of all the rolls that were made or saved, each once.
func (r *LineResult) Warnings() []string {
	var all Roll
	for i := range r.Rolls {
		all.warn(r.Rolls[i].Warnings)
	}
	for i := 0; r.Save.Name != "" && i < len(r.Steps); i++ {
		all.warn(r.Steps[i].Warnings)
	}
	return all.Warnings
}

// FollowUp returns the line that rolls what the rows that came up point to, if any do.
func (r *LineResult) FollowUp() string {
	var lines []string
	for i := range r.Rolls {
		if line := r.Rolls[i].FollowUp; line != "" && len(lines) < engine.MostFollowUps {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "; ")
}

// Names returns what names mean: saved rolls, then @last, then the library.
func (s *Session) Names() resolve.Chain {
	names := resolve.Chain{s.savedLookup(), resolve.Last(s.LastTotal)}
	if s.Library != nil {
		names = append(names, standIn{s.Library, &s.known})
	}
	return names
}

func (s *Session) savedLookup() savedLookup { return savedLookup{s.History, &s.known} }

// Read works out what a line asks for, with the saved rolls as they are now.
func (s *Session) Read(line string) (Plan, error) {
	if parser.IsChange(line) {
		played, err := s.LastPlayed()
		if err != nil {
			return Plan{}, err
		}
		return played.Read(line, s.Names())
	}
	if !strings.Contains(line, "@") {
		return read(&s.trees, line, nil)
	}
	known := meanings{}
	plan, err := Read(line, remembering{meanings: known, now: s.Names()})
	plan.meanings = known
	if fault, failed := errors.AsType[*parser.Error](err); failed && errors.Is(err, resolve.ErrUnknown) && s.known.unreadable != nil {
		fault.Hint = s.known.unreadable.Error()
	}
	return plan, err
}

// Play rolls a line, or saves it if it starts with "@name =". Call Commit before
// showing the rolls.
func (s *Session) Play(line string) (LineResult, error) {
	if s.Importing {
		if s.known.rolls == nil {
			s.known.rolls = Saved{}
		}
		if plan, accepted := s.importDefinition(line); accepted {
			return s.save(plan)
		}
	}
	plan, err := s.Read(line)
	if err != nil {
		return LineResult{}, err
	}
	if plan.Save.Name != "" {
		return s.save(plan)
	}
	if s.needsLock(&plan) {
		return s.exclusively(func() (LineResult, error) { return s.Play(line) })
	}
	return s.roll(&plan)
}

// PlayOn is Play for a reroll or an amend of any line.
func (s *Session) PlayOn(played *Played, line string) (LineResult, error) {
	plan, err := played.Read(line, s.Names())
	if err := cmp.Or(s.refuseReplaced(played), err); err != nil {
		return LineResult{}, err
	}
	if s.needsLock(&plan) {
		return s.exclusively(func() (LineResult, error) { return s.PlayOn(played, line) })
	}
	return s.roll(&plan)
}

func (s *Session) roll(plan *Plan) (result LineResult, err error) {
	reset, err := s.resetBy(plan)
	if err != nil {
		return LineResult{}, err
	}
	s.tape = tape{s.Dice, s.tape.faces[:0]}
	s.roller.Source = &s.tape
	if !s.NoHistory {
		s.roller.Source = &history.FaceRecorder{Source: &s.tape}
	}
	rolls, err := plan.appendRolls(s.spare, &s.roller)
	s.spare = nil
	if err != nil {
		return LineResult{}, err
	}
	result.Plan, result.Rolls, result.Reset = *plan, rolls, reset
	s.keep(&result)
	return result, nil
}

// keep makes the rolls of a line the latest, and records them.
func (s *Session) keep(result *LineResult) {
	s.keepCounters(result)
	rolls := result.Rolls
	if len(rolls) == 0 {
		return
	}
	s.last, s.hasRolled = rolls[len(rolls)-1].Total, true
	hasDice := s.remember(result)
	if s.NoHistory {
		return
	}
	key, start := history.NewLineKey(), len(s.pending.Entries)
	for i := range rolls {
		draft := rolls[i].draft()
		draft.Key, rolls[i].Faces = key, nil
		s.record(draft)
	}
	first := &s.pending.Entries[start]
	first.Line = strings.TrimSpace(result.First())
	if hasDice {
		first.Replay, s.latest.key = s.latest.encode(), key
	}
	if result.Change != nil {
		first.Replaces = result.Change.Of.key
	}
}

// Remove takes a stored entry out of the history, with any other rolls of its line.
// Then @last and reroll go back to what is left.
func (s *Session) Remove(entry Entry) error {
	err := s.History.store.RemoveLine(entry.ID)
	if err == nil || errors.Is(err, history.ErrNotWiped) {
		s.hasRolled, s.latest = false, replay{}
	}
	return s.History.WithPath(err)
}

// Recycle lets the next line overwrite the results so far, which makes a long
// stream much quicker.
func (s *Session) Recycle(latest *LineResult) {
	s.spare = latest.Rolls[:0]
	s.trees.Recycle()
	s.roller.Recycle()
}

func (s *Session) save(plan Plan) (LineResult, error) {
	result := LineResult{Plan: plan, Replaced: s.savedLookup().roll(plan.Save.Name).Notation}
	change := history.SavedChange{SavedRoll: plan.Save}
	if len(s.pending.Saved) > 0 { // it may not overtake those
		s.change(change)
		return result, nil
	}
	delete(s.known.rolls, text.Fold(plan.Save.Name))
	if err := s.History.write(history.Changes{Saved: []history.SavedChange{change}}); err != nil {
		result.Unsaved = fmt.Errorf("@%s lasts only until dicetui ends, unless it can be saved later: %w", plan.Save.Name, s.History.WithPath(err))
	}
	return result, nil
}

// LastTotal returns the total of the roll before, from this run or else from the history.
func (s *Session) LastTotal() (total float64, found bool) {
	if s.hasRolled {
		return s.last, true
	}
	total, found, _ = s.History.store.LastTotal() // a file that cannot be read has none
	return total, found
}

func (s *Session) record(draft history.Draft) {
	draft.Time = time.Now()
	s.pending.Entries = append(s.pending.Entries, draft)
}

// Commit stores the results since the last Commit. If it cannot, play may go on:
// the error is a warning that says why, and the History keeps trying.
func (s *Session) Commit() error {
	s.known = memo{}
	if len(s.pending.Entries)+len(s.pending.Saved) > 0 {
		_ = s.History.write(s.pending) // its status has any error
		clear(s.pending.Entries)
		s.pending = history.Changes{Entries: s.pending.Entries[:0]}
	}
	return s.History.Status().Problem
}
