package score_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/score"
)

const theory = "Dave is big. Usually, if someone is big then they are green. Normally, if someone is green then they are round."

func Example() {
	ctx := context.Background()
	scorer, err := score.Open(ctx, score.Exact, score.Options{}) // or the folder of a run
	if err != nil {
		log.Fatal(err)
	}
	results, err := scorer.Score(ctx, []score.Query{{Context: theory, Question: "Dave is round."}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", results[0].Probability)
	// Output: 0.72
}

// A table is a scorer with a fixed probability for each statement.
type table map[string]float64

func (t table) Score(_ context.Context, queries []score.Query) (results []score.Result, _ error) {
	for _, q := range queries {
		p, ok := t[q.Question]
		if results = append(results, score.Result{Probability: p}); !ok {
			results[len(results)-1].Err = errors.New("no idea")
		}
	}
	return results, nil
}

func TestATruthValueIsNotAProbabilityOfOne(t *testing.T) {
	file := "context,question,label,proba\n\"" + theory + "\",Dave is round.,true,NaN\n"
	in, err := dataset.NewReader("rows.csv", strings.NewReader(file), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	evaluations, err := score.Evaluate(t.Context(), in.Records(), score.EvalOptions{}, table{"Dave is round.": 0.72})
	if err != nil || evaluations[0].Rules.Total.CA1 != 1 {
		t.Errorf("got %+v, %v", evaluations, err)
	}
}

func TestEvaluateDerivesWhatAFileLacks(t *testing.T) {
	file := "context,question,proba\n"
	for _, row := range []string{"Dave is round.,0.72", "Dave is green.,0.5", "Dave is blue.,0", "Dave is red.,0", "Dave is big.,1"} {
		file += `"` + theory + `",` + row + "\n"
	}
	in, err := dataset.NewReader("rows.csv", strings.NewReader(file), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	model := table{"Dave is big.": 1, "Dave is green.": 0.5, "Dave is round.": 0.4, "Dave is red.": math.NaN()}
	evaluations, err := score.Evaluate(t.Context(), in.Records(), score.EvalOptions{}, model)
	if err != nil {
		t.Fatal(err)
	}
	e, r := evaluations[0], evaluations[0].Rules
	if e.Unanswered != 2 || !strings.HasPrefix(e.FirstError.Error(), "rows.csv:4: no idea") || e.Mislabelled != 1 {
		t.Errorf("got %+v", e)
	}
	// The step to "round" agrees with the model's own 0.5, and the step to "green" does not.
	if deep := r.ByDepth[2]; r.Total.N != 5 || r.Total.CA1 != 0.4 || r.ExactLabels.Total.CA1 != 0.2 || r.Inferred.N != 2 || deep.CA25 != 0 || deep.Steps != 2 || deep.CS1 != 0.5 || r.ByDepth[1].CA1 != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestAScorerWithoutProbabilitiesHasNoCalibration(t *testing.T) {
	file := "context,question,proba\n\"" + theory + "\",Dave is round.,0.72\n"
	in, err := dataset.NewReader("rows.csv", strings.NewReader(file), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	e, err := score.Evaluate(t.Context(), in.Records(), score.EvalOptions{SkipSteps: true}, table{"Dave is round.": 1}, table{"Dave is round.": 0.7})
	if err != nil || e[0].Rules.Calibration != nil || e[1].Rules.Calibration == nil {
		t.Errorf("got %+v, %v", e, err)
	}
}
