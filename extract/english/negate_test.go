package english_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/logictool/logictool/extract/english"
	"github.com/logictool/logictool/internal/testenv"
)

func ExampleNegate() {
	for _, sentence := range []string{"Bill goes golfing.", "No birds sing.", "You must leave.", "Is it raining?"} {
		denial, ok := english.Negate(sentence)
		fmt.Printf("%q %v\n", denial, ok)
	}
	// Output:
	// "Bill does not go golfing." true
	// "Some birds sing." true
	// "It is not the case that you must leave." true
	// "" false
}

// TestNegate reads testdata/negate.txt, where "<>" holds in both directions, ">" in one, and a line with neither has no denial.
func TestNegate(t *testing.T) {
	table, err := os.ReadFile("testdata/negate.txt")
	if err != nil {
		t.Fatal(err)
	}
	check := func(sentence, want string) {
		if got, ok := english.Negate(sentence); got != want || ok != (want != "") {
			t.Errorf("Negate(%q) = %q, %v; want %q", sentence, got, ok, want)
		}
	}
	for line := range strings.Lines(string(table)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		sentence, denial, both := strings.Cut(line, " <> ")
		if both {
			check(denial, sentence)
		} else {
			sentence, denial, _ = strings.Cut(line, " > ")
		}
		check(sentence, denial)
	}
}

func TestNegateTakesAnyText(t *testing.T) {
	vocabulary := strings.Fields(`it is not the case that both no one none of some any all either neither nor or and , . ' n't 's
		there a never longer can must do does did have has been to Ann birds sing sings sang still than who é`)
	sentences := rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 9)
	for seed := range 5000 {
		sentence := strings.Join(sentences.Example(seed), " ")
		if denial, ok := english.Negate(sentence); ok == (denial == "") || ok && denial == sentence {
			t.Fatalf("Negate(%q) = %q, %v", sentence, denial, ok)
		}
	}
}

// TestNegatePublicPairs compares with the test sentences of github.com/dmlls/negate, contractions aside.
func TestNegatePublicPairs(t *testing.T) {
	table, err := os.ReadFile(testenv.Data(t, "negation/pairs.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	notStatement := regexp.MustCompile(`\?|^(A small|A piece|Not that|Do that|Make |For more)`)
	notDenial := regexp.MustCompile(`\b(must|should|shouldn't|ought|oughtn't|might)\b|^(I always|I really|Little|Not for)|prohibits and|will no do|^There exist|^It also`)
	spelt := strings.NewReplacer("can't", "cannot", "won't", "will not", "shan't", "shall not", "n't", " not",
		"'m", " am", "'re", " are", "'ve", " have", "'ll", " will", "'d", " had", "'s not been", " has not been", "'s not", " is not", "'s been", " has been", "'s done", " has done", "'s", " is")
	compared := 0
	for line := range strings.Lines(string(table)) {
		accepted := strings.Split(strings.TrimSpace(line), "\t")
		sentence := accepted[0]
		if notStatement.MatchString(sentence) || notDenial.MatchString(sentence) {
			continue
		}
		compared++
		got, _ := english.Negate(sentence)
		if !slices.ContainsFunc(accepted[1:], func(want string) bool { return spelt.Replace(want) == spelt.Replace(got) }) {
			t.Errorf("Negate(%q) = %q, want one of %q", sentence, got, accepted[1:])
		}
	}
	t.Logf("compared %d pairs", compared)
}
