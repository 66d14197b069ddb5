package journal

import (
	"io"
	"strings"
	"time"

	"dicetui/internal/history"
	"dicetui/internal/render/reelview"
	"dicetui/internal/text"
)

// Markdown returns a function that writes entries, which must come oldest first: a
// heading for each day, notes as paragraphs, and results as a list.
func Markdown(writer io.Writer) func(history.Entry) error {
	var day string
	var inList bool
	return func(entry history.Entry) error {
		var lines string
		if today := entry.Time.Format("Monday " + time.DateOnly); today != day {
			if day != "" {
				lines = "\n"
			}
			lines += "## " + today + "\n"
			day, inList = today, false
		}
		note := entry.AsNote()
		if note != "" || !inList {
			lines += "\n"
		}
		if inList = note == ""; inList {
			lines += "- " + entry.Time.Format("15:04 ") + item(entry)
		} else {
			lines += paragraph(note)
		}
		_, err := io.WriteString(writer, lines+"\n")
		return err
	}
}

func item(entry history.Entry) string {
	var what, how string
	if spin := entry.Spin; spin != nil {
		what, how = spin.Paid.Rules.Name+" spin", "no win"
		if spin.Win > 0 || spin.FreeSpins > 0 {
			how = "won " + spin.Win.String() + " (" + reelview.RoundSummary(spin.Round) + ")"
		}
	} else {
		what, how = subject(entry.Roll), outcome(entry.Roll)
	}
	told := "**" + escape(what) + "**: " + escape(how)
	if entry.Standing == history.Replaced {
		return "~~" + told + "~~ (replaced)"
	}
	return told
}

const (
	// marks may mean something anywhere in a line: to CommonMark, to GitHub, or to an editor of notes.
	marks = "[\\\\`*_\\[\\]<>&|~#$^]|%%|=="
	// An address has its parentheses in pairs, and leaves the punctuation after it.
	address = `\bhttps?://(?:[^\s<>()]*\([^\s<>()]*\))*(?:[^\s<>()]*[\pL\d/=_-])?`
	// Editors link this as it stands.
	bareAddress = `\bwww\.[\pL\d./_?=&%-]*[\pL\d/]`
	// After "!" a link to a note would embed it, and before "(" it would lead elsewhere.
	noteLink = `(!?)(\[\[[\pL\pM\d #^|/.,'’()_&?!:+-]+\]\])(\(?)`
)

var markup = text.Pattern(`(?i)(` + address + `)|` + noteLink + `|(` + bareAddress + `)|` + marks)

// escape leaves text as text, and links as links.
func escape(plain string) string {
	escaped := func(marks string) (all string) {
		for _, mark := range marks {
			all += `\` + string(mark)
		}
		return all
	}
	return markup().ReplaceAllStringFunc(strings.TrimSpace(text.Clean(plain)), func(found string) string {
		switch match := markup().FindStringSubmatch(found); {
		case match[1] != "":
			return "<" + found + ">" // in these, nothing is markup
		case match[5] != "":
			return found
		case match[3] != "":
			return escaped(match[2]) + match[3] + escaped(match[4])
		}
		return escaped(found)
	})
}

// blockStart matches what would make a list or a rule of a paragraph.
var blockStart = text.Pattern(`^(\d+)([.)])|^([-+])`)

func paragraph(note string) string { return blockStart().ReplaceAllString(escape(note), `$1\$2$3`) }
