package session

import (
	"errors"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Roll is one roll as it came out.
type Roll history.RollRecord

func (r *Roll) draft() history.Draft { return (*history.RollRecord)(r).Draft() }

// Effect says what the roll did to a counter or a deck, if that adds anything.
func (r *Roll) Effect() string {
	if r.Deck != nil {
		return text.Grouped(r.Deck.Left) + " left"
	}
	return r.Counter.String()
}

// IsBookkeeping reports whether the roll only changes a counter, with no dice.
func (r *Roll) IsBookkeeping() bool {
	return r.Counter != nil && r.PassedOver && r.Verdict == "" && r.Check == nil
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
		return r.Notation + changesSuffix(r.Changes)
	}
	return r.Notation + " [" + strings.Join(inherited, ", ") + "]" + changesSuffix(r.Changes)
}

func changesSuffix(changes []string) string {
	if len(changes) == 0 {
		return ""
	}
	return " (" + strings.Join(changes, "; ") + ")"
}

// AppendOutput appends the roll as a plain line: 4d6dl1+2: [1d, 4, 6, 3]+2 = 15.
func (r *Roll) AppendOutput(b []byte) []byte {
	b = append(append(b, r.Title()...), ": "...)
	return r.AppendEnding(r.Working.AppendText(b))
}

// AppendEnding appends what follows the working in the plain line.
func (r *Roll) AppendEnding(b []byte) []byte {
	if !r.Working.EndsInTotal() {
		b = text.AppendNumber(append(b, " = "...), r.Total)
	}
	if r.Verdict != "" {
		b = append(append(b, ", "...), r.Verdict...)
	}
	if r.Check != nil {
		b = append(append(b, ", "...), r.Check.String()...)
	}
	if change := r.Effect(); change != "" {
		b = append(append(b, ", "...), change...)
	}
	return b
}

// Output returns what AppendOutput appends.
func (r *Roll) Output() string { return string(r.AppendOutput(make([]byte, 0, 128))) }

// Again returns the line that repeats the roll: as it was typed, or as it was
// meant if its names are gone.
func (r *Roll) Again(world resolve.World) string {
	if _, err := Read(r.Notation, world); errors.Is(err, resolve.ErrUnknown) && r.Expanded != "" {
		return r.Expanded
	}
	return r.Notation
}

// Roll makes every roll of the plan. Its error is always a *parser.Error.
func (p *Plan) Roll(roller *engine.Roller) ([]Roll, error) {
	rolls, _, err := p.appendRolls(nil, roller)
	return rolls, err
}

func (p *Plan) appendRolls(rolls []Roll, roller *engine.Roller) ([]Roll, []ledger.Entry, error) {
	roller.NextLine()
	recorder, isRecording := roller.Source.(*history.FaceRecorder)
	var posted posting
	var lasts resolve.Lasts[*float64]
	for i := range p.Steps {
		step := &p.Steps[i]
		posted.reset(p.Resets, i)
		if len(p.Steps) > 1 {
			roller.SetTotal(syntax.LastName, lasts.Start(step))
		}
		isPassedOver := step.IsPassedOver()
		for repeat := range step.Times {
			result, err := roller.RollInFull(posted.start(step, repeat == 0, roller))
			if err != nil {
				return nil, nil, p.Blame(step, err)
			}
			rolls = append(rolls, Roll{Notation: step.Notation, Expanded: step.Expanded, Descriptions: step.Descriptions, Result: result, PassedOver: isPassedOver})
			roll := &rolls[len(rolls)-1]
			roll.warn(step.Warnings)
			if err := posted.post(step, rolls, roller); err != nil {
				return nil, nil, p.Blame(step, err)
			}
			if isRecording {
				roll.Faces = recorder.Take()
			}
			if !isPassedOver {
				lasts.Latest = &roll.Total
			}
		}
	}
	posted.reset(p.Resets, len(p.Steps))
	if p.Change != nil {
		p.Change.mark(rolls)
	}
	return rolls, posted.entries, nil
}

func (r *Roll) warn(warnings []string) {
	for _, warning := range warnings {
		if !slices.Contains(r.Warnings, warning) {
			r.Warnings = append(r.Warnings, warning)
		}
	}
}
