package report_test

import (
	"context"
	"log"
	"os"

	"github.com/logictool/logictool/problog"
	"github.com/logictool/logictool/problog/report"
)

func Example() {
	ctx, p := context.Background(), problog.New()
	if err := p.Consult(ctx, "coins.pl", "0.5::heads(1). 0.25::heads(2). query(heads(_))."); err != nil {
		log.Fatal(err)
	}
	answers, err := p.Answers(ctx)
	if err != nil {
		log.Fatal(err)
	}
	if err := (report.Printer{Program: p, Out: os.Stdout}).Facts(answers); err != nil {
		log.Fatal(err)
	}
	// Output:
	// problog_result(heads(1), 0.5).
	// problog_result(heads(2), 0.25).
}
