package phrase_test

import (
	"fmt"

	"github.com/logictool/logictool/extract/english/phrase"
)

func ExampleUncapitalize() {
	fmt.Println(phrase.Uncapitalize("The ferry sails", ""))
	fmt.Println(phrase.Uncapitalize("Paula sails", ""))
	// Output:
	// the ferry sails true
	// Paula sails true
}
