package report_test

import (
	"log"
	"os"

	"github.com/logictool/logictool/neural/report"
	"github.com/logictool/logictool/neural/score"
)

func ExampleWritePredictionJSON() {
	answer := score.Prediction{ID: "q1", Result: score.Result{Scores: []float64{0.25, 0.75}}}
	if err := report.WritePredictionJSON(os.Stdout, answer); err != nil {
		log.Fatal(err)
	}
	// Output: {"id":"q1","answer":1,"scores":[0.25,0.75]}
}
