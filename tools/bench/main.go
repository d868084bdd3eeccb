// Bench runs logictool beside the programs that it replaces, on the same work
// in the same run, and prints the ratios as Markdown tables.
//
//	go run ./tools/bench          # list the suites
//	go run ./tools/bench SUITE [ARGUMENT...]
//
// A suite is a file in this folder that calls register from its init function.
package main

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"
)

type suite struct {
	about string
	run   func(ctx context.Context, args []string) error
}

var suites = map[string]suite{}

func register(name, about string, run func(ctx context.Context, args []string) error) {
	suites[name] = suite{about, run}
}

func main() {
	if len(os.Args) < 2 || suites[os.Args[1]].run == nil {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/bench SUITE [ARGUMENT...]")
		for _, name := range slices.Sorted(maps.Keys(suites)) {
			fmt.Fprintf(os.Stderr, "  %-12s %s\n", name, suites[name].about)
		}
		os.Exit(2)
	}
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := suites[os.Args[1]].run(ctx, os.Args[2:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// fastest returns the shortest wall time of n runs of work.
func fastest(n int, work func() error) (time.Duration, error) {
	best := time.Duration(math.MaxInt64)
	for range n {
		start := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		best = min(best, time.Since(start))
	}
	return best, nil
}

// output runs a program on the given standard input and returns what it
// prints. An error holds its standard error.
func output(ctx context.Context, stdin, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", program, err, stderr.Bytes())
	}
	return string(out), nil
}

// header starts a table.
func header(columns ...string) {
	fmt.Printf("\n| %s |\n%s|\n", strings.Join(columns, " | "), strings.Repeat("|---", len(columns)))
}

// row prints a line of a table, with durations and floats to three digits.
func row(cells ...any) {
	for _, cell := range cells {
		switch v := cell.(type) {
		case time.Duration:
			cell = v.Round(time.Duration(math.Pow10(len(fmt.Sprint(int64(v))) - 3)))
		case float64:
			if cell = fmt.Sprintf("%.3g", v); v >= 100 {
				cell = fmt.Sprintf("%.0f", v)
			}
		}
		fmt.Printf("| %v ", cell)
	}
	fmt.Println("|")
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
