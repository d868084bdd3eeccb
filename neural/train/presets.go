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

	// Freezing the lower layers spares them the backward pass.
	"reclor-cpu": {"cross-encoder/nli-deberta-v3-xsmall", func(s *Settings) {
		onCPU(s)
		s.Head, s.KeepHead, s.Epochs, s.Rate, s.Freeze = "plain", false, 2, 1e-4, 6
	}},
	"reclor-cpu-large": {"cross-encoder/nli-deberta-v3-large", func(s *Settings) {
		onCPU(s)
		s.Epochs, s.Rate, s.Freeze = 1, 4e-5, 14
	}},
}

// onCPU suits a run that can afford only a pass or two over its data.
func onCPU(s *Settings) { s.Batch, s.Cooldown, s.Dropout, s.MaxTokens = 8, 0.6, 0, 256 }

// Presets lists the names of the papers' settings, and of our recipes for ReClor on a CPU.
func Presets() []string { return slices.Sorted(maps.Keys(presets)) }

// ErrNoPreset says that a name is not among [Presets].
var ErrNoPreset = errors.New("there is no preset")
