package train

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/logictool/logictool/dataset"
)

// The encoders that are built in. Any other name is a folder, or a model on Hugging Face.
const (
	Looped = "looped"
	Tiny   = "tiny"
)

// A Start is the choices on which the defaults of all other settings depend.
type Start struct {
	Preset  string `json:"preset"` // one of [Presets]
	Encoder string `json:"encoder"`
	Init    string `json:"init"` // a run whose model and weights to begin with

	// LabelsFrom says whose labels of rule data count: "exact" for the solver's, or "file". If it is empty,
	// rows in the templates of RuleTaker-pro get the solver's, and RuleBERT's records keep their own.
	// Any other row whose label the solver disputes is then an error.
	LabelsFrom string `json:"labels_from"`
}

// Settings is addAllFacts that decides what a run learns. Get one from [Defaults].
type Settings struct {
	Start
	Seed      uint64  `json:"seed"`
	Holdout   float64 `json:"holdout"`   // the share of the data kept for validation
	Precision string  `json:"precision"` // of matrix products: "auto", "float32", "tf32" or "bfloat16"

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

	Batch      int `json:"batch"`       // questions; for looped, theories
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
	PathSettings

	Loops      int     `json:"loops"`       // of looped; 0 to suit the depth of the data
	Dropout    float64 `json:"dropout"`     // of a BERT; -1 for the model's own
	Freeze     int     `json:"freeze"`      // layers of a BERT, from the first, and its embeddings
	MaxTokens  int     `json:"max_tokens"`  // in a sequence of a BERT, or the units of a theory for looped; 0 for the model's own limit
	MaxOptions int     `json:"max_options"` // of a question; 0 for 256
}

const paperEncoder = "FacebookAI/roberta-large"

// presets holds the settings of the papers, as changes to those of a pretrained encoder.
var presets = map[string]func(*Settings){
	"pathreasoner-reclor": func(s *Settings) { s.Epochs, s.Rate, s.MaxTokens, s.WeightDecay = 20, 5e-6, 384, 0 },
	"pathreasoner-logiqa": func(s *Settings) {
		s.Epochs, s.Rate, s.MaxTokens, s.WeightDecay, s.InAtomDiffusion, s.CrossAtomDiffusion = 20, 5e-6, 512, 0, 0.1, 0.1
	},
	"pct-ruletaker-pro": func(s *Settings) { s.Epochs, s.Rate, s.WeightDecay, s.Loss, s.PCT = 4, 1e-5, 0.1, "ce", true },
	"pct-rulebert":      func(s *Settings) { s.Epochs, s.Rate, s.WeightDecay, s.Freeze, s.PCT = 4, 2e-6, 0.1, 22, true },
}

// Presets lists the names of the papers' settings.
func Presets() []string {
	return []string{"pathreasoner-reclor", "pathreasoner-logiqa", "pct-ruletaker-pro", "pct-rulebert"}
}

// ErrNoPreset says that a name is not among [Presets].
var ErrNoPreset = errors.New("there is no preset")

// Defaults returns the settings for a kind of data. Any part of start may be empty.
func Defaults(kind dataset.Kind, start Start) (Settings, error) {
	preset, head, path := presets[start.Preset], "plain", paperPath()
	if kind == dataset.MultipleChoice {
		head = "path"
	}
	switch {
	case start.Preset != "" && preset == nil:
		return Settings{}, fmt.Errorf("%w %q; choose one of %s", ErrNoPreset, start.Preset, strings.Join(Presets(), ", "))
	case start.Init != "":
		earlier, err := Stored(start.Init)
		if err != nil {
			return Settings{}, err
		}
		if start.Encoder != "" && start.Encoder != earlier.Encoder {
			return Settings{}, fmt.Errorf("%s is a run of %s, not of %s", start.Init, earlier.Encoder, start.Encoder)
		}
		if start.Encoder = earlier.Encoder; earlier.Head == "path" {
			path = earlier.PathSettings
		}
	case preset != nil:
		start.Encoder = cmp.Or(start.Encoder, paperEncoder)
	case kind == dataset.Rules:
		start.Encoder = cmp.Or(start.Encoder, Looped)
	default:
		start.Encoder = cmp.Or(start.Encoder, "FacebookAI/roberta-base")
	}
	s := Settings{
		Start: start, Head: head, PathSettings: path, Seed: 1, Precision: "auto", Loss: "wbce", Labels: "question",
		PCTStart: 0.25, PCTSteps: "exact", Alpha: 0.01, Batch: 16, Accumulate: 1, Dropout: -1,
		Rate: 2e-5, Warmup: 0.06, Cooldown: 0.94, Beta1: 0.9, Beta2: 0.999, WeightDecay: 0.01, Clip: 1,
	}
	switch start.Encoder {
	case Looped:
		s.Precision, s.Labels, s.PCTStart, s.Alpha, s.Batch = "float32", "all", 0.3, 0.002, 4
		s.Rate, s.Warmup, s.Cooldown, s.Beta2, s.WeightDecay = 1e-3, 0.03, 0.6, 0.98, 0
	case Tiny:
		s.Precision, s.Rate = "float32", 1e-3
	}
	if start.LabelsFrom == "file" {
		s.Labels = "question"
	}
	if preset != nil {
		preset(&s)
	}
	return s, nil
}

// builtIn reports whether the run starts from no files.
func (s *Settings) builtIn() bool { return s.Init == "" && (s.Encoder == Looped || s.Encoder == Tiny) }
