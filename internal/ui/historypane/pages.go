package historypane

import (
	"context"
	"fmt"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/render/journal"
	"dicetui/internal/render/reelview"
	"dicetui/internal/render/statsview"
	"dicetui/internal/stats"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/rollpage"
)

// entryPage is all that a row stands for.
func entryPage(theme *render.Theme, past *history.History, entry history.Entry) pane.Page {
	return pane.Page{
		Title: entry.Time.Format("Monday 2 January 2006, " + time.TimeOnly),
		Load: func(ctx context.Context) pane.Document {
			document, err := readEntry(ctx, theme, past, entry)
			if err != nil {
				return errorDocument(theme, "cannot read this entry", err)
			}
			return document
		},
	}
}

// tonight is a span, not a date, since a game may last past midnight.
const tonight = 12 * time.Hour

// statsPage says how lucky the results were that a filter selects.
func statsPage(theme *render.Theme, past *history.History, filter history.Filter) pane.Page {
	title := "Stats · all time"
	if !filter.Since.IsZero() {
		title = fmt.Sprintf("Stats · the last %.0f hours (%s for all time)", tonight.Hours(), allStatsKey.Help().Key)
	}
	if filter.Search != "" {
		title += " · search: " + filter.Search
	}
	return pane.Page{Title: title, Keys: []key.Binding{statsKey, allStatsKey}, Load: func(ctx context.Context) pane.Document {
		report, err := stats.Of(ctx, past, filter)
		if err != nil {
			return errorDocument(theme, "cannot read the history", err)
		}
		return func(width int) []string { return statsview.Draw(theme, report, width) }
	}}
}

func errorDocument(theme *render.Theme, what string, err error) pane.Document {
	return func(width int) []string { return render.Wrap(theme.Warning, what+": "+text.Clean(err.Error()), width) }
}

func readEntry(ctx context.Context, theme *render.Theme, past *history.History, entry history.Entry) (pane.Document, error) {
	if note := entry.AsNote(); note != "" {
		return func(width int) []string { return render.Wrap(render.Pen{}, text.Clean(note), width) }, nil
	}
	if entry.Roll != nil {
		rolls, complete, err := past.OpenLine(ctx, entry)
		return rollpage.Rolls(theme, rolls, complete), err
	}
	whole, err := past.Whole(entry)
	return func(width int) []string {
		round := whole.Spin.Round
		title := []string{reelview.GameTitle(theme, round.Paid.Rules), ""}
		return render.Rewrap(append(title, reelview.RoundReport(theme, round, width)...), width)
	}, err
}

// copyEntry copies all that a row stands for, as text for a chat.
func copyEntry(ctx context.Context, past *history.History, entry history.Entry) tea.Cmd {
	return func() tea.Msg {
		if entry.Note != "" {
			return pane.Copy(entry.Note)
		}
		if entry.Spin != nil {
			return pane.Copy(reelview.ForChat(entry.Spin.Round))
		}
		rolls, _, err := past.OpenLine(ctx, entry) // a copy is cut much sooner
		if err != nil {
			return pane.Notice("Cannot read this entry: " + err.Error())
		}
		return pane.Copy(journal.ForChat(rolls))
	}
}
