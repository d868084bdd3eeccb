package proof_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/proof"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

func ExampleSolution_Derivations() {
	t, err := english.Parse("Al is big. Al is sad. Often, big things are red. Seldom, sad things are red.")
	if err != nil {
		log.Fatal(err)
	}
	s, err := proof.Solve(context.Background(), t, proof.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range s.Derivations(theory.Attribute("Al", "red")) {
		fmt.Println(d.Sentence.Probability, d.Premises)
	}
	// Output:
	// 0.65 [Al is big.]
	// 0.15 [Al is sad.]
}
