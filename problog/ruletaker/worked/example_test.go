package worked_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/worked"
)

func problem(text, question string) worked.Problem {
	solution, q, err := new(ruletaker.Labeller).Solve(context.Background(), dataset.Row{Context: text, Question: question})
	if err != nil {
		log.Fatal(err)
	}
	return worked.Problem{Solution: solution, Question: q.Literal}
}

func ExampleProblem_Write() {
	p := problem(`Dave is big. Usually, big people are green.
		Normally, green people are round. Sometimes, big, green people are round.`, "Dave is round.")
	text, err := p.Write(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// 1. "Dave is big" is stated: 1.
	// 2. "Dave is green" follows from "Dave is big" by the rule "Usually, big people are green": 0.9 × 1 = 0.9.
	// 3. "Dave is green" matters more than once for "Dave is round", so take each of its two cases.
	// 4. If "Dave is green" holds, one way to "Dave is round" is from "Dave is green" by the rule "Normally, green people are round": 0.8 × 1 = 0.8.
	// 5. If "Dave is green" holds, one way to "Dave is round" is from "Dave is big" and "Dave is green" by the rule "Sometimes, big, green people are round": 0.5 × 1 × 1 = 0.5.
	// 6. If "Dave is green" holds, "Dave is round" holds unless both of these independent ways fail: 1 - (1 - 0.8) × (1 - 0.5) = 0.9.
	// 7. If "Dave is green" does not hold, "Dave is round" cannot be derived, because "Normally, green people are round" needs "Dave is green", and "Sometimes, big, green people are round" needs "Dave is green": 0.
	// 8. The two cases of "Dave is green" add up for "Dave is round": 0.9 × 0.9 + (1 - 0.9) × 0 = 0.81.
}

func ExampleProblem_Check() {
	p := problem("Dave is big. Usually, big people are green. Normally, green people are round.", "Dave is round.")
	mistake, err := p.Check(context.Background(), "P(Dave is green) = 0.9\nP(Dave is round) = 0.9 * 0.8 = 0.74", 0.01)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mistake.Step, mistake.Reason)
	// Output: 2 0.9 × 0.8 is 0.72, not 0.74
}
