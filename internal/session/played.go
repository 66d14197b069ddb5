package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// This file finds the line that reroll and amend work on.

// Played is a line that was rolled, ready to be changed. It is safe for concurrent use.
type Played struct {
	Line  string    // as it was first typed
	Time  time.Time // if it was taken from the history
	Rolls []Roll

	replay
	plan Plan // with any amendments, and holding no dice
}

// The reasons why a line cannot be changed.
var (
	errNoLine     = errors.New("reroll and amend work on the last line that rolled dice, and there has been none")
	errReplaced   = errors.New("that roll has been rerolled or amended already; go on from the one that replaced it")
	errOldRelease = errors.New("an earlier release stored that roll, without what it takes to reroll or amend it")
	errTooLarge   = fmt.Errorf("reroll and amend are limited to lines of %s dice and rolls", text.Grouped(MostShownDice))
	errDiffers    = errors.New("it comes out differently, as it does if a row of a table has changed")
)

// LastPlayed returns the last line that rolled dice, from this run or else from the history.
func (s *Session) LastPlayed() (*Played, error) {
	if s.latest.line == "" {
		line, found, err := s.History.lastLine()
		if err == nil && !found {
			err = errNoLine
		}
		if err != nil {
			return nil, err
		}
		return s.playedOf(&line)
	}
	played, err := s.latest.played()
	if err == nil {
		err = s.refuseReplaced(played)
	}
	return played, err
}

// Played returns the line that an entry of the history is in.
func (s *Session) Played(entry Entry) (*Played, error) {
	line, err := s.History.lineOf(entry)
	if err != nil {
		return nil, err
	}
	if len(line.Replay) == 0 && !slices.ContainsFunc(line.Rolls, func(roll Roll) bool { return roll.Working.DiceCount() > 0 }) {
		return nil, errors.New("that line rolled no dice")
	}
	return s.playedOf(&line)
}

func (s *Session) playedOf(line *storedLine) (played *Played, err error) {
	switch {
	case line.Replaced:
		return nil, errReplaced
	case len(line.Replay) == 0:
		return nil, errOldRelease
	}
	stored, err := decodeReplay(line, s.Library)
	if err == nil {
		played, err = stored.played()
	}
	if err == nil && !slices.EqualFunc(played.Rolls, line.Rolls, func(a, b Roll) bool { return a.Total == b.Total && a.Verdict == b.Verdict }) {
		err = errDiffers
	}
	if fault, inNotation := errors.AsType[*parser.Error](err); inNotation {
		err = errors.New(fault.Reason()) // its place is not in the typed line
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be worked out again: %w", text.Shorten(line.Line, 40), err)
	}
	played.Time = line.Time
	return played, nil
}

func (s *Session) refuseReplaced(played *Played) error {
	if s.History.isReplaced(played.key) {
		return errReplaced
	}
	return nil
}

// played rolls the line with the faces that it had, and then makes each change.
func (r replay) played() (*Played, error) {
	if len(r.takes) == 0 {
		return nil, errTooLarge
	}
	r.takes = slices.Clone(r.takes)
	r.takes[0].Faces = slices.Clone(r.takes[0].Faces) // the session reuses them
	played, start := &Played{Line: r.line, replay: r}, 0
	var err error
	played.before = nil // so that a chain does not keep every step alive
	if r.before != nil {
		played.plan, played.Rolls, start = r.before.plan, r.before.Rolls, len(r.before.takes)
	} else if played.plan, err = Read(r.line, remembering{meanings: r.meanings}); err != nil {
		return nil, err
	}
	for i := start; i < len(r.takes); i++ {
		var plan Plan
		take := r.takes[i]
		if i == 0 {
			plan, err = played.plan.holding(nil)
		} else if plan, err = played.Read(take.Change, nil); err == nil {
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

func (t *tape) Draw(shape parser.Shape) (float64, error) { return t.note(t.Source.Draw(shape)) }

func (t *tape) Deal(deck *engine.Deck) (float64, error) { return t.note(deck.DealFrom(t.Source)) }

func (t *tape) note(face float64, err error) (float64, error) {
	if len(t.faces) <= MostShownDice {
		t.faces = append(t.faces, face)
	}
	return face, err
}

// remember makes a line that has just been rolled the one to play on from, if it has dice.
func (s *Session) remember(result *LineResult) bool {
	switch change := result.Change; {
	case change != nil:
		takes := append(slices.Clip(change.Of.takes), take{change.typed[len(change.typed)-1], slices.Clone(s.tape.faces)})
		s.latest = replay{line: change.Of.Line, meanings: result.meanings, takes: takes, before: change.Of}
	case len(s.tape.faces) == 0:
		return false
	default:
		s.first[0].Faces, s.tape.faces = s.tape.faces, s.first[0].Faces
		s.latest = replay{line: result.Line, meanings: result.meanings, takes: s.first[:]}
	}
	if len(s.latest.takes[len(s.latest.takes)-1].Faces) > MostShownDice || len(result.Rolls) > MostShownDice {
		s.latest = replay{line: s.latest.line}
	}
	return true
}
