// Peer times dicetui beside npm's RPG Dice Roller, each as a process of its own.
//
// Usage, from this folder: go run . DICETUI
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"
)

// job is something to roll: notation as an argument, or else lines of input.
type job struct {
	name     string
	notation string
	lines    int
	cold     bool // start-up and the history count
	runs     int
}

var jobs = []job{
	{name: "200,000 mixed lines", lines: 200_000, runs: 5},
	{name: "one roll, cold, with history", notation: "1d20+5", cold: true, runs: 15},
	{name: "999d6u", notation: "999d6u", runs: 3},
	{name: "999d6!>0", notation: "999d6!>0", runs: 5},
}

// mixedLines returns lines that all differ, so that no cache could help.
func mixedLines(count int) []byte {
	kinds := []string{"1d20+%d\n", "4d6dl1+%d\n", "10d10>=8!+%d\n", "{4d6, 2d10, d4}k2+%d\n"}
	var lines []byte
	for i := range count {
		lines = fmt.Appendf(lines, kinds[i%len(kinds)], i+1)
	}
	return lines
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: peer DICETUI")
	}
	if err := compare(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func compare(dicetui string) error {
	folder, err := os.MkdirTemp("", "dicetui-peer")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(table, "median of runs\tpeer CPU\tour CPU\tratio\tpeer wall\tour wall\tratio\t")
	for _, job := range jobs {
		peer, err := job.measure(folder, "node", "roll.mjs")
		if err != nil {
			return err
		}
		ours, err := job.measure(folder, dicetui, "roll", fmt.Sprintf("--no-history=%t", !job.cold))
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t\n", job.name, versus(peer.cpu, ours.cpu), versus(peer.wall, ours.wall))
	}
	return table.Flush()
}

func versus(peer, ours time.Duration) string {
	return fmt.Sprintf("%.0f ms\t%.1f ms\t%.0f×", peer.Seconds()*1000, ours.Seconds()*1000, float64(peer)/float64(ours))
}

type timing struct{ cpu, wall time.Duration }

// measure leaves out the time that the program takes to roll one die, unless
// starting is the job.
func (j job) measure(folder, program string, args ...string) (timing, error) {
	whole, err := j.median(folder, program, args...)
	if err != nil || j.cold {
		return whole, err
	}
	startUp, err := job{notation: "1d6", runs: 5}.median(folder, program, args...)
	return timing{whole.cpu - startUp.cpu, whole.wall - startUp.wall}, err
}

func (j job) median(folder, program string, args ...string) (timing, error) {
	input := filepath.Join(folder, "lines.txt")
	if err := os.WriteFile(input, mixedLines(j.lines), 0o600); err != nil {
		return timing{}, err
	}
	if j.notation != "" {
		args = append(args, j.notation)
	}
	var cpu, wall []time.Duration
	for range j.runs {
		command := exec.Command(program, args...)
		command.Env = append(os.Environ(), "XDG_DATA_HOME="+folder, "DICETUI_LIBRARY=")
		took, err := run(command, input)
		if err != nil {
			return timing{}, fmt.Errorf("%s: %w", command, err)
		}
		cpu, wall = append(cpu, took.cpu), append(wall, took.wall)
	}
	slices.Sort(cpu)
	slices.Sort(wall)
	return timing{cpu[j.runs/2], wall[j.runs/2]}, nil
}

func run(command *exec.Cmd, input string) (timing, error) {
	stdin, err := os.Open(input)
	if err != nil {
		return timing{}, err
	}
	defer stdin.Close()
	command.Stdin = stdin
	start := time.Now()
	if err := command.Run(); err != nil {
		return timing{}, err
	}
	return timing{command.ProcessState.UserTime() + command.ProcessState.SystemTime(), time.Since(start)}, nil
}
