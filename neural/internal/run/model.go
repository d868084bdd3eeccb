package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/feature"
	"github.com/logictool/logictool/neural/internal/hub"
	"github.com/logictool/logictool/neural/internal/tokenizer"
	"github.com/logictool/logictool/neural/internal/weights"
)

// A Model is the description of an encoder, and knows where its first weights come from.
type Model struct {
	Info

	// Of a BERT:
	Config    encoder.BERTConfig
	Frozen    int
	Classes   *Classes // of a published model for entailment
	tokenizer *tokenizer.Tokenizer
	files     map[string][]byte // config.json and the like, as they came

	Extract   []extract.Option // for the extractor of a path head, after the run's own rules
	extractor *lazyExtractor

	// Fill gives an encoder of this model its weights. Those that no file has are drawn from the seed.
	Fill func(ctx context.Context, e encoder.Encoder, seed uint64) error
}

func newModel(info Info) *Model {
	return &Model{Info: info, files: map[string][]byte{}, extractor: &lazyExtractor{}, Fill: fromScratch}
}

func fromScratch(_ context.Context, e encoder.Encoder, seed uint64) error {
	e.Weights().Randomize(seed, func(string) bool { return true })
	return nil
}

// Looped returns an untrained looped encoder.
func Looped(loops int) *Model {
	c := encoder.DefaultLooped(loops, feature.LoopedVocabulary())
	return newModel(Info{Looped: &c})
}

// Tiny returns a small untrained BERT with a vocabulary from texts.
func Tiny(texts iter.Seq[string]) (*Model, error) {
	const vocabulary = 8000
	m := newModel(Info{})
	m.tokenizer = tokenizer.Train(texts, vocabulary)
	config, err := encoder.TinyBERT(m.tokenizer.Size())
	if err != nil {
		return nil, err
	}
	m.files = map[string][]byte{configFile: config, tokenizerFile: m.tokenizer.JSON()}
	m.Config, err = encoder.ParseBERTConfig(config)
	return m, err
}

// fetchDescription reads the config.json of a model from a hub or a folder.
func fetchDescription(ctx context.Context, client *hub.Client, name string) (*Model, *hub.Model, error) {
	source, err := client.Open(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	m := newModel(Info{})
	if err = m.readConfig(source.Dir); err != nil && source.Revision != "" { // the path is the cache's
		err = fmt.Errorf("%s: %w", name, err)
	}
	return m, source, err
}

func (m *Model) fetchTokenizer(ctx context.Context, source *hub.Model) error {
	if _, err := source.Tokenizer(ctx); err != nil {
		return err
	}
	return m.readTokenizer(source.Dir)
}

// Open returns the model of a run. Fill reads the weights that the run kept, and
// draws those of a head that the model has been given since.
func Open(dir string) (*Model, error) {
	m, err := Read(dir)
	if err != nil {
		return nil, err
	}
	stored, err := m.New(&device.Tally{})
	if err != nil {
		return nil, textfile.Named(dir, err)
	}
	kept := map[string]bool{}
	for _, t := range stored.Weights().Tensors() {
		kept[t.Name] = true
	}
	asStored := *m // a run that starts from this one may change its task and its head
	m.Fill = func(_ context.Context, e encoder.Encoder, seed uint64) error {
		w := e.Weights()
		w.Randomize(seed, func(name string) bool { return !kept[name] })
		wanted := slices.DeleteFunc(w.Tensors(), func(t weights.Tensor) bool { return !kept[t.Name] })
		return weights.LoadAll(filepath.Join(dir, WeightsFile), w.Device, asStored.stored(wanted))
	}
	return m, m.checkSize(dir, stored)
}

// Verify reads all that scoring needs of a run, and reports what is missing or damaged.
func Verify(ctx context.Context, dir string) error {
	m, err := Open(dir)
	if err != nil {
		return err
	}
	e, err := m.New(&device.Tally{})
	if err != nil {
		return err
	}
	return m.Fill(ctx, e, 0)
}

// Read returns the model of a run, without its weights.
func Read(dir string) (*Model, error) {
	info, err := ReadInfo(dir)
	m := newModel(info)
	if err != nil || info.Looped != nil {
		return m, err
	}
	if err := m.readConfig(dir); err != nil {
		return nil, err
	}
	m.TanhPooler = m.TanhPooler || info.Version == 1 && m.Config.Type == "distilbert"
	m.Config.TanhPooler = m.TanhPooler
	if err := m.readTokenizer(dir); err != nil {
		return nil, err
	}
	return m, cmp.Or(m.verify(dir, configFile, m.files[configFile]), m.verify(dir, tokenizerFile, m.files[tokenizerFile]))
}

// checkSize reports weights that are missing or too few, before a damaged
// description can ask for more memory than there is.
func (m *Model) checkSize(dir string, e encoder.Encoder) error {
	count, _ := e.Weights().Count()
	path := filepath.Join(dir, WeightsFile)
	switch stat, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && !m.Finished:
		return fmt.Errorf("%s: the run has not finished, and holds no weights", dir)
	case err != nil:
		return textfile.Named(path, err)
	case stat.Size() < 4*int64(count):
		return fmt.Errorf("%s: this is not a whole safetensors file: it has %d bytes, and the model %d", path, stat.Size(), 4*int64(count))
	}
	return nil
}

func (m *Model) readConfig(dir string) error {
	path := filepath.Join(dir, configFile)
	text, err := textfile.ReadFile(path)
	if err != nil {
		return err
	}
	m.files = map[string][]byte{configFile: []byte(text)}
	if m.Config, err = encoder.ParseBERTConfig(m.files[configFile]); err != nil {
		return textfile.Named(path, err)
	}
	return nil
}

func (m *Model) readTokenizer(dir string) (err error) {
	if m.tokenizer, err = tokenizer.Load(filepath.Join(dir, tokenizerFile)); err != nil {
		return err
	}
	m.files[tokenizerFile] = m.tokenizer.JSON()
	// We do not read this one, but transformers takes the casing from it.
	if text, err := textfile.ReadFile(filepath.Join(dir, tokenizerConfigFile)); err == nil {
		m.files[tokenizerConfigFile] = []byte(text)
	}
	return nil
}

// Describe writes everything about the model but its weights. It begins with
// run.json, so that whatever a crash leaves is a run, and can be described again.
func (m *Model) Describe(dir string) error {
	if err := m.WriteInfo(dir); err != nil {
		return err
	}
	for name, content := range m.files {
		if err := atomicfile.WriteFile(filepath.Join(dir, name), content, true); err != nil {
			return err
		}
	}
	return nil
}

// SaveWeights replaces the weights that a run keeps.
func (m *Model) SaveWeights(dir string, e encoder.Encoder) error {
	w := e.Weights()
	return weights.Save(filepath.Join(dir, WeightsFile), w.Device, m.stored(w.Tensors()), map[string]string{"format": "pt"}) // as transformers expects
}
