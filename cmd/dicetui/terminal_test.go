//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/syntax"
	"dicetui/internal/ui"
)

// terminal is an emulated terminal of 80×24 on a pty. It answers no query.
type terminal struct {
	t          *testing.T
	pty, tty   *os.File
	modes      *term.State // before anything ran
	mutex      sync.Mutex
	emulator   *vt.Emulator
	transcript strings.Builder
}

func newTerminal(t *testing.T) *terminal {
	tm := &terminal{t: t, emulator: vt.NewEmulator(80, 24)}
	var err error
	tm.pty, tm.tty, err = pty.Open()
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = tm.tty.Close(), tm.pty.Close() })
	require.NoError(t, pty.Setsize(tm.pty, &pty.Winsize{Cols: 80, Rows: 24}))
	tm.modes, err = term.GetState(tm.pty.Fd())
	require.NoError(t, err)
	go func() { _, _ = io.Copy(io.Discard, tm.emulator) }() // or it would block on its replies
	go func() { _, _ = io.Copy(tm, tm.pty) }()
	return tm
}

func (tm *terminal) Write(p []byte) (int, error) {
	tm.mutex.Lock()
	defer tm.mutex.Unlock()
	tm.transcript.Write(p)
	return tm.emulator.Write(p)
}

func (tm *terminal) read() (screen, transcript string) {
	tm.mutex.Lock()
	defer tm.mutex.Unlock()
	return tm.emulator.String(), tm.transcript.String()
}

func (tm *terminal) start(command *exec.Cmd) *exec.Cmd {
	command.Stdin, command.Stdout, command.Stderr = tm.tty, tm.tty, tm.tty
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(tm.t, command.Start())
	tm.t.Cleanup(func() { _ = command.Process.Kill() })
	return command
}

func (tm *terminal) press(keys string) *terminal {
	_, err := tm.pty.WriteString(keys)
	require.NoError(tm.t, err)
	return tm
}

func (tm *terminal) await(check func(c *assert.CollectT, screen, transcript string)) *terminal {
	tm.t.Helper()
	require.EventuallyWithT(tm.t, func(c *assert.CollectT) {
		screen, transcript := tm.read()
		check(c, screen, transcript)
	}, 30*time.Second, 10*time.Millisecond)
	return tm
}

func (tm *terminal) shows(pattern string) *terminal {
	tm.t.Helper()
	return tm.await(func(c *assert.CollectT, screen, _ string) { assert.Regexp(c, pattern, screen) })
}

func (tm *terminal) isRestored() {
	tm.t.Helper()
	tm.await(func(c *assert.CollectT, _, transcript string) {
		_, afterScreen, _ := strings.Cut(transcript, ansi.ResetModeAltScreenSaveCursor)
		assert.Contains(c, afterScreen, ansi.ShowCursor)
		assert.Greater(c, strings.LastIndex(transcript, ansi.ResetModeMouseButtonEvent), strings.LastIndex(transcript, ansi.SetModeMouseButtonEvent))
	})
	modes, err := term.GetState(tm.pty.Fd())
	require.NoError(tm.t, err)
	assert.Equal(tm.t, tm.modes, modes)
}

const ctrlC, ctrlS, ctrlZ = "\x03", "\x13", "\x1a"

func TestRollSpinBrowseAndComeBack(t *testing.T) {
	t.Parallel()
	u, tm := newUser(t), newTerminal(t)
	program := tm.start(u.command("--seed", "3"))
	tm.shows(`(?s)Dice.*Reels.*History`)
	tm.press("1d20+6 # longsword\r").shows(`longsword +\[3\]\+6 +9`).shows(`this or better: 90.0%`)
	tm.press(ctrlS).shows(`1 spin · bet 25 · won 400`)
	tm.press("\t\tj\r").shows(`total 9`)
	tm.press("qq")
	require.NoError(t, program.Wait())
	tm.isRestored()

	tm = newTerminal(t)
	tm.start(u.command())
	tm.shows(`(?s)spin +fish, 5 reels, 4 ways +400.*longsword`)
	require.NoError(t, u.command("roll", "7 # elsewhere").Run())
	tm.shows(`elsewhere`)
}

func TestEveryWayOfEndingRestoresTheTerminalAndKeepsTheRolls(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]os.Signal{"ctrl+c": nil, "SIGTERM": syscall.SIGTERM, "SIGHUP": syscall.SIGHUP, "SIGINT": os.Interrupt} {
		t.Run(name, func(t *testing.T) {
			u, tm := newUser(t), newTerminal(t)
			program := tm.start(u.command())
			tm.shows("Dice")
			if signal == nil {
				tm.press("999x d6\r" + ctrlC)
			} else {
				tm.press("999x d6\r").shows("999 rolls")
				require.NoError(t, program.Process.Signal(signal))
			}
			require.NoError(t, program.Wait())
			tm.isRestored()
			assert.Equal(t, 999, u.historyLength())
		})
	}
}

func TestCtrlZSuspendsToTheShell(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"ctrl+z", "SIGTSTP"} {
		tm := newTerminal(t)
		program := newUser(t).command()
		pidFile := filepath.Join(t.TempDir(), "pid")
		shell := exec.Command("bash", "-mc", `sh -c 'echo $$ >"$0"; exec "$1"' "$0" "$1"; echo at the shell; read; fg`, pidFile, program.Path)
		shell.Env = program.Env
		tm.start(shell)
		tm.shows("Dice").press("40+")
		tm.shows(`> 40\+`)
		if way == "ctrl+z" {
			tm.press(ctrlZ)
		} else {
			require.NoError(t, exec.Command("sh", "-c", `kill -TSTP $(cat "$0")`, pidFile).Run())
		}
		tm.shows("at the shell").isRestored()
		tm.press("\n").shows("History").press("2\r").shows(`40\+2 +42`)
		tm.await(func(c *assert.CollectT, _, transcript string) {
			assert.Equal(c, 2, strings.Count(transcript, ansi.SetModeMouseButtonEvent))
		})
		tm.press(ctrlC)
		assert.NoError(t, shell.Wait())
	}
}

func TestCtrlZWithoutAShellSaysSo(t *testing.T) {
	t.Parallel()
	tm := newTerminal(t)
	tm.start(newUser(t).command())
	tm.shows("Dice").press(ctrlZ).shows("no shell to go back to")
}

func TestALongPasteKeepsItsPlaceAmongKeys(t *testing.T) {
	t.Parallel()
	u, tm := newUser(t), newTerminal(t)
	program := tm.start(u.command())
	tm.shows("Dice").press("1 # first\r" + ansi.BracketedPasteStart + strings.Repeat("d6 # é\r", 2000) + ansi.BracketedPasteEnd + "40+2\r")
	tm.shows(`(?s)History.*40\+2 +42.*d6 # é`).press(ctrlC)
	require.NoError(t, program.Wait())
	assert.Equal(t, 2002, u.historyLength())
}

func TestNoBurstOfSequencesIsTypedAtThePrompt(t *testing.T) {
	t.Parallel()
	tm := newTerminal(t)
	tm.start(newUser(t).command())
	tm.shows("Dice")
	for i, sequence := range []string{"\x1b[<65;20;10M", "\x1b[<65;2;3M", "\x1b[Ma##", "\x1b[C", "\x1bOC", "€\x7f"} {
		line := "40+" + strconv.Itoa(i)
		tm.press(strings.Repeat(sequence, 200) + line + "\r").shows(`History.*\n│ \S+ +` + regexp.QuoteMeta(line) + ` +4`)
	}
}

// host runs the screen inside the test, where the race detector can see it.
func (tm *terminal) host(dice engine.Source) (ended chan error) {
	player := session.New(history.New(filepath.Join(tm.t.TempDir(), "history.db")), 1)
	tm.t.Cleanup(func() { player.History.Close() })
	player.Game, player.Dice = gamefile.BuiltIn(), dice
	options, ended := ui.Options{Session: player, Theme: render.NewTheme(render.Colour, true), Animate: true}, make(chan error, 1)
	go func() { ended <- ui.Run(options, tm.tty, tm.tty) }()
	tm.shows("Dice")
	return ended
}

func TestABurstOfKeys(t *testing.T) {
	t.Parallel()
	tm := newTerminal(t)
	ended := tm.host(engine.Random{Rand: random.Seed(1).Dice()})
	tm.press(strings.Repeat("@a = 4d6!kh3\r@a vs 9\r"+ctrlS+ctrlS+"\tlwp\t/@a\rjr\r\t", 5)).press("40+2\r")
	tm.shows(`(?s)5 spins.*40\+2 +42`).press(ctrlC)
	assert.NoError(t, <-ended)
}

type brokenDice struct{}

func (brokenDice) Draw(syntax.Shape) (float64, error) { panic("this panic is part of a test") }

func TestAPanicRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("after a panic, Bubble Tea closes its input while it is being read, which make race would report")
	}
	tm := newTerminal(t)
	ended := tm.host(brokenDice{})
	tm.press("d6\r")
	require.ErrorContains(t, <-ended, "panic")
	tm.isRestored()
}

func TestCommandsNeverQueryTheTerminal(t *testing.T) {
	t.Parallel()
	tm := newTerminal(t).press("40+2\n") // typed ahead
	tm.start(newUser(t).command("roll"))
	_, transcript := tm.shows(`40\+2: 40\+2 = 42`).read()
	assert.Contains(t, transcript, "\x1b[1m42", "TERM is restored, so the total is bold")
	assert.NotContains(t, transcript, "\x1b]11;?")
	assert.NotContains(t, transcript, ansi.RequestCursorPositionReport)
}

func TestOneCtrlDEndsTheInput(t *testing.T) {
	t.Parallel()
	tm := newTerminal(t)
	program := tm.start(newUser(t).command("roll"))
	tm.shows("ctrl.d ends").press("\x04")
	assert.NoError(t, program.Wait())
}

func TestNoColourKeepsTheCursorAndTheMarks(t *testing.T) {
	t.Parallel()
	command, tm := newUser(t).command("--seed", "3", "--no-animation"), newTerminal(t)
	command.Env = append(command.Env, "NO_COLOR=1", "CI=true")
	tm.start(command)
	_, transcript := tm.shows("Dice").press("2d20kh\r" + ctrlS).shows(`\*WILD\*`).shows(`\[3d, `).read()
	assert.Contains(t, transcript, "\x1b[7m ")
	assert.NotRegexp(t, `\x1b\[(\d+;)*[349]\d[;m]`, transcript)
}

func TestADumbTerminalGetsAMessage(t *testing.T) {
	t.Parallel()
	command, tm := newUser(t).command(), newTerminal(t)
	command.Env = append(command.Env, "TERM=dumb")
	require.Error(t, tm.start(command).Wait())
	_, transcript := tm.shows("the screen needs a terminal").read()
	assert.NotContains(t, transcript, "\x1b")
}

func TestASimulationShowsProgressAndStopsCleanly(t *testing.T) {
	t.Parallel()
	tm := newTerminal(t)
	program := tm.start(newUser(t).command("rtp", "--simulate", "1e13"))
	tm.shows(`spins · ctrl\+c stops`).press(ctrlC).shows(`95% confidence interval`)
	assert.NoError(t, program.Wait())
}

func TestTuningShowsProgressAndStopsWithTheNearest(t *testing.T) {
	t.Parallel()
	tm := newTerminal(t)
	program := tm.start(newUser(t).command("tune", "--rtp", "5000"))
	tm.shows(`edit \d+: return .* ctrl\+c stops`).press(ctrlC).shows(`the nearest that was found`).shows(`stopped before it could bring the return to 5000%`)
	assert.EqualError(t, program.Wait(), "exit status 1")
}
