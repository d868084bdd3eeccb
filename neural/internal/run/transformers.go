package run

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/logictool/logictool/neural/internal/encoder"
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
