package word_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logictool/logictool/extract/english/word"
)

func Example() {
	base, _ := word.Verb("caught")
	fmt.Println(base, word.Inflect(base, word.Third))
	fmt.Println(word.Plural("wolf"), word.Article("honest"), word.Opposite("taller"))
	fmt.Println(word.Singular("wumpuses"))
	// Output:
	// catch catches
	// wolves an shorter
	// wumpus true
}

func TestVerbForms(t *testing.T) {
	for _, forms := range []string{
		"go goes went gone going", "try tries tried tried trying", "stop stops stopped stopped stopping",
		"make makes made made making", "catch catches caught caught catching", "die dies died died dying",
		"quiz quizzes",
		"galvanize galvanizes galvanized galvanized galvanizing", // not in the table
	} {
		words := strings.Fields(forms)
		for i, w := range words {
			form := word.Base << i
			if got := word.Inflect(words[0], form); got != w {
				t.Errorf("Inflect(%s, %d) = %s, want %s", words[0], form, got, w)
			}
			if base, can := word.Verb(w); base != words[0] || can&form == 0 {
				t.Errorf("Verb(%s) = %s, %b", w, base, can)
			}
		}
	}
}

func TestNounsGoBothWays(t *testing.T) {
	for pair := range strings.FieldsSeq(`cat:cats city:cities day:days box:boxes glass:glasses church:churches house:houses cause:causes
		virus:viruses bus:buses use:uses yumpus:yumpuses person:people fireman:firemen human:humans movie:movies tie:ties shoe:shoes`) {
		one, many, _ := strings.Cut(pair, ":")
		if got := word.Plural(one); got != many {
			t.Errorf("Plural(%s) = %s", one, got)
		}
		if got, plural := word.Singular(many); got != one || !plural {
			t.Errorf("Singular(%s) = %s, %v", many, got, plural)
		}
		if got, plural := word.Singular(one); got != one || plural {
			t.Errorf("Singular(%s) = %s, %v", one, got, plural)
		}
	}
}
