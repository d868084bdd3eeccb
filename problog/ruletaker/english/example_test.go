package english_test

import (
	"fmt"
	"log"

	"github.com/logictool/logictool/problog/ruletaker/english"
)

func ExampleParse() {
	t, err := english.Parse("Usually, big, red things are kind.")
	if err != nil {
		log.Fatal(err)
	}
	rule := t.Sentences[0]
	fmt.Println(rule.Premises, rule.Conclusion, rule.Probability)
	// Output: [Thing is big. Thing is red.] Thing is kind. 0.9
}
