package main

import (
	"context"
	"embed"
	"fmt"
	"strings"
	"time"

	"github.com/logictool/logictool/logic"
)

//go:embed prolog/*.pl
var prologPrograms embed.FS

func init() {
	register("prolog", "the Prolog solver against SWI-Prolog (needs swipl)", benchProlog)
}

// prologDriver runs in both systems. It prints the least time of five runs,
// which leaves out starting and loading, and the program's answer.
const prologDriver = `
run(Seconds) :- rounds(N), get_time(Start), ( between(1, N, _), once(work(_)), fail ; true ), get_time(End), Seconds is End - Start.
report :- work(Answer), findall(S, (between(1, 5, _), run(S)), Times), min_list(Times, Least), format("~6f ~q~n", [Least, Answer]).
`

func benchProlog(ctx context.Context, names []string) error {
	if len(names) == 0 {
		names = []string{"nrev", "queens", "tak", "zebra", "closure"}
	}
	version, err := output(ctx, "", "swipl", "--version")
	if err != nil {
		return err
	}
	fmt.Print(version)
	header("program", "logictool", "swipl -O", "our time / theirs")
	var ratios []float64
	for _, name := range names {
		source, err := prologPrograms.ReadFile("prolog/" + name + ".pl")
		if err != nil {
			return err
		}
		ours, theirs, err := compareProlog(ctx, string(source)+prologDriver)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		ratios = append(ratios, ours.Seconds()/theirs.Seconds())
		row(name, ours, theirs, ratios[len(ratios)-1])
	}
	row("geometric mean", "", "", geometricMean(ratios))
	return nil
}

func compareProlog(ctx context.Context, program string) (ours, theirs time.Duration, err error) {
	var report strings.Builder
	p := logic.New()
	p.Output = &report
	if err := p.Consult(ctx, "", program+":- report."); err != nil {
		return 0, 0, err
	}
	peerReport, err := output(ctx, program, "swipl", "-O", "-q", "-f", "none", "-g", "load_files(program, [stream(user_input)]), report", "-t", "halt")
	if err != nil {
		return 0, 0, err
	}
	ourTime, ourAnswer, _ := strings.Cut(report.String(), " ")
	theirTime, theirAnswer, _ := strings.Cut(strings.TrimLeft(peerReport, "|: "), " ")
	if ourAnswer != theirAnswer {
		return 0, 0, fmt.Errorf("we answer %q, and SWI-Prolog %q", ourAnswer, theirAnswer)
	}
	if ours, err = time.ParseDuration(ourTime + "s"); err == nil {
		theirs, err = time.ParseDuration(theirTime + "s")
	}
	return ours, theirs, err
}
