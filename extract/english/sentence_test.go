package english

import (
	"fmt"
	"strings"
	"testing"
)

func TestSentences(t *testing.T) {
	// | marks each boundary, and ^ the end of a label or list marker.
	for _, want := range []string{
		"It rains. |We stay! |Do you? |Yes.",
		"Dr. Lee met Mr. J. R. Smith at 5 p.m. on Monday. |They left.",
		"It was made in the U.S. |It sold well.",
		"The U. S. Army left in 1200 B. C. , they say.",
		"Take fruit, e.g. Plums, or nuts, etc. |Then rest.",
		"Acme Inc. makes them. |See No. 5 and Fig. 2.",
		"He needs vitamin C. |Oranges have it.",
		"If A then B. |B is false.",
		"It costs $3.50 or 5. 7 percent. |It rose in 1990. |20 shops closed.",
		"It is hot.|The sun is out.|We swim.",
		"See www.Example.com or notes.txt today.",
		`He said, "Stop." |We stopped.`,
		`They answered "Yes. " |This shows it.`,
		`"Is it far?" she asked. |"It is. |Go on."`,
		"It is old (see p. 4. It says so) and dry. |We left.",
		"It fell.[3] |**It rose.** |<b>It fell. </b> |It stayed.",
		"Well... perhaps not. |We wait.",
		"Ann: ^It rains. |Police chief: ^It does not.",
		"M: ^Hello\n|W: ^Hi there",
		"m : ^hi , how are you ? |f : ^fine . |and you ?",
		"The rule is simple: Be on time at 10:30.",
		"We know: |(1) ^A is red; |(2) ^B is blue.|(3) ^C is green.",
		"Steps:\n|1. ^Mix it\n|2. ^Bake it\n|- ^Eat it",
		"A line that an editor has wrapped at a fixed width, near\nLondon, goes on here.\n\n|A title\n|More text.",
		"下雨了。|我们不去！",
	} {
		text := strings.NewReplacer("|", "", "^", "").Replace(want)
		var got strings.Builder
		at := 0
		for i, s := range Sentences(text) {
			got.WriteString(text[at:s.Start])
			if i > 0 {
				got.WriteString("|")
			}
			if s.Body > s.Start {
				got.WriteString(text[s.Start:s.Body] + "^")
			}
			got.WriteString(text[s.Body:s.End])
			at = s.End
		}
		if got.String() != want {
			t.Errorf("\n got %q\nwant %q", got.String(), want)
		}
	}
}

func TestIsEnglish(t *testing.T) {
	for text, want := range map[string]bool{
		"If it rains, we stay.": true,
		"42":                    true,
		"Los Angeles lies near El Monte, and La Brea is in it.": true,
		"The sign says 出口 above the door.":                      true,
		"Si llueve, nos quedamos en casa porque el río crece.":  false,
		"S'il pleut, nous restons à la maison et je lis.":       false,
		"Wenn es regnet, bleiben wir zu Hause.":                 false,
		"Если идёт дождь, мы остаёмся дома.":                    false,
	} {
		if IsEnglish(text) != want {
			t.Errorf("IsEnglish(%q) = %v", text, !want)
		}
	}
}

func ExampleSentences() {
	for _, s := range Sentences("Ann: Dr. Lee paid $2.50.He left.") {
		fmt.Printf("%d-%d %q\n", s.Start, s.End, s.Text)
	}
	// Output:
	// 0-24 "Ann: Dr. Lee paid $2.50."
	// 24-32 "He left."
}

func ExampleTokens() {
	for _, t := range Tokens("The dog chases cars, doesn't it?") {
		fmt.Print(t.Text, "/", t.Tag, " ")
	}
	// Output: The/DT dog/NN chases/VBZ cars/NNS ,/, does/VBZ n't/RB it/PRP ?/.
}

// FuzzSentences checks that no text is lost or moved, and that any sentence can be tagged and offered to Negate.
func FuzzSentences(f *testing.F) {
	f.Add("Ann: \"Dr. Lee isn't in.\" (1) Some birds sing; b) <b>none</b> must go at 5 p.m. [2]\n- It's 3.5… é。")
	f.Add("Either no one has ever been there or she ate some cake, and both of them can't stay.")
	f.Fuzz(func(t *testing.T, text string) {
		at := 0
		for _, s := range Sentences(text) {
			follows := s.Start >= at && strings.TrimSpace(text[at:s.Start]) == ""
			if !follows || s.Text == "" || s.Text != text[s.Start:s.End] || s.Body < s.Start || s.Body > s.End {
				t.Fatalf("%+v after byte %d", s, at)
			}
			at = s.End
			for _, token := range Tokens(s.Text) {
				if token.Text != s.Text[token.Start:token.End] {
					t.Fatalf("%+v in %q", token, s.Text)
				}
			}
			if denial, ok := Negate(s.Text); ok == (denial == "") {
				t.Fatalf("Negate(%q) = %q, %v", s.Text, denial, ok)
			}
		}
		if strings.TrimSpace(text[at:]) != "" {
			t.Fatalf("%q is lost", text[at:])
		}
	})
}
