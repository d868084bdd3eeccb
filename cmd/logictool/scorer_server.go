package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/neural/score"
)

func serverFlags(template string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "model", Usage: "ask a server's model `NAME` (default: its only one)"},
		&cli.StringSliceFlag{
			Name: "key-env", Usage: "take a server's key from the environment variable `NAME`; give it once for each server, and \"\" for no key",
			DefaultText: "OPENAI_API_KEY, for OpenAI and OPENAI_BASE_URL only",
		},
		templateFlag(template),
		&cli.StringFlag{Name: "request", Usage: "set the fields of the `JSON` object in each request; null removes one"},
		&cli.IntFlag{Name: "concurrency", Usage: "send a server at most `N` requests at once", Value: score.DefaultConcurrency},
		&cli.IntFlag{Name: "tries", Usage: "send a request at most `N` times", Value: score.DefaultTries},
		&cli.StringFlag{Name: "cache", Usage: "keep a server's replies in `DIR` (default: logictool/replies in the user's cache)", TakesFile: true},
		&cli.BoolFlag{Name: "no-cache", Usage: "neither keep replies nor use kept ones"},
	}
}

func shotFlags() []cli.Flag {
	return []cli.Flag{
		&cli.IntFlag{Name: "shots", Usage: "show a server `N` solved questions before each real one"},
		&cli.StringFlag{Name: "shots-from", Usage: "take them from the start of `FILE`, but none about the question's own context (default: six of our own)", TakesFile: true},
		&cli.BoolFlag{Name: "verdict", Usage: "ask a server \"True or False\" of rule data, not a probability"},
	}
}

func promptFlag() cli.Flag { return templateFlag(prompt.Think) }

func templateFlag(template string) cli.Flag {
	usage := "word the questions by `TEMPLATE`: " + strings.Join(prompt.Names(), ", ") + ", or a file with {context}, {question} and {options}"
	return &cli.StringFlag{Name: "prompt", Usage: usage, Value: template, TakesFile: true}
}

// promptOf reads --prompt.
func promptOf(c *cli.Context) (*prompt.Template, error) {
	name := c.String("prompt")
	if named := prompt.Named(name); named != nil {
		return named, nil
	}
	text, err := readText(c, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, usagef("--prompt %q: choose %s, or name a file", name, strings.Join(prompt.Names(), ", "))
	} else if err != nil {
		return nil, err
	}
	own, err := prompt.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return own, nil
}

// serverOptions returns the options for each of some scorers. It refuses a server's flags if none is one.
func serverOptions(c *cli.Context, names []string) ([]score.ServerOptions, error) {
	all := make([]score.ServerOptions, len(names))
	servers := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !score.IsServer(name) })
	if len(servers) == 0 {
		return all, refuseSet(c, slices.Concat(serverFlags(""), shotFlags()), "is for a server, whose address begins with http:// or https://")
	}
	shared, err := sharedServerOptions(c)
	if err != nil {
		return nil, err
	}
	variables, err := keyVariables(c, servers)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		switch all[i] = shared; {
		case !score.IsServer(name):
		case variables == nil:
			all[i].Getenv = os.Getenv
		default:
			if all[i].Key = strings.TrimSpace(os.Getenv(variables[0])); all[i].Key == "" && variables[0] != "" {
				// The name is not quoted, since it may be the key itself.
				return nil, usagef("--key-env must name an environment variable that holds the key, and this one is not set")
			}
			variables = variables[1:]
		}
	}
	return all, nil
}

// keyVariables returns --key-env for each server, or nil. One key serves several scorers only at one address.
func keyVariables(c *cli.Context, servers []string) ([]string, error) {
	variables := c.StringSlice("key-env")
	address := func(name string) string { return strings.Split(name, "#")[0] }
	several := slices.ContainsFunc(servers, func(name string) bool { return address(name) != address(servers[0]) })
	switch {
	case len(variables) == 0:
		return nil, nil
	case len(variables) == 1 && (!several || variables[0] == ""):
		return slices.Repeat(variables, len(servers)), nil
	case len(variables) != len(servers):
		return nil, usagef(`give --key-env once for each server (%d), in their order, so that none gets another's key; "" sends none`, len(servers))
	}
	return variables, nil
}

func sharedServerOptions(c *cli.Context) (o score.ServerOptions, err error) {
	o = score.ServerOptions{
		Model: c.String("model"), Cache: c.String("cache"),
		Concurrency: c.Int("concurrency"), Tries: c.Int("tries"), Shots: c.Int("shots"), Verdict: c.Bool("verdict"),
	}
	switch {
	case o.Concurrency < 1 || o.Concurrency > 1024:
		return o, usagef("--concurrency %d: want 1 to 1024", o.Concurrency)
	case o.Tries < 1:
		return o, usagef("--tries %d: want at least 1", o.Tries)
	case o.Shots < 0 || o.Shots == 0 && c.IsSet("shots-from"):
		return o, usagef("--shots must say how many examples to show")
	case c.IsSet("request") && json.Unmarshal([]byte(c.String("request")), &o.Fields) != nil:
		return o, usagef(`--request: want a JSON object, such as {"max_completion_tokens": 2000, "temperature": null}`)
	case c.Bool("no-cache") && c.IsSet("cache"):
		return o, usagef("give --cache or --no-cache, not both")
	case o.Cache == "" && !c.Bool("no-cache"):
		dir, err := os.UserCacheDir()
		if err != nil {
			return o, fmt.Errorf("there is no folder for the server's replies: %w; give --cache or --no-cache", err)
		}
		o.Cache = filepath.Join(dir, "logictool", "replies")
	}
	o.Prompt, err = promptOf(c)
	return o, err
}
