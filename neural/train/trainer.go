package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/pct"
	"github.com/logictool/logictool/neural/internal/run"
)

// A trainer is a run under way.
type trainer struct {
	job     *Job
	folder  *folder
	model   *run.Model
	encoder encoder.Encoder

	batcher   *batcher
	valid     []*example
	optimizer *optimizer
	predictor *run.Predictor

	plan    Plan
	record  record
	state   state
	plateau plateauWatch
}

// newTrainer prepares the examples and, if the run fits in memory, the graphs.
func newTrainer(ctx context.Context, job *Job, f *folder, model *run.Model, c *corpus) (*trainer, error) {
	s := &job.Settings
	dev, err := run.Device(job.Device, job.warn)
	if err != nil {
		return nil, err
	}
	factors, err := device.Precision(s.Precision, dev)
	if err != nil {
		return nil, err
	}
	// Reading text needs no weights, so a model that is only counted serves.
	budget, err := newBudget(model, dev, factors)
	if err != nil {
		return nil, err
	}
	t := &trainer{job: job, folder: f, model: model, batcher: &batcher{size: s.Batch * s.Accumulate, seed: s.Seed}}
	t.record = record{Settings: *s, Data: c.fingerprint, Device: dev.String(), Precision: factors.String(), Coverage: c.coverage()}
	t.record.VariantsFollow = job.variantsFollow
	if err := t.prepare(ctx, budget.encoder, c); err != nil {
		return nil, err
	}

	o := newObjective(s.Loss, t.batcher.examples, model.ReadsTheories())
	t.plan = Plan{Device: dev.String(), Precision: factors.String(), Examples: len(t.batcher.examples), Valid: len(t.valid), Layout: s.Layout}
	if model.Path != nil {
		t.plan.Links = countLinks(t.batcher.examples)
		t.record.Links = t.plan.Links
	}
	t.plan.Weights, t.plan.Trained = budget.encoder.Weights().Count()
	lanes := run.Lanes(dev, budget.encoder, t.batcher.size)
	passTokens, need, err := budget.fit(ctx, t, o, len(lanes))
	if err != nil {
		return nil, err
	}
	t.plan.Memory = need.total()

	if t.encoder, err = model.New(dev); err != nil {
		return nil, err
	}
	if t.optimizer, err = newOptimizer(t.encoder, lanes, s, o, factors, passTokens); err != nil {
		return nil, err
	}
	// With the largest pass first, the buffers never have to grow.
	if _, err := t.optimizer.gradient(ctx, slices.Repeat(need.pass, len(lanes)), &pct.Multipliers{}, 0); err != nil {
		return nil, err
	}
	if len(t.valid) > 0 {
		t.predictor, err = run.NewPredictor(t.encoder, factors, passTokens)
	}
	return t, err
}

func (t *trainer) prepare(ctx context.Context, n *run.Network, c *corpus) error {
	training, validation := t.job.Settings.labellings()
	training.cut, validation.cut = c.cutTheories, c.cutTheories
	examples, seen, err := prepare(ctx, n, training, c.train, &c.memoryGuard)
	if err == nil {
		err = seen.report(t.job, training, "training")
	}
	if err != nil {
		return err
	}
	if training.constraints && !slices.ContainsFunc(examples, func(ex *example) bool { return len(ex.constraints) > 0 }) {
		return option.Errorf("{PCT} needs proofs, and no training question has a step to use")
	}
	t.batcher.examples, t.record.Skipped, t.record.Truncated = examples, seen.skipped.n, seen.truncated

	if t.valid, seen, err = prepare(ctx, n, validation, c.valid, &c.memoryGuard); err != nil {
		return err
	}
	if err := seen.report(t.job, validation, "validation"); err != nil {
		return err
	}
	c.train, c.valid = nil, nil
	const many = 1000
	if len(examples) > many {
		runtime.GC() // the text is the largest thing so far, and is needed no more
	}
	return nil
}

// begin starts a new run, whose minutes count from begun.
func (t *trainer) begin(ctx context.Context, begun time.Time) error {
	s := &t.job.Settings
	fetching := time.Now()
	if err := t.model.Fill(ctx, t.encoder, s.Seed); err != nil {
		return err
	}
	t.record.Steps = s.length(t.batcher)
	if s.Minutes > 0 {
		steps, err := t.stepsUntil(ctx, begun.Add(time.Since(fetching)+time.Duration(s.Minutes*float64(time.Minute))))
		if err != nil {
			return err
		}
		t.record.Steps = min(t.record.Steps, steps)
	}
	return t.folder.create(t.job, t.model, &t.record)
}

// resume goes on from the checkpoint or, if the run was stopped before its first, from the start.
func (t *trainer) resume(ctx context.Context, earlier *record) error {
	if earlier.Device != t.record.Device || earlier.Precision != t.record.Precision {
		t.job.warnf("the run began on %s in %s, so its weights will differ a little from those of an unbroken run", earlier.Device, earlier.Precision)
	}
	t.record = *earlier
	if earlier.hasCheckpoint {
		if err := t.restore(ctx); err != nil {
			return err
		}
		return t.folder.describe(t.model, &t.record) // a run of an earlier version gets what it lacks
	}
	t.job.warnf("%s has no checkpoint, so the run starts again from its first step", t.folder.path)
	if err := t.model.Fill(ctx, t.encoder, t.job.Settings.Seed); err != nil {
		return err
	}
	return t.folder.describe(t.model, &t.record)
}

func (t *trainer) train(ctx context.Context) (Result, error) {
	job, st, steps := t.job, &t.state, t.record.Steps
	if t.plan.Steps, t.plan.Done = steps, st.Step; job.Started != nil {
		job.Started(t.plan)
	}
	if err := t.folder.writeMetrics(st.Log); err != nil {
		return Result{}, err
	}
	t.plateau = newPlateauWatch(t.optimizer.objective, t.batcher.examples, &job.Settings, steps)
	saved, interval := time.Now(), cmp.Or(job.SaveEvery, 5*time.Minute)
	for st.Due || st.Step < steps && !t.outOfPatience() {
		err := t.advance(ctx)
		if ctx.Err() != nil {
			return Result{}, cmp.Or(t.save(), fmt.Errorf("stopped at step %d of %d, and saved: %w", st.Step, steps, ctx.Err()))
		}
		if err == nil && time.Since(saved) >= interval {
			err, saved = t.save(), time.Now()
		}
		if err != nil {
			return Result{}, err
		}
	}
	if st.Best == nil { // nothing has tried the weights of the last step yet
		if _, err := t.gradient(ctx, t.batcher.batch(0)[:1], 0); err != nil && ctx.Err() == nil {
			return Result{}, err
		}
	}
	result := Result{Steps: st.Step, Best: st.Best, Early: st.Step < steps}
	return result, t.finish(result)
}

func (t *trainer) outOfPatience() bool {
	return t.job.Settings.Patience > 0 && t.state.Stale >= t.job.Settings.Patience
}

// advance takes a step, and validates if that is due. Whichever of them ctx cuts short leaves no trace.
func (t *trainer) advance(ctx context.Context) (err error) {
	st, steps, perEpoch := &t.state, t.record.Steps, t.batcher.perEpoch()
	if !st.Due {
		if err := t.step(ctx); err != nil {
			return err
		}
		st.Due = t.valid != nil && (st.Step == steps || st.Step%validationGap(steps, perEpoch) == 0)
	}
	var v *Validation
	if st.Due {
		if v, err = t.validate(ctx); err != nil {
			return t.explain(err)
		}
		st.Due = false
	}
	if v != nil || st.Step == steps || st.Step%max(1, steps/loggedLines) == 0 {
		err = t.log(v)
	}
	if t.job.Progress != nil {
		t.job.Progress(Progress{st.Step, steps, float64(st.Step) / float64(perEpoch), st.Recent.Loss, st.Recent.Speed, v})
	}
	return err
}

func (t *trainer) step(ctx context.Context) error {
	s, st, steps, start := &t.job.Settings, &t.state, t.record.Steps, time.Now()
	seen, err := t.gradient(ctx, t.batcher.batch(st.Step), s.Seed*0x9e3779b97f4a7c15+uint64(st.Step)<<32)
	if err != nil {
		return err
	}
	t.optimizer.update(st.Step+1, s.rate(st.Step, steps), seen.norm)
	st.Lambda.Grow(t.alpha(st.Step), &seen.violations)
	st.note(&seen, time.Since(start))
	t.watchPlateau()
	return nil
}

// alpha returns the rate at which a step raises the multipliers.
func (t *trainer) alpha(step int) float64 {
	s := &t.job.Settings
	since := step - int(s.PCTStart*float64(t.record.Steps))
	if !s.PCT || since < 0 {
		return 0
	}
	return pct.Alpha(s.Alpha, since/t.batcher.perEpoch())
}

// gradient fails if the run has diverged.
func (t *trainer) gradient(ctx context.Context, batch []*example, seed uint64) (outcome, error) {
	seen, err := t.optimizer.gradient(ctx, batch, &t.state.Lambda, seed)
	if sum := seen.loss + seen.norm; err == nil && (math.IsNaN(sum) || math.IsInf(sum, 0)) {
		err = run.ErrNotFinite
	}
	return seen, t.explain(err)
}

// explain adds advice to the error of a run that has diverged.
func (t *trainer) explain(err error) error {
	if !errors.Is(err, run.ErrNotFinite) {
		return err
	}
	s := &t.job.Settings
	advice := "start again with {Rate} below %v"
	if t.record.Precision != "float32" {
		advice += ", or with {Precision} float32"
	}
	if s.Clip == 0 {
		advice += ", or with {Clip}"
	}
	return option.Errorf("after step %d, the loss is not a finite number; "+advice, t.state.Step, s.Rate)
}
