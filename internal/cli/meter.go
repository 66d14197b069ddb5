package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/render"
)

// untilInterrupted returns the context of long work that ctrl+c stops with what it has.
func untilInterrupted() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

// meter shows how long work is going: on one line of a terminal, or else on a new line
// now and then.
type meter struct {
	output
	shown   time.Time
	isDrawn bool
}

func (m *meter) show(line string) {
	switch since := time.Since(m.shown); {
	case m.isTerminal && since >= 100*time.Millisecond:
		m.redraw(line + " · ctrl+c stops")
	case !m.isTerminal && since >= 2*time.Second:
		m.tell(line)
	default:
		return
	}
	m.shown = time.Now()
}

func (m *meter) clear() {
	if m.isDrawn {
		m.redraw("")
	}
}

func (m *meter) redraw(line string) {
	m.isDrawn = line != ""
	_, _ = fmt.Fprint(m.writer, "\r"+m.Finish(render.Cut(line, m.width-1))+ansi.EraseLineRight)
}
