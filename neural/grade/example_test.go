package grade_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logictool/logictool/neural/grade"
)

func Example() {
	for _, completion := range []string{
		"0.9 × 0.8 = 0.72, so <answer>0.72</answer>",
		"<answer>0.72 or 0.28</answer>",
		"0.9::green. 0.8::round :- green. query(round).",
	} {
		result, err := grade.New().Grade(context.Background(), completion, grade.Truth{Probability: 0.72})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Reward, result.Answer)
	}
	// Output:
	// 1 0.72
	// 0 <nil>
	// 1 0.72
}
