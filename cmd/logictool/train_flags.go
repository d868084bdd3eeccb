package main

import (
	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/neural/train"
)

// A setting is a flag that overrides a field of train.Settings. Its default
// depends on the encoder, so its usage gives it.
type setting struct {
	name  string
	field any
	usage string
}

func settingFlags(s *train.Settings) []setting {
	return []setting{
		{"holdout", &s.Holdout, "validate on this `SHARE` of DATA; a question and its variants stay on one side"},
		{"seed", &s.Seed, "make every random choice from seed `N` (default: 1)"},
		{"epochs", &s.Epochs, "end after `N` passes over the data (default: 4; looped: enough for 100,000 theories; sentences: 40,000)"},
		{"steps", &s.Steps, "end after `N` steps"},
		{"minutes", &s.Minutes, "take as many steps as fit in `M` minutes"},
		{"patience", &s.Patience, "stop early after `N` validations without a better one"},
		{"batch", &s.Batch, "`N` questions a batch (default: 16; looped and sentences: 4 theories)"},
		{"accumulate", &s.Accumulate, "`N` batches a step (default: 1)"},
		{"pass-tokens", &s.PassTokens, "take a batch through the model `N` tokens at a time, or one example if that has more (default: 2048; looped: 128)"},
		{"precision", &s.Precision, "the `TYPE` of matrix products: float32, tf32, bfloat16, int16, or auto for the fastest (default: auto; looped and tiny: float32)"},

		{"head", &s.Head, "the `HEAD` for multiple choice: path, which is PathReasoner's, or plain (default: path)"},
		{"keep-head", &s.KeepHead, "=false draws a new head, where the encoder was published with one for entailment or multiple choice"},
		{"path-layers", &s.PathLayers, "`N` layers in the path head (default: 3)"},
		{"path-heads", &s.PathHeads, "`N` heads of attention in each (default: 4)"},
		{"diffusion-order", &s.DiffusionOrder, "diffuse attention up to order `N`; 1 is no diffusion (default: 2)"},
		{"in-atom-diffusion", &s.InAtomDiffusion, "α₁, the `SHARE` of the first order within atoms (default: 0.2)"},
		{"cross-atom-diffusion", &s.CrossAtomDiffusion, "β₁, its `SHARE` across atoms (default: 0)"},
		{"leaky-rate", &s.LeakyRate, "the `SLOPE` of LeakyReLU below 0 (default: 0.02)"},
		{"path-attention", &s.PathAttention, "=false leaves self-attention alone in the path head"},
		{"in-atom", &s.InAtom, "=false leaves out the attention within atoms"},
		{"cross-atom", &s.CrossAtom, "=false leaves out the attention across atoms"},
		{"graded-links", &s.GradedLinks, "=false joins two statements only if they are the same, and not if they are nearly so"},
		{"roles", &s.Roles, "=false does not tell a variable its place in its atom, or that it is negated"},

		{"loss", &s.Loss, "the `LOSS` for rule data: wbce, ce or mse (default: wbce)"},
		{"labels", &s.Labels, "`WHICH` facts of rule data are labelled: all, steps or question (default: question; looped and sentences: all)"},
		{"labels-from", &s.LabelsFrom, "`WHOSE` labels of rule data count: exact or file (default: exact for RuleTaker-pro's templates; other text must agree with its labels)"},
		{"omit-rules", &s.OmitRules, "show the model only the facts of rule data, in training and when it is scored"},
		{"pct", &s.PCT, "add the constraints of Probabilistic Constraint Training"},
		{"pct-start", &s.PCTStart, "the `SHARE` of the run before they count (default: 0.25; looped and sentences: 0.3)"},
		{"pct-steps", &s.PCTSteps, "`WHICH` steps of a proof are constraints: exact or all (default: exact)"},
		{"alpha", &s.Alpha, "the `RATE` at which their multipliers grow (default: 0.01; looped and sentences: 0.02)"},

		{"lr", &s.Rate, "the peak learning `RATE` (default: 2e-5; looped and tiny: 1e-3; sentences: 3e-3)"},
		{"warmup", &s.Warmup, "the `SHARE` of the run over which it rises (default: 0.06; looped and sentences: 0.03)"},
		{"cooldown", &s.Cooldown, "the last `SHARE`, over which it falls to 0 (default: 0.94; looped and sentences: 0.6)"},
		{"beta1", &s.Beta1, "AdamW's first `BETA` (default: 0.9)"},
		{"beta2", &s.Beta2, "AdamW's second `BETA` (default: 0.999; looped and sentences: 0.98)"},
		{"weight-decay", &s.WeightDecay, "AdamW's `DECAY` of matrices (default: 0.01; looped and sentences: 0)"},
		{"clip", &s.Clip, "the largest `NORM` of a gradient, or 0 for any (default: 1)"},

		{"layout", &s.Layout, "`HOW` a pretrained encoder reads rule data: sentences, each alone under a looped core, or context, as in the PCT paper (default: sentences, if it can follow most theories; presets and tiny: context)"},
		{"reader-layers", &s.ReaderLayers, "read a sentence with the first `N` layers of the encoder (default: 2)"},
		{"loops", &s.Loops, "apply the core of looped or sentences `N` times (default: 8, or more to suit the depth of the data)"},
		{"dropout", &s.Dropout, "the `RATE` of dropout (default: the model's own)"},
		{"freeze", &s.Freeze, "leave the embeddings and the first `N` layers as they are"},
		{"max-tokens", &s.MaxTokens, "a sequence has `N` tokens at most: the context of multiple choice is cut, and a longer theory, or for the sentence reader a longer sentence, is refused (default: the model's limit; looped leaves out a theory of more than 4096 units)"},
		{"max-options", &s.MaxOptions, "leave out a question with more than `N` options (default: 256)"},
	}
}

// quietFlag is a flag whose help does not show its zero value as a default.
type quietFlag struct{ cli.DocGenerationFlag }

func (quietFlag) GetDefaultText() string { return "" }
func (f quietFlag) String() string       { return cli.FlagStringer(f) }
func (quietFlag) IsVisible() bool        { return true }

func (s setting) flag() cli.Flag {
	switch s.field.(type) {
	case *bool:
		return &cli.BoolFlag{Name: s.name, Usage: s.usage, DisableDefaultText: true}
	case *int:
		return quietFlag{&cli.IntFlag{Name: s.name, Usage: s.usage}}
	case *uint64:
		return quietFlag{&cli.Uint64Flag{Name: s.name, Usage: s.usage}}
	case *float64:
		return quietFlag{&cli.Float64Flag{Name: s.name, Usage: s.usage}}
	}
	return &cli.StringFlag{Name: s.name, Usage: s.usage}
}

// read sets the field, if the flag was given.
func (s setting) read(c *cli.Context) {
	if !c.IsSet(s.name) {
		return
	}
	switch field := s.field.(type) {
	case *bool:
		*field = c.Bool(s.name)
	case *int:
		*field = c.Int(s.name)
	case *uint64:
		*field = c.Uint64(s.name)
	case *float64:
		*field = c.Float64(s.name)
	case *string:
		*field = c.String(s.name)
	}
}
