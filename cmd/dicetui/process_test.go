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
	"runtime"
	"strings"
	"syscall"
	"testing"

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
	u := newUser(t)
	output, err := u.shell(`for i in $(seq 20); do dicetui roll 3x d6 >/dev/null & done; wait`)
	require.NoError(t, err)
	assert.Empty(t, output)
	assert.Equal(t, 60, u.historyLength())
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	for _, line := range []string{"yes 1 | dicetui roll", "dicetui spin -n 1e9 --no-history"} {
		output, err := newUser(t).shell(line + " | head -n 1")
		require.NoError(t, err)
		assert.Equal(t, 1, strings.Count(output, "\n"), output)
	}
}

func TestAFullDiskStopsNoRoll(t *testing.T) {
	u := newUser(t)
	output, err := u.shell(`dicetui roll @answer = 42; dicetui roll 1; trap '' XFSZ; ulimit -f 0; dicetui roll @answer`)
	require.NoError(t, err, output)
	assert.Regexp(t, `warning: nothing is being saved: .*disk is full.*\n@answer: 42 = 42\n$`, output)
	assert.Equal(t, 1, u.historyLength())
}

func TestAReadOnlyFolderStopsNoRoll(t *testing.T) {
	u := newUser(t)
	_, err := u.shell(`dicetui roll @answer = 42 && chmod 444 dicetui/* && chmod 555 dicetui`)
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.Chmod(filepath.Join(u.home, "dicetui"), 0o700) })
	command := u.command("roll", "@answer")
	if os.Getuid() == 0 { // root may write anywhere, so run as nobody
		for _, folder := range []string{filepath.Dir(binary), u.home, filepath.Dir(u.home)} {
			require.NoError(t, os.Chmod(folder, 0o755))
		}
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	output, err := command.CombinedOutput()
	if errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.EINVAL) {
		t.Skip("cannot run as another user here")
	}
	require.NoError(t, err, string(output))
	assert.Regexp(t, `warning: nothing is being saved: .*read-only.*\n@answer: 42 = 42\n$`, string(output))
}

func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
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
