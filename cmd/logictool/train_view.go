package main

import (
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/logictool/logictool/neural/train"
)

// A trainView shows a run as it goes.
type trainView struct {
	c     *cli.Context
	rules bool
	begun bool

	bar       progress
	file      string // that the bar is downloading
	done      int    // what the bar has counted
	described time.Time
}

func (v *trainView) newBar(label string, total int) {
	v.bar.Close()
	v.bar, v.done = newProgress(v.c, label, total), 0
}

func (v *trainView) moveTo(done int) {
	v.bar.Add(done - v.done)
	v.done = done
}

func (v *trainView) warn(warning error) { warnf(v.c, "%v", warning) }

func (v *trainView) download(file string, done, total int64) {
	const megabyte = 1 << 20
	if file != v.file {
		v.file = file
		if total > 0 {
			total /= megabyte
		}
		v.newBar("downloading "+file+" (MB)", int(total))
	}
	v.moveTo(int(done / megabyte))
}

func (v *trainView) started(p train.Plan) {
	v.bar.Close()
	v.begun = true
	w := v.c.App.Writer
	fmt.Fprintf(w, "Training %d of %d weights on %s in %s, with about %d MB.\n", p.Trained, p.Weights, p.Device, p.Precision, 1+p.Memory>>20)
	fmt.Fprintf(w, "%s over %s, with %d more for validation.\n", counted(p.Steps, "step"), counted(p.Examples, "example"), p.Valid)
	switch p.Layout {
	case train.BySentence:
		fmt.Fprintln(w, "The encoder reads each sentence alone, under a looped core.")
	case train.WholeContext:
		fmt.Fprintln(w, "The encoder reads each question behind its whole context.")
	}
	if l, percent := p.Links, 100/float64(p.Examples); l != nil {
		fmt.Fprintf(w, "%.1f%% of the questions have a link between two statements; in %.1f%% it is a shared variable.\n", percent*float64(l.Any), percent*float64(l.Exact))
	}
	if p.Done > 0 {
		fmt.Fprintf(w, "Resuming after step %d.\n", p.Done)
	}
	v.newBar("training", p.Steps-p.Done)
	v.done = p.Done
}

// counted returns a number with a noun whose plural is regular.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (v *trainView) progress(p train.Progress) {
	if time.Since(v.described) > 200*time.Millisecond {
		v.described = time.Now()
		v.bar.Describe(fmt.Sprintf("loss %.4f, %.0f tokens/s", p.Loss, p.TokensPerSecond))
	}
	if p.Validation != nil {
		v.bar.Println(v.c.App.Writer, fmt.Sprintf("epoch %.1f, step %d: loss %.4f; %s", p.Epoch, p.Step, p.Loss, v.validation(p.Validation)))
	}
	v.moveTo(p.Step)
}

func (v *trainView) validation(valid *train.Validation) string {
	text := "validation " + v.measures(valid)
	switch {
	case valid.Unseen != nil:
		text += fmt.Sprintf("; without the %d in the training data, %s", valid.TrainedOn, v.measures(valid.Unseen))
	case valid.TrainedOn > 0:
		text += "; all of it is in the training data"
	}
	return text
}

func (v *trainView) measures(valid *train.Validation) string {
	share := fmt.Sprintf("%.1f%%", 100*valid.Accuracy)
	if valid.Constant > 0 { // a run of version 1 stored none
		share += fmt.Sprintf(" (best constant %.1f%%)", 100*valid.Constant)
	}
	if v.rules {
		return fmt.Sprintf("CA10 %s, L1 %.4f", share, valid.L1)
	}
	return fmt.Sprintf("accuracy %s, loss %.4f", share, valid.Loss)
}

func (v *trainView) finished(folder string, r train.Result) error {
	if r.Early {
		fmt.Fprintf(v.c.App.Writer, "Stopped early, after step %d.\n", r.Steps)
	}
	kept := fmt.Sprintf("step %d", r.Steps)
	if r.Best != nil {
		kept = fmt.Sprintf("step %d, the best: %s", r.Best.Step, v.validation(r.Best))
	}
	_, err := fmt.Fprintf(v.c.App.Writer, "%s holds the weights of %s.\n", folder, kept)
	return err
}
