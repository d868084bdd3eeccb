package phrase_test

import (
	"fmt"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/phrase"
)

func ExampleUncapitalize() {
	fmt.Println(phrase.Uncapitalize("The ferry sails", ""))
	fmt.Println(phrase.Uncapitalize("Paula sails", ""))
	// Output:
	// the ferry sails true
	// Paula sails true
}

func Example() {
	tree := parse.New("The ferry carries some cars.")
	statement, _ := phrase.Source{Tree: tree}.Statement(parse.Range{To: len(tree.Tokens)})
	denial, _ := statement.Denied(phrase.Context{})
	fmt.Println(denial)
	fmt.Println(statement.WithModal("will"))
	// Output:
	// the ferry does not carry any cars
	// the ferry will carry some cars
}
