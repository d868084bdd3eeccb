package train

import (
	"errors"
	"maps"
	"slices"
)

// A preset is an encoder, and changes to the settings of a pretrained one.
type preset struct {
	encoder string
	apply   func(*Settings)
}

const paperEncoder = "FacebookAI/roberta-large"

var presets = map[string]preset{
	"pathreasoner-reclor": {paperEncoder, func(s *Settings) { s.Epochs, s.Rate, s.MaxTokens, s.WeightDecay = 20, 5e-6, 384, 0 }},
	"pathreasoner-logiqa": {paperEncoder, func(s *Settings) {
		s.Epochs, s.Rate, s.MaxTokens, s.WeightDecay, s.InAtomDiffusion, s.CrossAtomDiffusion = 20, 5e-6, 512, 0, 0.1, 0.1
	}},
	"pct-ruletaker-pro": {paperEncoder, func(s *Settings) { s.Epochs, s.Rate, s.WeightDecay, s.Loss, s.PCT = 4, 1e-5, 0.1, "ce", true }},
	"pct-rulebert":      {paperEncoder, func(s *Settings) { s.Epochs, s.Rate, s.WeightDecay, s.Freeze, s.PCT = 4, 2e-6, 0.1, 22, true }},

	// Freezing half the layers spares them the backward pass.
	"reclor-cpu": {"cross-encoder/nli-deberta-v3-xsmall", func(s *Settings) {
		s.Head, s.KeepHead = "plain", false
		s.Epochs, s.Batch, s.Rate, s.Cooldown, s.Freeze, s.Dropout, s.MaxTokens = 2, 8, 1e-4, 0.6, 6, 0, 256
	}},
}

// Presets lists the names of the papers' settings, and of our recipe for ReClor on a CPU.
func Presets() []string { return slices.Sorted(maps.Keys(presets)) }

// ErrNoPreset says that a name is not among [Presets].
var ErrNoPreset = errors.New("there is no preset")
