package history

import (
	"encoding/json"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/ledger"
	"dicetui/internal/text"
)

// Roll is a result with the notation that asked for it. Its working is stored packed, and
// the rest as JSON. What people see of a field is its part in Outcome.
type Roll struct {
	Notation     string   `json:"notation"`
	Expanded     string   `json:"expanded,omitempty"` // what its names meant
	Descriptions []string `json:"descriptions,omitempty"`
	Changes      []string `json:"changes,omitempty"` // each reroll and amend that led to it
	engine.Result
	Counter    *CounterChange `json:"counter,omitempty"`
	Deck       *DeckChange    `json:"deck,omitempty"`
	PassedOver bool           `json:"passed_over,omitempty"` // by @last
	Cut        bool           `json:"cut,omitempty"`         // this is the short form of a long roll

	Faces      []byte `json:"-"` // from a FaceRecorder, until the roll is stored
	DropsAlike bool   `json:"-"` // it was stored with one flag for all the ways to be dropped
}

// CounterChange is what a roll did to a counter.
type CounterChange struct {
	Name   string         `json:"name"`
	Was    *float64       `json:"was,omitempty"` // nil if it had no number
	Now    float64        `json:"now"`
	Set    bool           `json:"set,omitempty"` // and not added to or taken from
	Bounds *ledger.Bounds `json:"bounds,omitempty"`
	Beyond float64        `json:"beyond,omitempty"` // how far past one of those it would have gone
}

// Brief returns the change as "hp 30 → 23", or "hp 23" if it had no number.
func (c *CounterChange) Brief() string {
	if c.Was == nil {
		return c.Name + " " + text.Number(c.Now)
	}
	return c.Name + " " + text.Number(*c.Was) + " → " + text.Number(c.Now)
}

// String is Brief with any bound that stopped it, or "" if it only gives a name to a total.
func (c *CounterChange) String() string {
	if c == nil || c.Was == nil && c.Beyond == 0 {
		return ""
	}
	change := c.Brief()
	switch {
	case c.Beyond > 0:
		return change + " (stops at its maximum, " + text.Number(c.Beyond) + " over)"
	case c.Beyond < 0:
		return change + " (stops at its minimum, " + text.Number(-c.Beyond) + " under)"
	}
	return change
}

// told is empty for a counter that was set, whose total says it all.
func (c *CounterChange) told() string {
	if c.Set {
		return ""
	}
	return text.InWords(c.Name) + " is now " + text.Number(c.Now)
}

// DeckChange is a deck as a hand left it.
type DeckChange struct {
	Name string `json:"name"`
	Left int64  `json:"left"`
	Size int64  `json:"size"`
}

// Draft returns the roll ready to store. A long one is stored twice: cut short
// for lists, and whole.
func (r *Roll) Draft() Draft {
	brief := r.shortened()
	draft := Draft{Row: Row{Kind: KindRoll, Format: recordFormat, Record: brief.encode()}, Search: r.search(), Faces: r.Faces, PassedOver: r.PassedOver}
	if brief.Cut {
		draft.Whole = r.encode()
	}
	return draft
}

func (r *Roll) search() string {
	search := r.Notation + "\n" + r.Expanded + "\n" + r.Verdict
	for _, description := range slices.Concat(r.Descriptions, r.Changes) {
		if !strings.Contains(search, description) {
			search += "\n" + description
		}
	}
	switch {
	case r.Check == nil:
		return search
	case r.Check.Success:
		return search + "\nsuccess"
	}
	return search + "\nfailure"
}

// shortened returns the roll with no more than a list can show.
func (r *Roll) shortened() Roll {
	const listed = 1000 // characters of a verdict, and about as many of the working
	const perDie = 5
	brief := *r
	brief.Verdict = text.Shorten(r.Verdict, listed)
	if brief.Cut = brief.Verdict != r.Verdict; brief.Cut {
		brief.Columns = nil
	}
	room := listed
	for i, piece := range r.Working {
		room -= len(piece.Text) + 1
		for place, die := range piece.Dice {
			room -= perDie
			if die.Past != nil {
				room -= len(die.Chain) + len(die.Replaced) + len(die.Label)
			}
			if room < 0 {
				piece.Dice = piece.Dice[:place+1]
				break
			}
		}
		if room < 0 {
			brief.Working = slices.Concat(r.Working[:i], engine.Working{piece, {Kind: engine.Cut, Text: "…"}})
			brief.Cut = true
			break
		}
	}
	return brief
}

func (r *Roll) encode() Record {
	data, err := json.Marshal(r)
	if err != nil {
		panic(err) // the engine makes no number that JSON lacks
	}
	return Record{JSON: string(data), Dice: packWorking(r.Working)}
}

// decodeRoll reads the record of a roll.
func decodeRoll(entry *Row) (roll Roll, err error) {
	if entry.Format == 1 {
		return decodeFormat1(entry.Record.JSON, shapeCache{})
	}
	if err := json.Unmarshal([]byte(entry.Record.JSON), &roll); err != nil {
		return roll, err
	}
	working, err := unpackWorking(entry.Record.Dice)
	roll.Working = working.Concluded(roll.Total)
	if entry.Format == 2 { // it does not say
		isLabel := strings.HasPrefix(roll.Notation, `"`) && roll.Total == 0
		roll.PassedOver = isLabel || roll.Counter != nil && roll.Working.DiceCount() == 0
	}
	return roll, err
}

// IsBookkeeping reports whether the roll only changes a counter, with no dice.
func (r *Roll) IsBookkeeping() bool {
	return r.Counter != nil && r.PassedOver && r.Verdict == "" && r.Check == nil
}

// Note returns the text of a roll that is a quoted label alone, or else "".
func (r *Roll) Note() string {
	if !strings.HasPrefix(r.Notation, `"`) || r.Total != 0 || len(r.Descriptions) > 0 || r.Working.DiceCount() > 0 {
		return ""
	}
	return r.Verdict
}

// Title returns the notation, with the descriptions that its saved rolls bring,
// and any changes.
func (r *Roll) Title() string {
	var inherited []string
	for _, description := range r.Descriptions {
		if r.Expanded != "" && !strings.Contains(r.Notation, description) {
			inherited = append(inherited, description)
		}
	}
	if inherited == nil {
		return r.Notation + ChangesSuffix(r.Changes)
	}
	return r.Notation + " [" + strings.Join(inherited, ", ") + "]" + ChangesSuffix(r.Changes)
}

// ChangesSuffix is what follows the notation of a roll that was rerolled or amended.
func ChangesSuffix(changes []string) string {
	if len(changes) == 0 {
		return ""
	}
	return " (" + strings.Join(changes, "; ") + ")"
}

// Warn adds those of some warnings that are new.
func (r *Roll) Warn(warnings []string) {
	for _, warning := range warnings {
		if !slices.Contains(r.Warnings, warning) {
			r.Warnings = append(r.Warnings, warning)
		}
	}
}
