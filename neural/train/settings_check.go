package train

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/encoder"
)

// Validate reports the first setting that is out of range, or does not fit the kind of data.
func (s *Settings) Validate(kind dataset.Kind) error {
	return cmp.Or(s.checkRanges(), s.checkKind(kind), s.checkLabels(), s.checkEncoder(), s.checkHead(kind))
}

func (s *Settings) checkRanges() error {
	const many = 1_000_000_000
	dropout := within("{Dropout}", s.Dropout, 0, 0.9)
	if s.Dropout == -1 {
		dropout = nil
	}
	return cmp.Or(
		oneOf("{Precision}", s.Precision, "auto", "float32", "tf32", "bfloat16", "int16"),
		oneOf("{Loss}", s.Loss, "wbce", "ce", "mse"),
		oneOf("{Labels}", s.Labels, "all", "steps", "question"),
		oneOf("{LabelsFrom}", cmp.Or(s.LabelsFrom, "exact"), "exact", "file"),
		oneOf("{Layout}", cmp.Or(s.Layout, WholeContext), BySentence, WholeContext),
		oneOf("{PCTSteps}", s.PCTSteps, "exact", "all"),
		within("{Holdout}", s.Holdout, 0, 0.9),
		within("{PCTStart}", s.PCTStart, 0, 1),
		within("{Alpha}", s.Alpha, 0, 100),
		within("{Epochs}", s.Epochs, 0, many),
		within("{Steps}", s.Steps, 0, many),
		within("{Minutes}", s.Minutes, 0, 1e6),
		within("{Patience}", s.Patience, 0, many),
		within("{Batch}", s.Batch, 1, many),
		within("{Accumulate}", s.Accumulate, 1, many),
		within("{PassTokens}", s.PassTokens, 0, many),
		within("{Rate}", s.Rate, 1e-12, 1e30),
		within("{Warmup}", s.Warmup, 0, 1),
		within("{Cooldown}", s.Cooldown, 0, 1),
		within("{Beta1}", s.Beta1, 0, 0.999999),
		within("{Beta2}", s.Beta2, 0, 0.999999),
		within("{WeightDecay}", s.WeightDecay, 0, 10),
		within("{Clip}", s.Clip, 0, 1e30),
		within("{Loops}", s.Loops, 0, encoder.MaxDepth),
		within("{ReaderLayers}", s.ReaderLayers, 0, encoder.MaxDepth),
		within("{Freeze}", s.Freeze, 0, many),
		within("{MaxTokens}", s.MaxTokens, 0, many),
		within("{MaxOptions}", s.MaxOptions, 0, many),
		dropout,
	)
}

// checkKind refuses a setting for rule data on multiple choice.
func (s *Settings) checkKind(kind dataset.Kind) error {
	const reason = " is for rule data, and this is multiple choice"
	switch {
	case kind != dataset.MultipleChoice:
		return nil
	case s.Encoder == Looped:
		return errors.New("the looped encoder is for rule data; for multiple choice, name a pretrained encoder or tiny")
	case s.PCT:
		return option.Errorf("{PCT}" + reason)
	case s.Labels != "question":
		return option.Errorf("{Labels}" + reason)
	case s.LabelsFrom != "":
		return option.Errorf("{LabelsFrom}" + reason)
	case s.Layout == BySentence:
		return errors.New("the sentence reader" + reason)
	case s.Loss == "mse":
		return errors.New("the loss mse" + reason)
	case s.OmitRules:
		return option.Errorf("{OmitRules}" + reason)
	}
	return nil
}

func (s *Settings) checkLabels() error {
	if s.LabelsFrom == "file" && s.Labels == "all" {
		return option.Errorf("{Labels} all takes every label from the solver, so it cannot go with {LabelsFrom} file")
	}
	return nil
}

func (s *Settings) checkEncoder() error {
	switch {
	case s.Encoder == Looped && (s.Freeze > 0 || s.Dropout > 0):
		return option.Errorf("{Freeze} and {Dropout} are not for the looped encoder")
	case s.Encoder == Looped && s.Layout != "":
		return option.Errorf("{Layout} is for a pretrained {Encoder}, and not for looped")
	case s.Layout == BySentence && s.Dropout > 0:
		return option.Errorf("the sentence reader leaves all of the pretrained encoder as it is; {Dropout} is for {Layout} context")
	case s.Layout != BySentence && s.ReaderLayers > 0:
		return option.Errorf("{ReaderLayers} is only for {Layout} sentences")
	case !s.readsTheories() && s.Loops > 0:
		return option.Errorf("{Loops} is only for the looped encoder, and for {Layout} sentences")
	}
	return nil
}

func (s *Settings) checkHead(kind dataset.Kind) error {
	switch {
	case s.KeepHead && kind != dataset.MultipleChoice:
		return option.Errorf("{KeepHead} is only for multiple choice")
	case s.Head != "path":
		return oneOf("{Head}", cmp.Or(s.Head, "plain"), "path", "plain")
	case kind != dataset.MultipleChoice:
		return errors.New("the head path is for multiple choice, and this is rule data")
	}
	return cmp.Or(
		within("{PathLayers}", s.PathLayers, 1, 64),
		within("{PathHeads}", s.PathHeads, 1, 1024),
		within("{DiffusionOrder}", s.DiffusionOrder, 1, 8),
		within("{LeakyRate}", s.LeakyRate, 0, 1),
		within("{InAtomDiffusion}", s.InAtomDiffusion, 0, 1),
		within("{CrossAtomDiffusion}", s.CrossAtomDiffusion, 0, 1),
	)
}

func oneOf(name, value string, choices ...string) error {
	if !slices.Contains(choices, value) {
		return option.Errorf(name+" is %q; choose one of %s", value, strings.Join(choices, ", "))
	}
	return nil
}

func within[T int | float64](name string, value, low, high T) error {
	if !(low <= value && value <= high) {
		return option.Errorf(name+" is %v; it must be from %v to %v", value, low, high)
	}
	return nil
}
