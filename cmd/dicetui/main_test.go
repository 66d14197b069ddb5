package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// binary is the real program, built once for all of the tests.
var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "dicetui-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	binary = filepath.Join(folder, "dicetui")
	build := exec.Command("go", "build", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	m.Run()
}

// user is someone with a data folder of their own.
type user struct {
	t    *testing.T
	home string
}

func newUser(t *testing.T) user { return user{t, t.TempDir()} }

// environment is all that the program gets, so that the developer's own settings,
// such as DICETUI_LIBRARY, cannot reach it.
func (u user) environment() []string {
	return []string{
		"HOME=" + u.home, "XDG_DATA_HOME=" + u.home, "TERM=xterm-256color", "LANG=C.UTF-8",
		"XDG_CONFIG_HOME=" + filepath.Join(u.home, ".config"),
		"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"),
	}
}

func (u user) command(args ...string) *exec.Cmd {
	command := exec.Command(binary, args...)
	command.Env, command.Dir = u.environment(), u.home
	return command
}

// shell runs a line of sh, and returns all that it prints.
func (u user) shell(line string) (output string, err error) {
	command := exec.Command("sh", "-c", line)
	command.Env, command.Dir = u.environment(), u.home
	printed, err := command.CombinedOutput()
	return string(printed), err
}

func (u user) historyLength() int {
	output, err := u.command("history", "--limit", "0").Output()
	require.NoError(u.t, err)
	return strings.Count(string(output), "\n")
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, user{home: env.WorkDir}.environment()...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is a script command: exits STATUS ARGUMENT... runs dicetui and checks
// its exit status.
func exits(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failed, exited := errors.AsType[*exec.ExitError](script.Exec(binary, args[1:]...)); exited {
		status = failed.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("the exit status is %d", status)
	}
}
