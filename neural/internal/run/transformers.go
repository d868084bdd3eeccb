package run

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/hub"
	"github.com/logictool/logictool/neural/internal/weights"
)

// classNames holds how transformers begins the name of each type's models, as in BertForMultipleChoice.
var classNames = map[string]string{
	"bert": "Bert", "roberta": "Roberta", "xlm-roberta": "XLMRoberta", "distilbert": "DistilBert", "deberta-v2": "DebertaV2", "modernbert": "ModernBert",
}

// The heads of transformers that the plain head can be.
const (
	multipleChoice = "ForMultipleChoice"
	classification = "ForSequenceClassification"
)

// transformersName returns the name of one of our tensors in a model of transformers with some head.
func transformersName(c *encoder.BERTConfig, head, name string) string {
	prefix := c.Prefix()
	pooler, isPooler := strings.CutPrefix(name, "pooler.dense.")
	classifier, isClassifier := strings.CutPrefix(name, "classifier.")
	hasOwnHead := prefix == "roberta." && head == classification
	switch {
	case isPooler && hasOwnHead:
		return "classifier.dense." + pooler
	case isClassifier && hasOwnHead:
		return "classifier.out_proj." + classifier
	case isPooler && c.Type == "distilbert":
		return "pre_classifier." + pooler
	case isClassifier, isPooler && c.Type == "deberta-v2", strings.HasPrefix(name, "head."):
		return name
	}
	return prefix + name
}

// stored returns tensors under the names that they have in the run's weights.
func (m *Model) stored(tensors []weights.Tensor) []weights.Tensor {
	if m.TransformersHead != "" {
		for i, t := range tensors {
			tensors[i].Name = transformersName(&m.Config, m.TransformersHead, t.Name)
		}
	}
	return tensors
}

// ForTransformers has a run with the plain head stored so that transformers loads it whole: by
// AutoModelForMultipleChoice or, for rule data, by AutoModelForSequenceClassification with one label.
func (m *Model) ForTransformers() error {
	var config map[string]json.RawMessage // as they are: transformers refuses 2 in place of 2.0
	if err := json.Unmarshal(m.files[configFile], &config); err != nil {
		return err
	}
	// These describe the head and the numbers that the model was published with.
	for _, field := range []string{"architectures", "id2label", "label2id", "num_labels", "problem_type", "torch_dtype", "dtype"} {
		delete(config, field)
	}
	if m.TransformersHead = ""; m.Path == nil && m.Sentences == nil && !m.TanhPooler {
		if m.TransformersHead = classification; m.Task == Choice {
			m.TransformersHead = multipleChoice
		}
		config["architectures"] = fmt.Appendf(nil, "[%q]", classNames[m.Config.Type]+m.TransformersHead)
		config["id2label"], config["label2id"] = []byte(`{"0": "true"}`), []byte(`{"true": 0}`)
	}
	text, err := json.MarshalIndent(config, "", "  ")
	m.files[configFile] = text
	return err
}

// Classes are the outputs of a model for entailment, by their places.
type Classes struct {
	Count, Entailment int
	Contradiction     int // −1 if the model does not tell it from the neutral class
}

// Published returns somebody's model for entailment or multiple choice, from a hub or a folder,
// with its own head. One that gives a pair a single score, such as a reranker, serves too.
func Published(ctx context.Context, client *hub.Client, name string) (*Model, error) {
	m, source, err := fetchDescription(ctx, client, name)
	if err != nil {
		return nil, err
	}
	head, err := m.readHead()
	if err != nil {
		return nil, fmt.Errorf("%s: it has no %s, and so is no run; %w", name, InfoFile, err)
	}
	m.Finished, m.MaxTokens = true, m.Config.MaxTokens()
	m.Fill = func(ctx context.Context, e encoder.Encoder, _ uint64) error {
		paths, err := source.Weights(ctx)
		if err != nil {
			return err
		}
		w, headNames := e.Weights(), map[string]string{}
		for _, t := range w.Tensors() {
			if encoder.IsHead(t.Name) {
				headNames[transformersName(&m.Config, head, t.Name)] = t.Name
			}
		}
		missing, err := weights.Load(paths, w.Device, w.Tensors(), func(theirs string) string {
			if ours := m.Config.Rename(theirs); headNames[theirs] == "" && !encoder.IsHead(ours) {
				return ours
			}
			return headNames[theirs]
		})
		if len(missing) > 0 {
			return fmt.Errorf("%s: the weights lack the tensor %s", name, transformersName(&m.Config, head, missing[0]))
		}
		return err
	}
	return m, m.fetchTokenizer(ctx, source)
}

// readHead sets the task and the classes from config.json, and returns the kind of head.
func (m *Model) readHead() (string, error) {
	var config struct {
		Architectures []string       `json:"architectures"`
		Labels        map[int]string `json:"id2label"`
	}
	if err := json.Unmarshal(m.files[configFile], &config); err != nil {
		return "", fmt.Errorf("%s: %w", configFile, err)
	}
	switch architecture := strings.Join(config.Architectures, ", "); {
	case strings.HasSuffix(architecture, multipleChoice):
		m.Task = Choice
		return multipleChoice, nil
	case !strings.HasSuffix(architecture, classification):
		return "", fmt.Errorf("as a model (%s) it has no head for entailment or multiple choice: train it first", cmp.Or(architecture, m.Config.Type))
	}
	if m.Task = AnyTask; len(config.Labels) == 1 {
		return classification, nil
	}
	m.Classes = &Classes{Count: len(config.Labels), Entailment: -1, Contradiction: -1}
	for i := range len(config.Labels) {
		switch label := strings.ToLower(config.Labels[i]); {
		case strings.HasPrefix(label, "entail"):
			m.Classes.Entailment = i
		case strings.HasPrefix(label, "contradict") && len(config.Labels) > 2:
			m.Classes.Contradiction = i
		}
	}
	if m.Classes.Entailment < 0 {
		return "", fmt.Errorf("as a model it has no class named entailment; if one means that, name it so in id2label of %s", configFile)
	}
	return classification, nil
}
