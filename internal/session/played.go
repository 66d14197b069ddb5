package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file finds the line that reroll and amend work on.

// Played is a line that was rolled, ready to be changed. It is safe for concurrent use.
type Played struct {
	Line  string    // as it was first typed
	Time  time.Time // if it was taken from the history
	Rolls []history.Roll

	replay
	plan Plan // with any amendments, and holding no dice
}

// The reasons why a line cannot be changed.
var (
	errNoLine     = errors.New("reroll and amend work on the last line that rolled dice, and there has been none")
	errReplaced   = errors.New("that roll has been rerolled or amended already; go on from the one that replaced it")
	errUndone     = errors.New("that roll has been undone")
	errDealt      = errors.New("a deal cannot be rerolled or amended; take it back with undo")
	errOldRelease = errors.New("an earlier release stored that roll, without what it takes to reroll or amend it")
	errTooLarge   = fmt.Errorf("reroll and amend are limited to lines of %s dice and rolls", text.Grouped(history.MostShownDice))
	errDiffers    = errors.New("it comes out differently, as it does if a row of a table has changed, or an earlier release read its @last")
)

// LastPlayed returns the last standing line that rolled dice, from this run or else from the history.
func (s *Session) LastPlayed() (*Played, error) {
	latest, _, isOfThisRun := s.recent.replays.latest(s.past())
	if !isOfThisRun {
		line, found, err := s.past().LastLine()
		if err == nil && !found {
			err = errNoLine
		}
		if err != nil {
			return nil, err
		}
		return s.playedOf(&line)
	}
	played, err := latest.played()
	if err == nil {
		err = s.refuseChange(played)
	}
	return played, err
}

// LastStanding returns the newest standing line that has dice, for showing it again. It has no
// rolls if there is none, or if it cannot be read.
func LastStanding(past *history.History) LineResult {
	line, _, _ := past.LastLine()
	return LineResult{Plan: Plan{Line: line.Line}, Key: line.Key, Rolls: line.Rolls}
}

// Played returns the line that an entry of the history is in.
func (s *Session) Played(entry history.Entry) (*Played, error) {
	line, err := s.History.LineOf(entry.ID)
	if err != nil {
		return nil, err
	}
	if len(line.Replay) == 0 && !slices.ContainsFunc(line.Rolls, func(roll history.Roll) bool { return roll.Working.DiceCount() > 0 }) {
		return nil, errors.New("that line rolled no dice")
	}
	return s.playedOf(&line)
}

func (s *Session) playedOf(line *history.StoredLine) (played *Played, err error) {
	switch {
	case line.Standing != history.Stands:
		return nil, fallen[line.Standing]
	case slices.ContainsFunc(line.Rolls, func(roll history.Roll) bool { return roll.Deck != nil }):
		return nil, errDealt
	case len(line.Replay) == 0:
		return nil, errOldRelease
	}
	stored, err := decodeReplay(line, s.Library, s.World().Balances)
	if err == nil {
		played, err = stored.played()
	}
	if err == nil && !slices.EqualFunc(played.Rolls, line.Rolls, func(a, b history.Roll) bool { return a.Total == b.Total && a.Verdict == b.Verdict }) {
		err = errDiffers
	}
	if fault, inNotation := errors.AsType[*parser.Error](err); inNotation {
		err = errors.New(fault.Reason()) // its place is not in the typed line
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be worked out again: %w", text.Shorten(line.Line, 40), err)
	}
	played.Time = line.Time
	return played, s.refuseChange(played)
}

var fallen = map[history.Standing]error{history.Replaced: errReplaced, history.Undone: errUndone}

func (s *Session) refuseChange(played *Played) error {
	_, _, err := versionOf(s.past(), played)
	return cmp.Or(fallen[s.past().StandingOf(played.key)], err)
}

// played rolls the line with the faces that it had, and then makes each change.
func (r replay) played() (*Played, error) {
	if len(r.takes) == 0 {
		return nil, cmp.Or(r.refusal, errTooLarge)
	}
	r.takes = slices.Clone(r.takes)
	r.takes[0].Faces = slices.Clone(r.takes[0].Faces) // the session reuses them
	played, start := &Played{Line: r.line, replay: r}, 0
	var err error
	played.before = nil // so that a chain does not keep every step alive
	if r.before != nil {
		played.plan, played.Rolls, start = r.before.plan, r.before.Rolls, len(r.before.takes)
	} else if played.plan, err = r.plan(nil); err != nil {
		return nil, err
	}
	for i := start; i < len(r.takes); i++ {
		var plan Plan
		take := r.takes[i]
		if i == 0 {
			plan, err = played.plan.holding(nil)
		} else if plan, err = played.read(take.Change, r.takes[:i+1]); err == nil {
			played.plan = plan.Change.plan
		}
		if err != nil {
			return nil, err
		}
		faces := &engine.Given{Faces: take.Faces}
		if played.Rolls, err = plan.Roll(&engine.Roller{Source: faces}); err != nil || faces.Leftover() != nil {
			return nil, errDiffers
		}
	}
	return played, nil
}

// tape is a Source that notes the faces of a line, up to one more than can be changed.
type tape struct {
	engine.Source
	faces []float64
}

func (t *tape) Draw(shape syntax.Shape) (float64, error) { return t.note(t.Source.Draw(shape)) }

func (t *tape) Deal(deck *engine.Deck) (float64, error) { return t.note(deck.DealFrom(t.Source)) }

func (t *tape) note(face float64, err error) (float64, error) {
	if len(t.faces) <= history.MostShownDice {
		t.faces = append(t.faces, face)
	}
	return face, err
}

// replayOf returns what it takes to play on from a line that has just been rolled, if it has dice.
func (s *Session) replayOf(result *LineResult) (latest replay, hasDice bool) {
	latest = replay{key: result.Key, line: result.First(), meanings: result.meanings}
	switch change := result.Change; {
	case change != nil:
		latest.meanings, latest.before = change.Of.meanings, change.Of
		latest.takes = append(slices.Clip(change.Of.takes), take{change.typed[len(change.typed)-1], slices.Clone(s.tape.faces), result.meanings})
	case len(s.tape.faces) == 0:
		return latest, false
	case slices.ContainsFunc(result.Steps, func(step Step) bool { return step.Deal != nil }):
		return replay{key: result.Key, line: result.Line, refusal: errDealt}, true
	case result.Key != 0:
		latest.takes = []take{{Faces: slices.Clone(s.tape.faces)}}
	default:
		s.first[0].Faces, s.tape.faces = s.tape.faces, s.first[0].Faces
		latest.takes = s.first[:]
	}
	if len(latest.takes[len(latest.takes)-1].Faces) > history.MostShownDice || len(result.Rolls) > history.MostShownDice {
		return replay{key: result.Key, line: latest.line}, true
	}
	return latest, true
}
