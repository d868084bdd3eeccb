package export

import (
	"strings"
	"testing"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/grade"
	"github.com/logictool/logictool/problog/ruletaker"
)

func TestEachReplyEarnsTheRewardAndNoPromptDoes(t *testing.T) {
	var rows []dataset.Row
	err := ruletaker.Generate(t.Context(), ruletaker.Options{Theories: 12, Depth: 5, Wording: "number"}, func(s *ruletaker.Sample) error {
		rows = append(rows, s.Rows...)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range []Exporter{{For: SFT}, {For: SFT, AnswerOnly: true}, {For: Program}} {
		if err := e.choosePrompt(); err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			record, err := e.row(t.Context(), row)
			if err != nil {
				t.Fatal(err)
			}
			if p, ok := record.(programRecord); ok {
				record = p.conversation
			}
			for _, m := range record.(conversation).Messages {
				r, err := grade.New().Row(t.Context(), &e.Key, row, m.Content)
				isReply := m.Role == "assistant"
				if err != nil || (r.Reward == 1) != isReply || (r.Answer != nil) != isReply || isReply && r.FirstWrongStep != nil {
					t.Fatalf("%s: %+v, %v for\n%s", e.For, r, err, m.Content)
				}
				if isReply && e.AnswerOnly == strings.Contains(m.Content, "\n") {
					t.Fatalf("with AnswerOnly %v the reply is\n%s", e.AnswerOnly, m.Content)
				}
			}
		}
	}
}
