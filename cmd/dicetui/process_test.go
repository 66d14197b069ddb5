//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"dicetui/internal/history"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func startPiped(t *testing.T, command *exec.Cmd) (io.WriteCloser, *bufio.Reader) {
	input, err := command.StdinPipe()
	require.NoError(t, err)
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	return input, bufio.NewReader(output)
}

func TestASlowPipeIsAnsweredLineByLine(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	input, output := startPiped(t, u.command("roll"))
	for i, ending := range []string{"\n", "\r", "\r\n"} {
		_, err := fmt.Fprint(input, i, ending)
		require.NoError(t, err)
		answer, err := output.ReadString('\n')
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprintf("%d: %[1]d = %[1]d\n", i), answer)
		assert.Equal(t, i+1, u.historyLength(), "it is stored before it is printed")
	}
}

func TestAKillLosesNothingThatWasPrinted(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	command := u.command("roll")
	input, output := startPiped(t, command)
	go func() { _, _ = io.WriteString(input, strings.Repeat("4d6dl1\n", 1_000_000)) }()
	start, err := output.Peek(4096)
	require.NoError(t, err)
	require.NotEmpty(t, start)
	require.NoError(t, command.Process.Kill())
	printed, err := io.ReadAll(output)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, u.historyLength(), bytes.Count(printed, []byte("\n")))
}

func TestTwentyProcessesShareANewStore(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	output, err := u.shell(`for i in $(seq 20); do dicetui roll 3x d6 >/dev/null & done; wait`)
	require.NoError(t, err)
	assert.Empty(t, output)
	assert.Equal(t, 60, u.historyLength())
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"yes 1 | dicetui roll", "dicetui spin -n 1e9 --no-history"} {
		output, err := newUser(t).shell(line + " | head -n 1")
		require.NoError(t, err)
		assert.Equal(t, 1, strings.Count(output, "\n"), output)
	}
}

func TestAFullDiskStopsNoRoll(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	output, err := u.shell(`dicetui roll @answer = 42; dicetui roll 1; trap '' XFSZ; ulimit -f 0; dicetui roll @answer`)
	require.NoError(t, err, output)
	assert.Regexp(t, `warning: nothing is being saved: .*disk is full.*\n@answer: 42 = 42\n$`, output)
	assert.Equal(t, 1, u.historyLength())
}

// unprivileged runs a line of sh as a user whom permissions bind, and returns all
// that it prints. Root may write anywhere, so it becomes nobody.
func unprivileged(t *testing.T, u user, line string) string {
	const nobody = 65534
	t.Cleanup(func() { _ = os.Chmod(filepath.Join(u.home, "dicetui"), 0o700) })
	command := exec.Command("sh", "-ec", line)
	command.Env = u.environment()
	command.Dir = u.home
	if os.Getuid() == 0 {
		for _, folder := range []string{filepath.Dir(binary), filepath.Dir(u.home)} {
			require.NoError(t, os.Chmod(folder, 0o755))
		}
		if _, err := u.shell(fmt.Sprintf("chown -R %d .", nobody)); err != nil {
			t.Skip("cannot give files to another user here")
		}
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	output, err := command.CombinedOutput()
	if errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.EINVAL) {
		t.Skip("cannot run as another user here")
	}
	require.NoError(t, err, string(output))
	return string(output)
}

func TestAReadOnlyFolderStopsNoRoll(t *testing.T) {
	t.Parallel()
	output := unprivileged(t, newUser(t), `dicetui roll @answer = 42; chmod 444 dicetui/*; chmod 555 dicetui; dicetui roll @answer`)
	assert.Regexp(t, `warning: nothing is being saved: .*read-only.*\n@answer: 42 = 42\n$`, output)
}

func TestAFileThatWasReadOnlyOnceIsWrittenAgain(t *testing.T) {
	t.Parallel()
	output := unprivileged(t, newUser(t), `dicetui roll 1
		chmod 400 dicetui/history.db; dicetui roll 2
		chmod 600 dicetui/history.db; dicetui roll 3
		dicetui history | cut -c 22-`)
	assert.Regexp(t, `^1: 1 = 1\n.*read-only.*\n2: 2 = 2\n3: 3 = 3\n3: 3 = 3\n1: 1 = 1\n$`, output)
}

func TestARunningProcessCatchesUpOnceTheFileIsWritable(t *testing.T) {
	t.Parallel()
	output := unprivileged(t, newUser(t), `dicetui roll 1; chmod 400 dicetui/history.db; mkfifo shown
		{ echo 2; read -r line < shown; chmod 600 dicetui/history.db; echo 3; } |
			dicetui roll | { read -r line; echo > shown; cat > /dev/null; }
		dicetui history | cut -c 22-`)
	assert.Regexp(t, `read-only.*\n3: 3 = 3\n2: 2 = 2\n1: 1 = 1\n$`, output)
}

func TestAReadOnlyCopyShowsWhatIsInItsLog(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	busy := history.NewStore(filepath.Join(u.home, "dicetui", "history.db"))
	release := busy.Hold()
	require.NoError(t, busy.Write(history.Changes{}))
	_, err := u.shell("dicetui roll 42 && mkdir copy && cp dicetui/history.db dicetui/history.db-wal copy")
	release()
	require.NoError(t, err)
	output := unprivileged(t, u, `rm -r dicetui; mv copy dicetui; test -s dicetui/history.db-wal
		chmod 444 dicetui/*; chmod 555 dicetui; dicetui history`)
	assert.Contains(t, output, "42: 42 = 42")
}

func TestACommandThatWaitsForInputLetsGoOfTheHistory(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	command := u.command("roll")
	input, printed := startPiped(t, command)
	for i, then := range []string{"cp dicetui/history.db backup", "cp backup dicetui/history.db", "rm -f dicetui/history.db-wal"} {
		_, err := fmt.Fprintln(input, i+1)
		require.NoError(t, err)
		_, err = printed.ReadString('\n')
		require.NoError(t, err)
		_, err = u.shell(then)
		require.NoError(t, err)
	}
	require.NoError(t, command.Process.Kill())
	require.EqualError(t, command.Wait(), "signal: killed")
	listed, err := u.shell("dicetui history | cut -c 22-")
	require.NoError(t, err)
	assert.Equal(t, "3: 3 = 3\n1: 1 = 1\n", listed)
}

func TestInputThatEndsWithAFullReadLetsGoOfTheHistory(t *testing.T) {
	t.Parallel()
	const lines = 1024 // of 4 bytes, which is just what one read takes
	u := newUser(t)
	input, printed := startPiped(t, u.command("roll"))
	_, err := io.WriteString(input, strings.Repeat("2d6\n", lines))
	require.NoError(t, err)
	for range lines {
		_, err = printed.ReadString('\n')
		require.NoError(t, err)
	}
	assert.Eventually(t, func() bool {
		_, err := u.shell("test ! -e dicetui/history.db-wal")
		return err == nil
	}, time.Minute, 10*time.Millisecond)
}

func TestAGridOfEstimatesShowsProgressAndStopsWithWhatItHas(t *testing.T) {
	t.Parallel()
	command := newUser(t).command("odds", "--for", "@n=950..999", "--for", "@m=1..50", "(@n)d6dl1+@m")
	var output strings.Builder
	command.Stdout = &output
	progress, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	told := bufio.NewReader(progress)
	for line := ""; !regexp.MustCompile(`^[1-9]\d* of 2,500 done\n$`).MatchString(line); {
		line, err = told.ReadString('\n')
		require.NoError(t, err)
	}
	require.NoError(t, command.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(told)
	require.NoError(t, err)
	require.EqualError(t, command.Wait(), "exit status 1")
	assert.Regexp(t, `warning: stopped after \d+ of 2,500 values\n$`, string(rest))
	assert.Contains(t, output.String(), "950")
	assert.NotContains(t, output.String(), "999")
}

func TestAReadOnlyFileOfFormat1Opens(t *testing.T) {
	t.Parallel()
	fixture, err := os.ReadFile("../../internal/history/testdata/format-1.db")
	require.NoError(t, err)
	u := newUser(t)
	require.NoError(t, os.Mkdir(filepath.Join(u.home, "dicetui"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(u.home, "dicetui", "history.db"), fixture, 0o400))
	output := unprivileged(t, u, `chmod 555 dicetui; dicetui history success; dicetui saved; dicetui stats --json épée`)
	assert.Regexp(t, `success by 2.*\n@Épée = 1d8\+3 # slash\n.*"die":"d8","count":1,`, output)
}

func TestTheLargestRollFitsInAGigabyte(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("it takes seconds, and only Linux counts memory in kilobytes")
	}
	u := newUser(t)
	line := strings.Repeat("+999d9007199254740991!>0", 4)[1:]
	for _, args := range [][]string{{"roll", "--json", line}, {"history"}, {"history", "--json"}, {"history", "--excel"}} {
		command := u.command(args...)
		require.NoError(t, command.Run())
		assert.Less(t, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss, int64(1e6), args)
	}
	stored, err := os.Stat(filepath.Join(u.home, "dicetui", "history.db"))
	require.NoError(t, err)
	assert.Less(t, stored.Size(), int64(40e6))
}

func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces ulimit -d")
	}
	for line, want := range map[string]string{
		`head -c 600000000 /dev/zero | dicetui roll`:                               "limited to 10,000 characters",
		`dicetui roll '` + strings.Repeat("(", 9000) + `'`:                         "limited to 100 deep",
		`dicetui roll '` + strings.Repeat("999x 999d6;", 90) + `1'`:                "limited to 5 million dice",
		`dicetui roll '999x 999d6!>0'`:                                             "limited to 5 million dice",
		`dicetui roll '` + strings.Repeat("999d6!>0+", 900) + `1'`:                 "limited to 5 million dice",
		`dicetui rtp --game /dev/zero`:                                             "limited to 1 MB",
		`dicetui ways < /dev/zero`:                                                 "limited to 1 MB",
		`dicetui odds --json 'd1000000*d1000000' | cut -c 1-80`:                    `"exact":false`,
		`yes '4d6dl1' | head -n 500000 | dicetui roll --no-history --json | wc -l`: "500000",
	} {
		output, _ := newUser(t).shell("ulimit -d 500000; GOMAXPROCS=2; export GOMAXPROCS; " + line)
		assert.Contains(t, output, want, line[:min(len(line), 60)])
	}
}
