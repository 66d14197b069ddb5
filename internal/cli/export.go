package cli

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"

	"dicetui/internal/history"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/spreadsheet"
	"dicetui/internal/text"
)

// The forms in which the history is listed.

func (out output) entriesAsText(buffer *bufio.Writer) func(history.Entry) error {
	defaultGame := sync.OnceValue(func() string { return gamefile.BuiltIn().Name })
	return func(entry history.Entry) error {
		// The buffer keeps any error for its last write.
		_, _ = buffer.WriteString(out.Muted.Draw(entry.Time.Format(time.DateTime)) + "  ")
		var note string
		switch spin := entry.Spin; {
		case entry.Note != "":
			_, _ = buffer.WriteString("# " + text.Clean(entry.Note))
		case spin != nil:
			_, _ = buffer.WriteString("spin " + reelview.RoundLine(out.Theme, spin.Round))
			if game := spin.Paid.Rules.Name; game != defaultGame() {
				note = "  (" + game + ")"
			}
		default:
			_, _ = buffer.Write(out.appendRoll(buffer.AvailableBuffer(), entry.Roll))
			if meaning := entry.Roll.Meaning(); meaning != "" {
				note = "  (" + meaning + ")"
			}
		}
		if entry.Standing != history.Stands {
			note += "  (" + string(entry.Standing) + ")"
		}
		_, err := buffer.WriteString(out.Muted.Draw(note) + "\n")
		return err
	}
}

type spinEntryJSON struct {
	Time string       `json:"time"`
	Kind history.Kind `json:"kind"`
	roundJSON
}

type noteJSON struct {
	Time   string       `json:"time"`
	Kind   history.Kind `json:"kind"`
	Text   string       `json:"text"`
	Undone bool         `json:"undone,omitempty"`
}

func entriesAsJSON(writer io.Writer) func(history.Entry) error {
	others, rolls := jsonLines(writer), rollEncoder{writer: writer}
	return func(entry history.Entry) error {
		when := entry.Time.Format(time.RFC3339)
		if entry.Spin != nil {
			return others.Encode(spinEntryJSON{when, history.KindSpin, newRoundJSON(entry.Spin.Round)})
		}
		if entry.Roll == nil {
			return others.Encode(noteJSON{when, history.KindNote, entry.Note, entry.Standing == history.Undone})
		}
		rolls.standing = entry.Standing
		return rolls.encode(entry.Roll, member{"time", when}, member{"kind", string(history.KindRoll)})
	}
}

var csvColumns = []string{"time", "kind", "notation", "expanded", "description", "detail", "total", "success", "margin", "verdict", "natural"}

// entriesAsCSV leaves any error in its header to the writer's Flush.
func entriesAsCSV(writer *spreadsheet.Writer, timeLayout string) func(history.Entry) error {
	_ = writer.WriteHeader(csvColumns...)
	return func(entry history.Entry) error { return writer.Write(csvRow(entry, timeLayout)...) }
}

func csvRow(entry history.Entry, timeLayout string) []spreadsheet.Cell {
	var kind, notation, expanded, description, detail, total, success, margin, verdict, natural spreadsheet.Cell
	if entry.Note != "" {
		kind, description = spreadsheet.Text(string(history.KindNote)), spreadsheet.Text(entry.Note)
	}
	if spin := entry.Spin; spin != nil {
		kind = spreadsheet.Text(string(history.KindSpin))
		description = spreadsheet.Text(reelview.RoundSummary(spin.Round))
		detail = spreadsheet.Text(reelview.GridLine(spin.Paid.First()))
		total = spreadsheet.Number(spin.Win.Float())
	}
	if roll := entry.Roll; roll != nil {
		kind = spreadsheet.Text(string(history.KindRoll))
		notation = spreadsheet.Text(roll.Notation)
		expanded = spreadsheet.Text(roll.Expanded)
		description = spreadsheet.Text(strings.Join(roll.Descriptions, "; "))
		detail = spreadsheet.Text(roll.Working.String())
		total = spreadsheet.Number(roll.Total)
		verdict = spreadsheet.Text(roll.Verdict)
		if face, exists := roll.Working.Natural(); exists {
			natural = spreadsheet.Number(face)
		}
		if roll.Check != nil {
			success = spreadsheet.Text(strconv.FormatBool(roll.Check.Success))
			margin = spreadsheet.Number(roll.Check.Margin)
		}
	}
	if entry.Standing != history.Stands {
		kind = spreadsheet.Text(string(entry.Standing)) // so that a sum of rolls can leave it out
	}
	when := spreadsheet.Text(entry.Time.Format(timeLayout))
	return []spreadsheet.Cell{when, kind, notation, expanded, description, detail, total, success, margin, verdict, natural}
}
