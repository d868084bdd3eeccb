package theory_test

import (
	"fmt"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

func ExampleTheory_Program() {
	is := func(subject, attribute string) theory.Literal {
		return theory.Literal{Fact: theory.Attribute(subject, attribute)}
	}
	t := theory.Theory{Sentences: []theory.Sentence{
		{Conclusion: is("Dave", "big")},
		{Premises: []theory.Literal{is("?X", "big"), is("?X", "sad").Not()}, Conclusion: is("?X", "green"), Probability: 0.9},
	}}
	fmt.Print(t.Program(theory.Question{Literal: is("Dave", "green")}))
	// Output:
	// attr('Dave', big).
	// 0.9::attr(X, green) :- attr(X, big), \+attr(X, sad).
	// attr(_, _) :- fail.
	// rel(_, _, _) :- fail.
	// question(1) :- attr('Dave', green).
	// query(question(1)).
}
