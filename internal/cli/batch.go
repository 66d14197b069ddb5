package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"dicetui/internal/history"
	"dicetui/internal/session"
)

// batch holds results back until they are stored, so that nothing is printed
// that a crash could lose.
type batch struct {
	bytes.Buffer
	app    *app
	play   *session.Session
	json   *json.Encoder // writes to the buffer
	rolls  rollEncoder
	line   []byte // reused
	warned bool
	err    error // from printing; it ends the command at the next flush
}

func (a *app) newBatch(play *session.Session) *batch {
	play.History.Store().SetPatience(commandPatience)
	b := &batch{app: a, play: play}
	b.json = jsonLines(&b.Buffer)
	b.rolls.writer = b
	return b
}

// Write may flush, so that a single huge result need not be held whole.
func (b *batch) Write(p []byte) (int, error) {
	for chunk := range slices.Chunk(p, chunkSize) {
		b.Buffer.Write(chunk)
		b.flushIfFull()
	}
	return len(p), nil
}

func (b *batch) addRoll(roll *history.Roll, asJSON bool) error {
	if asJSON {
		return b.rolls.encode(roll)
	}
	b.line = append(b.app.out.appendRoll(b.line[:0], roll), '\n')
	_, err := b.Write(b.line)
	return err
}

// flushIfFull keeps memory small however long the input is.
func (b *batch) flushIfFull() {
	const full = 256 << 10
	if b.Len() >= full {
		_ = b.flush() // the error stays in b.err
	}
}

func (b *batch) flush() error {
	if b.err != nil {
		return b.err
	}
	if unsaved := b.play.Commit(); errors.Is(unsaved, session.ErrNotStored) {
		return unsaved
	} else if unsaved != nil && !b.warned {
		b.warned = true
		b.app.warn(unsaved.Error())
	}
	_, b.err = b.WriteTo(b.app.Stdout)
	return b.err
}
