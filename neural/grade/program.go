package grade

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logictool/logictool/neural/prompt"
	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/ruletaker/proof"
)

// A reading is the probability that a completion gives, or why it gives none.
type reading struct {
	probability float64
	fault       string
	isProgram   bool
}

func readStated(text string) reading {
	if p, ok := prompt.ReadProbability(text); ok {
		return reading{probability: p}
	}
	return reading{fault: noAnswer}
}

var (
	queryFact = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bquery\(.*\)\s*(?:\.|:-)`) })
	codeBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?s)(?:<answer>\\s*)?```(?:[a-zA-Z]*[ \\r]*\\n)?(.*?)```(?:\\s*</answer>)?|<answer>(.*?)</answer>")
	})
)

func isProgram(text string) bool {
	return strings.Contains(text, "query(") && queryFact().MatchString(text)
}

// read finds the answer of a completion, which may be stated, or be that of a program. If it is both, they must agree.
func (g Grader) read(ctx context.Context, completion string) reading {
	const thinking, thought = "<think>", "</think>"
	if i := strings.LastIndex(completion, thought); i >= 0 {
		completion = completion[i+len(thought):]
	}
	if !isProgram(completion) || strings.Contains(completion, thinking) {
		return readStated(completion)
	}
	programs, prose := splitPrograms(completion)
	if len(programs) > 1 {
		return reading{fault: "it has several programs", isProgram: true}
	}
	if len(programs) == 0 { // the whole of it may be one
		if before, answer, tagged := strings.Cut(completion, "<answer>"); tagged {
			programs, prose = []string{before}, "<answer>"+answer
		} else {
			programs, prose = []string{completion}, ""
		}
	}
	computed, stated := g.run(ctx, programs[0]), readStated(prose)
	switch {
	case stated.fault != "" && strings.Contains(prose, "<answer>"):
		return stated
	case stated.fault != "":
		return computed
	case computed.fault == "" && g.reward(stated.probability, computed.probability) < 1:
		return reading{fault: fmt.Sprintf("it says %v, and its program gives %v", stated.probability, computed.probability), isProgram: true}
	}
	return stated
}

// splitPrograms takes the different programs out of the code blocks and answer tags of a text.
func splitPrograms(text string) (programs []string, prose string) {
	prose = codeBlock().ReplaceAllStringFunc(text, func(block string) string {
		m := codeBlock().FindStringSubmatch(block)
		program := strings.TrimSpace(m[1] + m[2])
		if !isProgram(program) {
			return block
		}
		if len(programs) < 2 && !slices.Contains(programs, program) {
			programs = append(programs, program)
		}
		return ""
	})
	return programs, prose
}

// run returns the probability of a program's one query.
func (g Grader) run(ctx context.Context, text string) reading {
	ctx, cancel := context.WithTimeout(ctx, g.Timeout)
	defer cancel()
	p, err := g.evaluate(ctx, text)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return reading{fault: fmt.Sprintf("its program ran for over %v", g.Timeout), isProgram: true}
	case err != nil:
		line, _, _ := strings.Cut(err.Error(), "\n")
		return reading{fault: fmt.Sprintf("its program fails: %.300s", line), isProgram: true}
	}
	return reading{probability: proof.Round(p), isProgram: true}
}

func (g Grader) evaluate(ctx context.Context, text string) (float64, error) {
	const maxDepth = 10_000
	p := problog.New() // with no ReadFile it can open no file, and with no Output it prints nothing
	p.MaxMemory, p.MaxSteps, p.MaxDepth = g.MaxMemory, g.MaxSteps, maxDepth
	if err := p.Consult(ctx, "program", text); err != nil {
		return 0, err
	}
	ground, err := p.Ground(ctx)
	if err != nil {
		return 0, err
	}
	if n := len(ground.Queries()); n != 1 {
		return 0, fmt.Errorf("it has %d queries, and must have one", n)
	}
	model, err := ground.Compile(ctx)
	if err != nil {
		return 0, err
	}
	return model.Probability(ground.Queries()[0])
}
