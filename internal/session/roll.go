package session

import (
	"errors"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
)

// Again returns the line that repeats a roll: as it was typed, or as it was
// meant if its names are gone.
func Again(r *history.Roll, world resolve.World) string {
	if _, err := Read(r.Notation, world); errors.Is(err, resolve.ErrUnknown) && r.Expanded != "" {
		return r.Expanded
	}
	return r.Notation
}

// Roll makes every roll of the plan. Its error is always a *parser.Error.
func (p *Plan) Roll(roller *engine.Roller) ([]history.Roll, error) {
	rolls, _, err := p.appendRolls(nil, roller)
	return rolls, err
}

func (p *Plan) appendRolls(rolls []history.Roll, roller *engine.Roller) ([]history.Roll, []ledger.Posting, error) {
	roller.NextLine()
	recorder, isRecording := roller.Source.(*history.FaceRecorder)
	var posted lineEffects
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
			rolls = append(rolls, history.Roll{Notation: step.Notation, Expanded: step.Expanded, Descriptions: step.Descriptions, Result: result, PassedOver: isPassedOver})
			roll := &rolls[len(rolls)-1]
			roll.Warn(step.Warnings)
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
	return rolls, posted.postings, nil
}
