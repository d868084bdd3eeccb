package fingerprint

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
)

func question(id, source, context string, options ...string) dataset.Question {
	return dataset.Question{ID: id, Source: source, Context: context, Text: "What follows?", Options: options}
}

func TestAQuestionIsKnownHoweverItIsWritten(t *testing.T) {
	const wet, dry = "The family's road is wet all day.", "The family's road is dry all day."
	original, variant := question("1", "", "If it rains, we stay.", wet, dry), question("1-v1", "1", "We stay if it rains.", wet, dry)
	short, shortVariant := question("2", "", "It is 0.5.", "Yes", "No"), question("2-v1", "2", "0.5 it is.", "Yes", "No")
	for name, c := range map[string]struct {
		trained, asked dataset.Question
		want           bool
	}{
		"retyped":               {original, question("9", "", "IF it  rains ,we stay\n", dry, "The family’ s road is wet all day"), true},
		"another context":       {original, question("1", "", "If it snows, we stay.", wet, dry), false},
		"another option":        {original, question("1", "", original.Context, wet, "It is not."), false},
		"another number":        {short, question("2", "", "It is 05.", "Yes", "No"), false},
		"its variant":           {original, variant, true},
		"its original, new id":  {variant, question("9", "", original.Context, dry, wet), true},
		"its original, short":   {shortVariant, short, true},
		"unrelated, also short": {shortVariant, question("3", "", "It is 7.", "Yes", "No"), false},
	} {
		var s Set
		if s.AddQuestion(c.trained); s.HasQuestion(c.asked) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestRowsSurviveStorageWithoutTheirText(t *testing.T) {
	var stored, s Set
	stored.AddStatements("Dave is big. With a probability of 15.00 percent, big things are red.", "Dave is red.")
	stored.AddTheory("Erin is sad. Sad people are cold.")
	text, err := json.Marshal(&stored)
	if err != nil || json.Unmarshal(text, &s) != nil || strings.Contains(strings.ToLower(string(text)), "dave") {
		t.Fatalf("%s: %v", text, err)
	}
	for row, want := range map[[2]string]bool{
		{"with a probability of 15.00 percent , big things are red.Dave is big", "dave is red"}:   true,
		{"Dave is big. With a probability of 15.00 percent, big things are red.", "Dave is big."}: false,
		{"Dave is big. With a probability of 15.50 percent, big things are red.", "Dave is red."}: false,
		{"Sad people are cold. Erin is sad.", "Erin is not cold."}:                                true,
	} {
		if s.HasRow(dataset.Row{Context: row[0], Question: row[1]}) != want {
			t.Errorf("%q: want %v", row, want)
		}
	}
}
