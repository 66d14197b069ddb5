package session

import (
	"errors"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// Roll is one roll as it came out.
type Roll history.RollRecord

func (r *Roll) draft() history.Draft { return (*history.RollRecord)(r).Draft() }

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
	if change := r.Counter.String(); change != "" {
		b = append(append(b, ", "...), change...)
	}
	return b
}

// Output returns what AppendOutput appends.
func (r *Roll) Output() string { return string(r.AppendOutput(make([]byte, 0, 128))) }

// Again returns the line that repeats the roll: as it was typed, or as it was
// meant if its names are gone.
func (r *Roll) Again(names resolve.Lookup) string {
	if _, err := Read(r.Notation, names); errors.Is(err, resolve.ErrUnknown) && r.Expanded != "" {
		return r.Expanded
	}
	return r.Notation
}

// Roll makes every roll of the plan. Its error is always a *parser.Error.
func (p *Plan) Roll(roller *engine.Roller) ([]Roll, error) { return p.appendRolls(nil, roller) }

func (p *Plan) appendRolls(rolls []Roll, roller *engine.Roller) ([]Roll, error) {
	roller.NextLine()
	recorder, isRecording := roller.Source.(*history.FaceRecorder)
	var counted counters
	for i := range p.Steps {
		step := &p.Steps[i]
		counted.meet(step)
		for range step.Times {
			result, err := roller.RollInFull(step.With(counted))
			if err != nil {
				return nil, p.Blame(step, err)
			}
			rolls = append(rolls, Roll{Notation: step.Notation, Expanded: step.Expanded, Descriptions: step.Descriptions, Result: result})
			rolls[len(rolls)-1].warn(step.Warnings)
			if err := counted.count(step, &rolls[len(rolls)-1]); err != nil {
				return nil, p.Blame(step, err)
			}
			if isRecording {
				rolls[len(rolls)-1].Faces = recorder.Take()
			}
			roller.Last = &rolls[len(rolls)-1].Total
		}
	}
	if p.Change != nil {
		p.Change.mark(rolls)
	}
	return rolls, nil
}

func (r *Roll) warn(warnings []string) {
	for _, warning := range warnings {
		if !slices.Contains(r.Warnings, warning) {
			r.Warnings = append(r.Warnings, warning)
		}
	}
}
