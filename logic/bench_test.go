package logic_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/logictool/logictool/logic"
)

// BenchmarkPrograms is for profiles; tools/bench runs SWI-Prolog beside it.
func BenchmarkPrograms(b *testing.B) {
	for _, name := range []string{"nrev", "queens", "tak", "zebra", "closure"} {
		b.Run(name, func(b *testing.B) {
			text, err := os.ReadFile("../tools/bench/prolog/" + name + ".pl")
			if err != nil {
				b.Fatal(err)
			}
			repeatQuery(b, load(b, string(text)), "work(_)")
		})
	}
}

func BenchmarkSentenceQuery(b *testing.B) {
	repeatQuery(b, logic.New(), "memberchk(walk, ?)", strings.Fields("unless it rains on the hills we will go for a long walk"))
}

func repeatQuery(b *testing.B, p *logic.Interpreter, goal string, args ...any) {
	stmt, err := p.Prepare(goal)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if err := stmt.QueryRow(b.Context(), args...).Scan(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkConsultThousandClauses(b *testing.B) {
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, "word(w%d, noun). rule(%[1]d, [X|Xs], f(Y)) :- word(X, Y), ( Y == noun -> rest(Xs) ; true ).\n", i)
	}
	for b.Loop() {
		load(b, text.String())
	}
}
