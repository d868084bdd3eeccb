package main

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/internal/shard"
)

// choiceFlag returns a string flag that takes one of choices, by default the first.
func choiceFlag(name, usage string, choices ...string) cli.Flag {
	list := strings.Join(choices, ", ")
	return &cli.StringFlag{
		Name:  name,
		Usage: usage + " (" + list + ")",
		Value: choices[0],
		Action: func(_ *cli.Context, value string) error {
			if !slices.Contains(choices, value) {
				return usagef("--%s %q: choose one of %s", name, value, list)
			}
			return nil
		},
	}
}

// sizeFlag returns a flag for a number of bytes, which sizeOf reads. The default is whole kibibytes.
func sizeFlag(name, usage string, bytes int) cli.Flag {
	value := strconv.Itoa(bytes>>10) + "KB"
	if bytes%(1<<20) == 0 {
		value = strconv.Itoa(bytes>>20) + "MB"
	}
	return &cli.StringFlag{Name: name, Usage: usage, Value: value, Action: func(_ *cli.Context, size string) error {
		if byteCount(size) < 1 {
			return usagef("--%s %s: want a size such as 65536, 512KB or 64MB", name, size)
		}
		return nil
	}}
}

// sizeOf returns 0 if the command has no such flag.
func sizeOf(c *cli.Context, name string) int { return byteCount(c.String(name)) }

// byteCount reads a size such as "64MB", in powers of 1024. It returns 0 for anything else.
func byteCount(size string) int {
	size = strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(size), "B"), "I")
	number := strings.TrimRight(size, "KMG")
	shift, ok := map[string]int{"": 0, "K": 10, "M": 20, "G": 30}[size[len(number):]]
	n, err := strconv.Atoi(strings.TrimSpace(number))
	if !ok || err != nil || n < 0 || n > math.MaxInt/2>>shift {
		return 0
	}
	return n << shift
}

func outputFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: usage, TakesFile: true}
}

func forceFlag() cli.Flag {
	return &cli.BoolFlag{Name: "force", Usage: "replace output that exists"}
}

func seedFlag() cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Usage: "make every random choice from seed `N`", Value: 1}
}

func shardFlag() cli.Flag {
	return &cli.StringFlag{
		Name:  "shard",
		Usage: "do only part `I/N` of the work, with I from 0; auto/N takes I from a Slurm array or a Kubernetes indexed job",
	}
}

func shardOf(c *cli.Context) (shard.Shard, error) {
	s, err := shard.Parse(c.String("shard"), os.Getenv)
	if err != nil {
		return s, usagef("--shard %s: %v", c.String("shard"), err)
	}
	return s, nil
}
