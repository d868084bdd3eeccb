package run

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/hub"
	"github.com/logictool/logictool/neural/internal/weights"
)

// Pretrained returns a model from a hub or a folder, for a new head. Its weights are fetched by Fill.
// With keepHead, the new head starts from the published one, if that is for entailment or multiple choice.
func Pretrained(ctx context.Context, client *hub.Client, name string, keepHead bool) (*Model, error) {
	m, source, err := fetchDescription(ctx, client, name)
	if err != nil {
		return nil, err
	}
	head, err := m.readHead()
	keepHead = keepHead && err == nil
	m.Fill = func(ctx context.Context, e encoder.Encoder, seed uint64) error {
		paths, err := source.Weights(ctx)
		if err != nil {
			return err
		}
		w := e.Weights()
		missing, err := weights.Load(paths, w.Device, w.Tensors(), m.Config.Rename)
		for _, tensor := range missing {
			if !encoder.IsHead(tensor) {
				return fmt.Errorf("%s: the weights lack the tensor %s", name, tensor)
			}
		}
		w.Randomize(seed, func(tensor string) bool { return slices.Contains(missing, tensor) })
		if err != nil || !keepHead {
			return err
		}
		return head.copyTo(&m.Config, paths, w)
	}
	return m, m.fetchTokenizer(ctx, source)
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
	if m.Task = AnyTask; head.kind == multipleChoice {
		m.Task = Choice
	}
	m.Classes, m.Finished, m.MaxTokens = head.classes, true, m.Config.MaxTokens()
	m.Fill = func(ctx context.Context, e encoder.Encoder, _ uint64) error {
		paths, err := source.Weights(ctx)
		if err != nil {
			return err
		}
		w := e.Weights()
		missing, err := weights.Load(paths, w.Device, w.Tensors(), head.rename(&m.Config, w.Tensors()))
		if len(missing) > 0 {
			return fmt.Errorf("%s: the weights lack the tensor %s", name, transformersName(&m.Config, head.kind, missing[0]))
		}
		return err
	}
	return m, m.fetchTokenizer(ctx, source)
}

// Classes are the outputs of a model for entailment, by their places.
type Classes struct {
	Count, Entailment int
	Contradiction     int // −1 if the model does not tell it from the neutral class
}

// A publishedHead scores a pair of texts.
type publishedHead struct {
	kind    string   // multipleChoice or classification
	classes *Classes // nil if it gives one score
}

// readHead reads config.json, and says why if the model has no head that scores a pair.
func (m *Model) readHead() (publishedHead, error) {
	var config struct {
		Architectures []string       `json:"architectures"`
		Labels        map[int]string `json:"id2label"`
	}
	if err := json.Unmarshal(m.files[configFile], &config); err != nil {
		return publishedHead{}, fmt.Errorf("%s: %w", configFile, err)
	}
	switch architecture := strings.Join(config.Architectures, ", "); {
	case strings.HasSuffix(architecture, multipleChoice):
		return publishedHead{kind: multipleChoice}, nil
	case !strings.HasSuffix(architecture, classification):
		return publishedHead{}, fmt.Errorf("as a model (%s) it has no head for entailment or multiple choice: train it first", cmp.Or(architecture, m.Config.Type))
	case len(config.Labels) == 1:
		return publishedHead{kind: classification}, nil
	}
	classes := &Classes{Count: len(config.Labels), Entailment: -1, Contradiction: -1}
	for i := range len(config.Labels) {
		switch label := strings.ToLower(config.Labels[i]); {
		case strings.HasPrefix(label, "entail"):
			classes.Entailment = i
		case strings.HasPrefix(label, "contradict") && len(config.Labels) > 2:
			classes.Contradiction = i
		}
	}
	if classes.Entailment < 0 {
		return publishedHead{}, fmt.Errorf("as a model it has no class named entailment; if one means that, name it so in id2label of %s", configFile)
	}
	return publishedHead{classification, classes}, nil
}

// rename returns what gives the name among ours for a name in the published weights.
func (h publishedHead) rename(c *encoder.BERTConfig, ours []weights.Tensor) func(string) string {
	headNames := map[string]string{}
	for _, t := range ours {
		if encoder.IsHead(t.Name) {
			headNames[transformersName(c, h.kind, t.Name)] = t.Name
		}
	}
	return func(theirs string) string {
		if name := c.Rename(theirs); headNames[theirs] == "" && !encoder.IsHead(name) {
			return name
		}
		return headNames[theirs]
	}
}

// mix returns the share of each of the head's outputs in the score of an option.
func (h publishedHead) mix() []float32 {
	const doubt = 0.25 // a model for another task is far surer of an option than it has reason to be
	switch {
	case h.kind == multipleChoice:
		return []float32{1}
	case h.classes == nil:
		return []float32{doubt}
	}
	mix := slices.Repeat([]float32{-doubt / float32(h.classes.Count-1)}, h.classes.Count)
	mix[h.classes.Entailment] = doubt
	return mix
}

// copyTo gives a model for multiple choice the published pooler, and has it score the pooled output as the published head does.
func (h publishedHead) copyTo(c *encoder.BERTConfig, paths []string, w *weights.Set) error {
	mix := h.mix()
	outputs := weights.Tensor{Name: "classifier.weight", Shape: []int{len(mix), c.Width}, Buffer: w.Device.Alloc(len(mix) * c.Width)}
	wanted := append(slices.DeleteFunc(w.Tensors(), func(t weights.Tensor) bool { return !encoder.IsPooler(t.Name) }), outputs)
	if missing, err := weights.Load(paths, w.Device, wanted, h.rename(c, wanted)); err != nil || slices.Contains(missing, outputs.Name) {
		return err
	}
	rows, score := make([]float32, outputs.Len), make([]float32, c.Width)
	w.Device.Read(rows, outputs.Buffer)
	for i, x := range rows {
		score[i%c.Width] += mix[i/c.Width] * x
	}
	for _, t := range w.Tensors() {
		if strings.HasSuffix(t.Name, outputs.Name) { // the path head has more features, after the pooled ones
			w.Device.Write(t.Slice(0, c.Width), score)
		}
	}
	return w.Device.Err()
}
