package main

import (
	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/internal/memlimit"
	"github.com/logictool/logictool/logic/syntax"
)

const mostMebibytes = 1 << 30

func limitFlag(name, usage string, value, most int64) cli.Flag {
	return &cli.Int64Flag{Name: name, Usage: usage, Value: value, Action: func(_ *cli.Context, n int64) error {
		if n < 1 || n > most {
			return usagef("--%s takes a number from 1 to %d", name, most)
		}
		return nil
	}}
}

// solverFlags returns the limits on some work, such as "a query".
func solverFlags(work string, memory, steps int64) []cli.Flag {
	return []cli.Flag{
		limitFlag("max-memory", "give up on "+work+" that needs more than `MIB` mebibytes", memory>>20, mostMebibytes),
		limitFlag("max-steps", "give up on "+work+" after `N` steps", steps, 1<<62),
	}
}

func nestingFlag(most int64) cli.Flag {
	return limitFlag("max-nesting", "refuse text with terms nested deeper than `N`", syntax.DefaultMaxNesting, most)
}

// memoryLimit returns --max-memory in bytes. It lowers the default if the process
// may not have that many times as much, which is what the solver can take at worst.
func memoryLimit(c *cli.Context, times float64) int64 {
	mebibytes := c.Int64("max-memory")
	if !c.IsSet("max-memory") {
		mebibytes = max(min(mebibytes, int64(float64(memlimit.Available()>>20)/times)), 16)
	}
	return mebibytes << 20
}
