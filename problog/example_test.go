package problog_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog"
)

// A theory is compiled once, and evaluated again after a rule's probability changes.
func ExampleModel_SetProbability() {
	is := func(who syntax.Term, what syntax.Atom) syntax.Term { return syntax.NewCompound("attr", who, what) }
	someone, dave := syntax.Var("X"), syntax.Atom("dave")

	p := problog.New()
	p.Add(is(dave, "big"))
	usually := p.AddProbabilistic(0.9, is(someone, "green"), is(someone, "big"))
	p.AddProbabilistic(0.8, is(someone, "round"), is(someone, "green"), problog.Not(is(someone, "sad")))
	p.Query(is(dave, "round"))

	ctx := context.Background()
	g, err := p.Ground(ctx)
	if err != nil {
		log.Fatal(err)
	}
	m, err := g.Compile(ctx)
	if err != nil {
		log.Fatal(err)
	}
	round := g.Queries()[0]
	for _, probability := range []float64{0.9, 0.5} {
		m.SetProbability(usually, probability)
		answer, err := m.Probability(round)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v %.2f\n", g.Term(round), answer)
	}
	// Output:
	// attr(dave,round) 0.72
	// attr(dave,round) 0.40
}

func Example() {
	ctx := context.Background()
	p := problog.New()
	err := p.Consult(ctx, "lawn.pl", `
		0.3::rain.
		0.5::sprinkler.
		0.9::wet :- rain.
		0.8::wet :- sprinkler.
		evidence(wet).
		query(rain).
		query(sprinkler).`)
	if err != nil {
		log.Fatal(err)
	}
	g, err := p.Ground(ctx)
	if err != nil {
		log.Fatal(err)
	}
	m, err := g.Compile(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, query := range g.Queries() {
		probability, err := m.Probability(query)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v %.4f\n", g.Term(query), probability)
	}
	// Output:
	// rain 0.5018
	// sprinkler 0.7598
}

// A network says which digit each image shows, and the logic adds them.
// The gradient tells a trainer how each of the network's outputs moves a sum's probability.
func ExampleProgram_Function() {
	ctx, p := context.Background(), problog.New()
	err := p.Consult(ctx, "sum.pl", `
		nn(reader, [Image], D, [0, 1])::digit(Image, D).
		sum(S) :- digit(left, A), digit(right, B), S is A + B.
		query(sum(1)).`)
	if err != nil {
		log.Fatal(err)
	}
	f, err := p.Function(ctx)
	if err != nil {
		log.Fatal(err)
	}
	results, err := f.Evaluate(ctx, [][]float64{{0.9, 0.1, 0.2, 0.8}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %.2f\n", f.Queries()[0], results[0].Probabilities[0])
	for i, w := range f.Weights() {
		fmt.Printf("by %v %.1f\n", w.Term, results[0].Gradients[0][i])
	}
	// Output:
	// sum(1) 0.74
	// by digit(left,0) 0.8
	// by digit(left,1) 0.2
	// by digit(right,0) 0.1
	// by digit(right,1) 0.9
}

func ExampleNetwork() {
	ctx, p := context.Background(), problog.New()
	p.Networks = map[string]problog.Network{
		"spam": func(_ context.Context, inputs [][]syntax.Term) (rows [][]float64, err error) {
			for _, input := range inputs {
				rows = append(rows, []float64{map[string]float64{"offer": 0.9, "note": 0.2}[input[0].String()]})
			}
			return rows, nil
		},
	}
	if err := p.Consult(ctx, "mail.pl", "nn(spam, [M])::spam(M). both :- spam(offer), spam(note). query(both)."); err != nil {
		log.Fatal(err)
	}
	answers, err := p.Answers(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %.2f\n", answers[0].Query, answers[0].Probability)
	// Output: both 0.18
}

func ExampleProgram_Learn() {
	ctx, p := context.Background(), problog.New()
	if err := p.Consult(ctx, "coin.pl", "t(_)::heads."); err != nil {
		log.Fatal(err)
	}
	var tosses []problog.Interpretation
	for _, holds := range []bool{true, true, false, true} {
		tosses = append(tosses, problog.Interpretation{{Goal: syntax.Atom("heads"), Holds: holds}})
	}
	learned, err := p.Learn(ctx, tosses, problog.LearnOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", learned.Parameters[0].Probability)
	// Output: 0.75
}

func ExampleProgram_Decide() {
	ctx, p := context.Background(), problog.New()
	err := p.Consult(ctx, "fire.pl", `
		?::insure.
		0.1::fire.
		loss :- fire, \+insure.
		utility(insure, -5).
		utility(loss, -90).`)
	if err != nil {
		log.Fatal(err)
	}
	strategy, err := p.Decide(ctx, problog.Exhaustive)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strategy.Decisions[0].Term, strategy.Decisions[0].Holds, strategy.Score)
	// Output: insure true -5
}
