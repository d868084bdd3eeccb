package generate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logictool/logictool/problog/ruletaker/generate"
)

func ExampleGenerator_Invent() {
	settings, err := generate.Settings{Depth: 3, Split: "test"}.Checked()
	if err != nil {
		log.Fatal(err)
	}
	problem, err := generate.New(settings, 0).Invent(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(generate.SplitOf(problem.Theory))
	// Output: test
}
