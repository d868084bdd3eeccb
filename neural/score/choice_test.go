package score_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/neural/score"
)

// A chooser is a scorer that picks one option, and counts its queries.
type chooser struct {
	pick  func(score.Query) int
	asked int
}

func (c *chooser) Score(_ context.Context, queries []score.Query) (results []score.Result, _ error) {
	for _, q := range queries {
		scores := make([]float64, len(q.Options))
		scores[c.pick(q)] = 1
		results, c.asked = append(results, score.Result{Scores: scores}), c.asked+1
	}
	return results, nil
}

// deduce picks the option that the first sentence gives, when the second is a fact about one of its arguments.
func deduce(t *testing.T, x *extract.Extractor, q score.Query) int {
	paths, err := x.Extract(t.Context(), append([]string{q.Context}, q.Options...)...)
	if err != nil {
		t.Fatal(err)
	}
	atom, fact := paths[0][0], paths[0][len(paths[0])-1].Args[0]
	from, to := atom.Args[0], atom.Args[len(atom.Args)-1]
	if atom.Category == extract.NA {
		from, to = to, from
	}
	if to.Var == fact.Var {
		to, to.Negated = from, !from.Negated
	}
	return max(0, slices.IndexFunc(paths[1:], func(p extract.Path) bool { return p[0].Args[0].String() == to.String() }))
}

func TestProbesTellLogicFromLuck(t *testing.T) {
	t.Parallel()
	var file strings.Builder
	things := strings.Fields("river ferry bridge market bell road tower gate lamp field")
	const n = 90
	for i := range n {
		a, b := things[i/9], things[(i/9+1+i%9)%10]
		options := []string{"The " + b + " is wet.", "The " + b + " is not wet."}
		fmt.Fprintf(&file, `{"context": "If the %s is cold, the %s is wet. The %[1]s is cold.", "question": "What follows?", "answers": [%[3]q, %[4]q], "label": %[5]d, "qtype": %[6]d}`+"\n",
			a, b, options[i%2], options[1-i%2], i%2, i%3)
	}
	in, err := dataset.NewReader("questions", strings.NewReader(file.String()), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	x, err := extract.New()
	if err != nil {
		t.Fatal(err)
	}
	logician := &chooser{pick: func(q score.Query) int { return deduce(t, x, q) }}
	constant := &chooser{pick: func(score.Query) int { return 0 }}
	guesser := &chooser{pick: func(q score.Query) int {
		return rand.New(rand.NewPCG(1, uint64(crc32.ChecksumIEEE([]byte(q.Context))))).IntN(2)
	}}
	opts := score.EvalOptions{Consistency: true, Perception: true, SeenTypes: []string{"0"}}
	all, err := score.Evaluate(t.Context(), in.Records(), opts, logician, constant, guesser)
	if err != nil {
		t.Fatal(err)
	}
	if logician.asked != 4*n {
		t.Errorf("%d queries for %d questions; want the original, two edits and a control", logician.asked, n)
	}
	r := all[0].Choice
	if r.TestAll.N != n || r.TestUnseen.N != 2*n/3 || r.ByLogic["simple"].N != n || r.ByAtoms["2"].Accuracy != 1 {
		t.Errorf("got %+v", r)
	}
	if c, p := r.Consistency.Total, r.Perception.Total; c.Both.Value != 1 || c.SameByChance != 0.5 || p.Gap.Value != 1 || p.Decided != n || p.Followed.Value != 1 {
		t.Errorf("the logician has %+v and %+v", c, p)
	}
	r = all[1].Choice
	if c, p := r.Consistency.Total, r.Perception.Total; c.Same.Value != c.SameByChance || c.Both.Value != c.BothConstant || p.Gap.Value != 0 || p.Followed.Value != 0 {
		t.Errorf("the constant has %+v and %+v", c, p)
	}
	r = all[2].Choice
	if c, p := r.Consistency.Total, r.Perception.Total; math.Abs(c.Same.Value-c.SameByChance) > 0.15 ||
		p.Changed.Value < 0.35 || p.Gap.Interval[0] > 0 || p.Followed.Interval[0] > p.FollowedByChance {
		t.Errorf("the guesser has %+v and %+v", c, p)
	}
}
