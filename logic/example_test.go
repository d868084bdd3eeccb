package logic_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/logictool/logictool/logic"
)

func Example() {
	ctx, p := context.Background(), logic.New()
	err := p.Exec(ctx, `
		:- table reaches/2.
		reaches(A, C) :- reaches(A, B), road(B, C).
		reaches(A, B) :- road(A, B).
		road(?, york).
		road(york, leeds).`, "King's Lynn")
	if err != nil {
		log.Fatal(err)
	}
	solutions, err := p.Query(ctx, "reaches(?, Town)", "King's Lynn")
	if err != nil {
		log.Fatal(err)
	}
	for solutions.Next() {
		var town string
		if err := solutions.Scan(&town); err != nil {
			log.Fatal(err)
		}
		fmt.Println(town)
	}
	if err := solutions.Err(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// york
	// leeds
}

func ExampleSolutions_Scan() {
	var found struct {
		Item  string
		Place int `prolog:"N"`
	}
	if err := logic.New().QueryRow(context.Background(), "nth1(N, [tea, milk], Item), N > 1").Scan(&found); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", found)
	// Output: {Item:milk Place:2}
}

func ExampleInterpreter_Prepare() {
	count, err := logic.New().Prepare("msort(?, _Sorted), clumped(_Sorted, Counts)")
	if err != nil {
		log.Fatal(err)
	}
	var counts []struct {
		Word  string
		Count int
	}
	if err := count.QueryRow(context.Background(), strings.Fields("to be or not to be")).Scan(&counts); err != nil {
		log.Fatal(err)
	}
	fmt.Println(counts)
	// Output: [{be 2} {not 1} {or 1} {to 2}]
}

// A predicate in Go with several solutions, over data that belongs to one query.
func ExampleInterpreter_Register() {
	type wordsKey struct{}
	var from func(i int) logic.Predicate
	from = func(i int) logic.Predicate {
		return func(c *logic.Call) (bool, error) {
			words := c.Context().Value(wordsKey{}).([]string)
			if i+1 < len(words) {
				c.Retry(from(i + 1))
			}
			return i < len(words) && c.Unify(0, i) && c.Unify(1, words[i]), nil
		}
	}
	p := logic.New()
	if err := p.Register("word", 2, from(0)); err != nil {
		log.Fatal(err)
	}
	ctx := context.WithValue(context.Background(), wordsKey{}, strings.Fields("if and only if"))
	var places []int
	if err := p.QueryRow(ctx, "findall(_I, word(_I, if), Places)").Scan(&places); err != nil {
		log.Fatal(err)
	}
	fmt.Println(places)
	// Output: [0 3]
}
