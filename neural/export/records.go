package export

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/logictool/logictool/neural/prompt"
)

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type conversation struct {
	ID       string    `json:"id"`
	Messages []message `json:"messages"`
}

func (it item) conversation(reply string) conversation {
	return conversation{it.id, append(slices.Clip(it.prompt), message{"assistant", reply})}
}

type programRecord struct {
	conversation
	Program string `json:"program"`
}

// labels are the fields by which a record is read as rule data or as a question again, as grade does.
type labels struct {
	Context  *string     `json:"context,omitempty"`
	Question *string     `json:"question,omitempty"`
	Proba    json.Number `json:"proba,omitempty"`
	Options  []string    `json:"options,omitempty"`
	Answer   string      `json:"answer,omitempty"`

	Premise    string `json:"premise,omitempty"`
	Hypothesis string `json:"hypothesis,omitempty"`
	Label      string `json:"label,omitempty"`
}

func (it item) labels() labels {
	q := it.question
	switch q.Kind {
	case prompt.Choice:
		return labels{Context: &q.Context, Question: &q.Text, Options: q.Options, Answer: it.truth.Choice}
	case prompt.Entailment:
		label := map[string]string{"True": "entailment", "False": "not_entailment"}[it.truth.Choice]
		return labels{Premise: q.Context, Hypothesis: q.Text, Label: label}
	}
	proba := it.truth.String()
	if !strings.Contains(proba, ".") {
		proba += ".0" // or a reader that takes the column's type from its first rows may choose integers
	}
	return labels{Context: &q.Context, Question: &q.Text, Proba: json.Number(proba)}
}

// An rlRecord has the columns that verl asks for. TRL asks only for prompt, and passes the rest to the reward function.
type rlRecord struct {
	ID     string    `json:"id"`
	Prompt []message `json:"prompt"`
	labels
	DataSource  string      `json:"data_source"`
	Ability     string      `json:"ability"`
	RewardModel rewardModel `json:"reward_model"`
	ExtraInfo   extraInfo   `json:"extra_info"`
}

type rewardModel struct {
	Style       string `json:"style"`
	GroundTruth string `json:"ground_truth"`
}

type extraInfo struct {
	Index   int      `json:"index"`
	Options []string `json:"options,omitempty"`
}

func (it item) forRL(index int) rlRecord {
	source := "logictool/rules"
	if !it.truth.IsProbability() {
		source = "logictool/questions"
	}
	return rlRecord{it.id, it.prompt, it.labels(), source, "logic", rewardModel{"rule", it.truth.String()}, extraInfo{index, it.truth.Options}}
}

// A document is a question of a task for lm-evaluation-harness.
type document struct {
	ID     string `json:"id"`
	Prompt string `json:"prompt"`
	Target string `json:"target"`
	labels
}

func (it item) document() document {
	return document{it.id, it.prompt[0].Content, it.truth.String(), it.labels()}
}
