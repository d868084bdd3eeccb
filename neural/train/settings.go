package train

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
)

// The encoders that are built in. Any other name is a folder, or a model on Hugging Face.
const (
	Looped = "looped"
	Tiny   = "tiny"
)

// The layouts in which a BERT reads rule data.
const (
	BySentence   = "sentences" // each sentence alone, under a looped core
	WholeContext = "context"   // one question behind its context, as in the PCT paper
)

// A Start is the choices on which the defaults of all other settings depend.
type Start struct {
	Preset  string `json:"preset"` // one of [Presets]
	Encoder string `json:"encoder"`
	Init    string `json:"init"` // a run whose model and weights to begin with

	// Layout is how a BERT reads rule data. It is [BySentence] for a pretrained encoder with no preset, unless
	// [Job.SettingsFor] finds that the data does not suit it. In [Settings], "" stands for [WholeContext].
	Layout string `json:"layout"`

	// LabelsFrom says whose labels of rule data count: "exact" for the solver's, or "file". If it is empty,
	// rows in the templates of RuleTaker-pro get the solver's, and RuleBERT's records keep their own.
	// Any other row whose label the solver disputes is then an error.
	LabelsFrom string `json:"labels_from"`
}

// Settings is everything that decides what a run learns. Get one from [Defaults].
type Settings struct {
	Start
	Seed      uint64  `json:"seed"`
	Holdout   float64 `json:"holdout"`   // the share of the data kept for validation
	Precision string  `json:"precision"` // of matrix products: "auto", "float32", "tf32", "bfloat16" or "int16"

	Loss   string `json:"loss"`   // for rule data: "wbce", "ce" or "mse"
	Labels string `json:"labels"` // for rule data: "all", "steps" or "question"

	OmitRules bool `json:"omit_rules"` // the model sees only the facts of rule data

	PCT      bool    `json:"pct"`
	PCTStart float64 `json:"pct_start"` // the share of the run before the constraints count
	PCTSteps string  `json:"pct_steps"` // "exact" or "all"
	Alpha    float64 `json:"alpha"`

	// The run ends at the first of these that is not 0. If all are, it takes a number of epochs that suits the data.
	Epochs  int     `json:"epochs"`
	Steps   int     `json:"steps"`
	Minutes float64 `json:"minutes"`
	// Patience ends it sooner, after so many validations without a better one.
	Patience int `json:"patience"`

	Batch      int `json:"batch"`       // questions; for looped and the sentence reader, theories
	Accumulate int `json:"accumulate"`  // batches in a step
	PassTokens int `json:"pass_tokens"` // the tokens that go through the model together; 0 for a default

	Rate        float64 `json:"lr"`
	Warmup      float64 `json:"warmup"`   // the share of the run over which the rate rises
	Cooldown    float64 `json:"cooldown"` // the last share, over which it falls to 0
	Beta1       float64 `json:"beta1"`
	Beta2       float64 `json:"beta2"`
	WeightDecay float64 `json:"weight_decay"`
	Clip        float64 `json:"clip"` // the largest norm of a gradient; 0 for any

	Head string `json:"head"` // for multiple choice: "path" or "plain"; "" is "plain"
	// KeepHead starts the head for multiple choice from the encoder's published one, if that is for entailment or multiple choice.
	KeepHead bool `json:"keep_head"`
	PathSettings

	Loops        int     `json:"loops"`         // of looped or the sentence reader; 0 to suit the depth of the data
	ReaderLayers int     `json:"reader_layers"` // of the BERT that read a sentence; 0 for a default
	Dropout      float64 `json:"dropout"`       // of a BERT; -1 for the model's own
	Freeze       int     `json:"freeze"`        // layers of a BERT, from the first, and its embeddings
	MaxTokens    int     `json:"max_tokens"`    // in a sequence of a BERT, or the units of a theory for looped; 0 for the model's own limit
	MaxOptions   int     `json:"max_options"`   // of a question; 0 for 256
}

// textEncoder is the default for all but theories.
const textEncoder = "FacebookAI/roberta-base"

// Defaults returns the settings for a kind of data. Any part of start may be empty.
func Defaults(kind dataset.Kind, start Start) (Settings, error) {
	s := Settings{
		Start: start, Head: "plain", PathSettings: paperPath(), Seed: 1, Precision: "auto", Loss: "wbce", Labels: "question",
		PCTStart: 0.25, PCTSteps: "exact", Alpha: 0.01, Batch: 16, Accumulate: 1, Dropout: -1,
		Rate: 2e-5, Warmup: 0.06, Cooldown: 0.94, Beta1: 0.9, Beta2: 0.999, WeightDecay: 0.01, Clip: 1,
	}
	if kind == dataset.MultipleChoice {
		s.Head, s.KeepHead = "path", true
	}
	if err := s.chooseModel(kind); err != nil {
		return Settings{}, err
	}
	if s.readsTheories() {
		s.Labels, s.PCTStart, s.Alpha, s.Batch = "all", 0.3, 0.02, 4
		s.Rate, s.Warmup, s.Cooldown, s.Beta2, s.WeightDecay = 1e-3, 0.03, 0.6, 0.98, 0
	}
	if s.Encoder == Looped || s.Encoder == Tiny {
		s.Precision, s.Rate = "float32", 1e-3
	}
	if s.Layout == BySentence {
		s.Rate = 3e-3
	}
	if s.LabelsFrom == "file" {
		s.Labels = "question"
	}
	if p, ok := presets[s.Preset]; ok {
		p.apply(&s)
	}
	return s, nil
}

// chooseModel fills in the encoder and its layout, and takes the shape of the model from the run to start from.
func (s *Settings) chooseModel(kind dataset.Kind) error {
	switch {
	case s.Preset != "" && !slices.Contains(Presets(), s.Preset):
		return fmt.Errorf("%w %q; choose one of %s", ErrNoPreset, s.Preset, strings.Join(Presets(), ", "))
	case s.Init != "":
		earlier, err := Stored(s.Init)
		if err != nil {
			return err
		}
		if s.Encoder != "" && s.Encoder != earlier.Encoder {
			return fmt.Errorf("%s is a run of %s, not of %s", s.Init, earlier.Encoder, s.Encoder)
		}
		if kind == dataset.Rules || earlier.Layout == BySentence {
			s.Layout = cmp.Or(s.Layout, earlier.Layout)
		}
		if s.Encoder = earlier.Encoder; earlier.Head == "path" {
			s.PathSettings = earlier.PathSettings
		}
	case s.Preset != "":
		s.Encoder = cmp.Or(s.Encoder, presets[s.Preset].encoder)
	case kind != dataset.Rules:
		s.Encoder = cmp.Or(s.Encoder, textEncoder)
	default:
		// The sentence reader learns the solver's reading of the text, which the file's labels may contradict.
		if s.Encoder = cmp.Or(s.Encoder, Looped); !s.builtIn() && s.LabelsFrom != "file" {
			s.Layout = cmp.Or(s.Layout, BySentence)
		}
	}
	return nil
}

// readsTheories reports whether an example is a theory with all its questions.
func (s *Settings) readsTheories() bool { return s.Encoder == Looped || s.Layout == BySentence }

// builtIn reports whether the run starts from no files.
func (s *Settings) builtIn() bool { return s.Init == "" && (s.Encoder == Looped || s.Encoder == Tiny) }
