package audit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker/audit"
)

func ExampleAudit_Run() {
	row := dataset.Row{Context: "Al is big. Seldom, big things are red.", Question: "Al is red.", Proba: 0.9, Label: true}
	records := func(yield func(*dataset.Record, error) bool) { yield(&dataset.Record{Rows: []dataset.Row{row}}, nil) }
	report, err := audit.Audit{Tolerance: 0.01}.Run(context.Background(), records)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Wrong, "of", report.Rows, "wrong")
	// Output: 1 of 1 wrong
}
