// Package session is what the screen and the commands both do: it expands saved
// rolls, rolls or spins, and keeps the record.
package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// Session is one run of the program: its dice, its reels, and the results that
// have yet to be stored. It serves one goroutine at a time.
type Session struct {
	History   *history.History
	Library   resolve.Lookup // or nil
	Dice      engine.Source
	Game      *slots.Game
	NoHistory bool
	Importing bool // the lines come from a file: see importDefinition
	Holding   bool // the lines until the next Commit are one transaction: see Abandon

	trees     parser.Memory
	spare     []history.Roll
	roller    engine.Roller
	reels     reels
	tape      tape
	recent    recent
	first     [1]take         // memory for the takes of a line that has no key
	locked    *locked         // or nil
	pending   history.Changes // since the last Commit
	unchecked []string        // imported names that did not resolve at the time
	known     memo            // since the last Commit
}

// New returns a session whose rolls and spins follow from seed.
func New(past *history.History, seed random.Seed) *Session {
	return &Session{History: past, Dice: engine.Random{Rand: seed.Dice()}, reels: reels{random: seed.Reels()}}
}

// LineResult is what came of a line: rolls, resets, an undo or a saved roll.
type LineResult struct {
	Plan
	Key      history.LineKey // 0 if nothing can take it back
	Rolls    []history.Roll
	Undone   *Undone
	Replaced string          // what the name that was saved meant before
	Cleared  *ledger.Counter // that lay over it
	Unsaved  error           // why the name is only in memory so far
	Advice   *Advice         // that a reroll was chosen by; without rolls, the advice was to make none
	Sequel   *Sequel         // if a reroll followed on the line
}

// Warnings returns those of all the rolls that were made or saved, each once.
func (r *LineResult) Warnings() []string {
	var all history.Roll
	for i := range r.Rolls {
		all.Warn(r.Rolls[i].Warnings)
	}
	for i := 0; r.Save.Name != "" && i < len(r.Steps); i++ {
		all.Warn(r.Steps[i].Warnings)
	}
	return all.Warnings
}

// FollowUp returns the line that rolls what the rows that came up point to, if any do, or that
// makes the next of several best rerolls.
func (r *LineResult) FollowUp() string {
	if r.Advice != nil && r.Advice.FollowUp != "" {
		return r.Advice.FollowUp
	}
	var lines []string
	for i := range r.Rolls {
		if line := r.Rolls[i].FollowUp; line != "" && len(lines) < engine.MostFollowUps {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "; ")
}

// World returns what names mean now.
func (s *Session) World() resolve.World {
	var files resolve.Lookup
	if s.Library != nil {
		files = standIn{s.Library, &s.known}
	}
	return resolve.World{Definitions: chainOf(s.savedLookup(), s.LastTotal, files), Balances: storedBalances{s.past(), s.known.balances}}
}

func (s *Session) savedLookup() savedLookup { return savedLookup{s.past(), &s.known} }

// Read works out what a line asks for, with the names as they are now.
func (s *Session) Read(line string) (Plan, error) {
	if parser.IsChange(line) {
		return s.readChange(nil, line)
	}
	if !parser.MayName(line) {
		plan, err := read(&s.trees, line, resolve.World{})
		if fault, failed := errors.AsType[*parser.Error](err); !failed || fault.Loose == nil {
			return plan, err
		}
	}
	known := newMeanings(s.World())
	plan, err := Read(line, known.world())
	plan.meanings = known
	if fault, failed := errors.AsType[*parser.Error](err); failed && errors.Is(err, resolve.ErrUnknown) && s.known.unreadable != nil {
		fault.Hint = s.known.unreadable.Error()
	}
	return plan, err
}

// Play rolls a line, or saves it if it starts with "@name =". Call Commit before
// showing the rolls.
func (s *Session) Play(line string) (LineResult, error) {
	if parser.IsChange(line) {
		return s.PlayOn(nil, line)
	}
	if s.Importing {
		s.known.remember()
		if plan, accepted := s.importDefinition(line); accepted {
			return s.save(plan)
		}
	}
	plan, err := s.readOrImport(line)
	switch {
	case err != nil:
		return LineResult{}, err
	case plan.Save.Name != "":
		return s.save(plan)
	case plan.Then != nil:
		return s.playThen(&plan)
	case !plan.IsUndo && !plan.HasEffects():
		return s.roll(&plan)
	}
	if err := s.lock(); err != nil {
		return LineResult{}, s.notStored(err)
	}
	return s.underLock(func() (LineResult, error) {
		if plan.IsUndo {
			return s.undo(&plan)
		}
		plan, err := s.readOrImport(line) // another program may have been first
		if err != nil {
			return LineResult{}, err
		}
		return s.roll(&plan)
	})
}

// PlayOn is Play for a reroll or an amend of any line, or with nil of the last.
func (s *Session) PlayOn(played *Played, line string) (LineResult, error) {
	if parsed, _ := parser.ParseChange(line); parsed.Best != nil { // any fault is met again below
		return s.playBest(played, line)
	}
	if s.NoHistory { // which needs the file only for counters
		if plan, err := s.readChange(played, line); err != nil {
			return LineResult{}, err
		} else if !plan.HasEffects() {
			return s.roll(&plan)
		}
	}
	notLocked := s.lock()
	play := func() (LineResult, error) {
		plan, err := s.readChange(played, line)
		if err == nil && notLocked != nil && plan.HasEffects() {
			err = s.notStored(notLocked)
		}
		if err != nil {
			return LineResult{}, err
		}
		return s.roll(&plan)
	}
	if notLocked != nil {
		return play()
	}
	return s.underLock(play)
}

func (s *Session) readChange(played *Played, line string) (_ Plan, err error) {
	if played == nil {
		played, err = s.LastPlayed()
	} else {
		err = s.refuseChange(played)
	}
	if err != nil {
		return Plan{}, err
	}
	return played.Read(line, s.World())
}

// roll needs the lock if the plan has effects.
func (s *Session) roll(plan *Plan) (result LineResult, err error) {
	s.tape = tape{s.Dice, s.tape.faces[:0]}
	s.roller.Source = &s.tape
	if !s.NoHistory {
		s.roller.Source = &history.FaceRecorder{Source: &s.tape}
	}
	rolls, postings, err := plan.appendRolls(s.spare, &s.roller)
	s.spare = nil
	if err != nil {
		return LineResult{}, err
	}
	result.Plan, result.Rolls = *plan, rolls
	if plan.HasEffects() || !s.NoHistory {
		result.Key = history.NewLineKey()
	}
	if plan.HasEffects() {
		if err := s.post(&result, postings); err != nil {
			return LineResult{}, err
		}
	}
	s.keep(&result)
	return result, nil
}

// post puts a line in the ledger.
func (s *Session) post(result *LineResult, postings []ledger.Posting) error {
	line := ledger.Line{Key: result.Key, Postings: postings}
	var changes []string
	if change := result.Change; change != nil {
		book, version, err := versionOf(s.locked.History, change.Of)
		if version == nil {
			return err
		}
		line.Place, line.Postings, changes = version.Place, revised(&book, version, result.Rolls), change.typed
	}
	if s.NoHistory || len(result.Rolls) == 0 {
		after, err := s.locked.Latest()
		if err != nil {
			return err
		}
		line.Unlisted = &ledger.Unlisted{After: int64(after), Text: strings.TrimSpace(result.First()), Changes: changes}
	}
	if err := s.locked.Tx.Post(line); err != nil {
		return s.notStored(err)
	}
	return nil
}

// keep makes the rolls of a line the latest, and records them.
func (s *Session) keep(result *LineResult) {
	rolls := result.Rolls
	for i := range slices.Backward(rolls) {
		if !rolls[i].PassedOver {
			s.recent.totals.add(result.Key, rolls[i].Total, s.NoHistory)
			break
		}
	}
	latest, hasDice := s.replayOf(result)
	if hasDice {
		s.recent.replays.add(result.Key, latest, s.NoHistory)
	}
	if s.NoHistory || len(rolls) == 0 {
		return
	}
	start := len(s.pending.Entries)
	for i := range rolls {
		draft := rolls[i].Draft()
		draft.Key, rolls[i].Faces = result.Key, nil
		s.record(draft)
	}
	first := &s.pending.Entries[start]
	first.Line = strings.TrimSpace(result.First())
	if hasDice {
		first.Replay = latest.encode()
	}
	if result.Change != nil {
		first.Replaces = result.Change.Of.key
	}
}

// Recycle lets the next line overwrite the results so far, which makes a long
// stream much quicker.
func (s *Session) Recycle(latest *LineResult) {
	s.spare = latest.Rolls[:0]
	s.trees.Recycle()
	s.roller.Recycle()
}

func (s *Session) save(plan Plan) (LineResult, error) {
	if s.Holding {
		_ = s.lock() // without it, the write below says what is wrong
	}
	name := plan.Save.Name
	result := LineResult{Plan: plan, Replaced: s.savedLookup().roll(name).Notation, Cleared: s.World().Balances.Of(name).Counter}
	delete(s.known.rolls, text.Fold(name))
	delete(s.known.balances, text.Fold(name))
	if s.locked != nil {
		return result, s.locked.Save(plan.Save)
	}
	if err := s.History.Write(history.Changes{Saved: []history.SavedRoll{plan.Save}}); err != nil {
		result.Unsaved = fmt.Errorf("@%s lasts only until dicetui ends, unless it can be saved later: %w", name, s.History.WithPath(err))
	}
	return result, nil
}

func (s *Session) record(draft history.Draft) {
	draft.Time = time.Now()
	s.pending.Entries = append(s.pending.Entries, draft)
}

// Commit stores the results since the last Commit. If it cannot, play may go on:
// the error is a warning that says why, and the History keeps trying. Only a session that
// is Holding can instead fail with ErrNotStored.
func (s *Session) Commit() error {
	s.known = memo{}
	if s.locked != nil {
		if err := s.unlock(); err != nil {
			s.pending = history.Changes{}
			return err
		}
	}
	if len(s.pending.Entries) > 0 {
		_ = s.History.Write(s.pending) // its status has any error
		clear(s.pending.Entries)
		s.pending = history.Changes{Entries: s.pending.Entries[:0]}
	}
	return s.History.Status().Problem
}
