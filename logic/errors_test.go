package logic_test

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/logic/syntax"
)

const oddValues = `[_, oak, 2, -1, 1.5, "oak", f(x), [a], [a|_], [a|b], [f(x)], [_], [-1], x/y, x/(-1), 1/1, _/1]`

// spoiltCalls returns each call of testdata/calls.pl with each odd value in each place.
func spoiltCalls(t *testing.T) (goals []string) {
	list, err := syntax.NewReader("", oddValues).ReadSingle()
	if err != nil {
		t.Fatal(err)
	}
	values, _ := syntax.Items(list)
	r := syntax.NewReader("calls.pl", readFile(t, "testdata/calls.pl"))
	for {
		term, err := r.Read()
		if errors.Is(err, io.EOF) {
			return goals
		} else if err != nil {
			t.Fatal(err)
		}
		call := term.(*syntax.Compound)
		for i := range call.Args {
			for _, value := range values {
				args := slices.Clone(call.Args)
				args[i] = value
				goals = append(goals, syntax.NewCompound(call.Functor, args...).String())
			}
		}
	}
}

// differences are the calls that one of the two takes and the other refuses. docs/prolog.md names them.
var differences = regexp.MustCompile(strings.Join([]string{
	`^(split_string|string_code|text_to_string)\((.*,)?(2|-1|1\.5),`, // a number is a text here
	`^number_string\(.*,oak\)`, `^atom_number\(\[a\],`,               // and so are an atom and a list
	`^plus\(.*1\.5`, // floats add
	`^sum_list\(`,   // it fails on what is no list
	`^(limit|offset|tab|put_char)\(\[(a|-1)\]`, // a list of one item is a number or a character there
	`^_ is \[|\](<|=:=)|(<|=:=)\[`,             // likewise
	`^string_c(odes|hars)\("oak",oak\)|^string_code\(_,|^set_prolog_flag\(oak,`,
}, "|"))

func isError(outcome string) bool { return strings.Contains(outcome, "_error") }

// We may refuse what merely fails in SWI-Prolog, as ISO often asks. The transcripts hold the error terms.
func TestErrorsAgainstSWIProlog(t *testing.T) {
	calls := spoiltCalls(t)
	goals := make([]string, len(calls))
	for i, call := range calls {
		goals[i] = "once((" + call + "))"
	}
	want, got := swiplOutcomes(t, "", goals), ourOutcomes(t, "", goals)
	for i, call := range calls {
		bothRefuse := isError(got[i]) && (isError(want[i]) || want[i] == "false")
		agree := !isError(got[i]) && !isError(want[i]) && (got[i] == "false") == (want[i] == "false")
		if !bothRefuse && !agree && !differences.MatchString(call) {
			t.Errorf("%s\n got %s\nwant %s", call, got[i], want[i])
		}
	}
}
