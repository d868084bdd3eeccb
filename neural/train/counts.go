package train

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/feature"
)

// counts says what became of the questions of a split.
type counts struct {
	questions    int
	truncated    int
	mislabelled  int // rows whose probability is not the exact one
	withoutSteps int // rows that have no steps, and that the exact solver cannot answer

	disputed refusals // rows in other text than the published, whose label is not that of our reading
	skipped  refusals // questions that cannot be used
	tooLong  refusals // of those, the ones whose theory does not fit in a sequence
	needed   int      // the tokens of the longest of these
}

// refusals counts questions, and keeps the reason for one of them.
type refusals struct {
	n      int
	reason error
}

func (r *refusals) add(other refusals) { r.n, r.reason = r.n+other.n, cmp.Or(r.reason, other.reason) }

func (c *counts) skip(place *dataset.Record, questions int, why error) {
	one := counts{skipped: refusals{questions, place.Errorf("%w", why)}}
	if long, ok := errors.AsType[feature.TooLongError](why); ok {
		one.tooLong, one.needed = one.skipped, long.Needed
	}
	c.add(one)
}

func (c *counts) add(other counts) {
	c.questions += other.questions
	c.truncated += other.truncated
	c.mislabelled += other.mislabelled
	c.withoutSteps += other.withoutSteps
	c.disputed.add(other.disputed)
	c.skipped.add(other.skipped)
	if c.tooLong.add(other.tooLong); other.needed > c.needed {
		c.tooLong.reason, c.needed = other.tooLong.reason, other.needed
	}
}

// report warns of what was left out or changed. It fails where the user has to choose.
func (c *counts) report(job *Job, l labelling, split string) error {
	switch {
	case c.disputed.n > 0:
		return option.Errorf("%w. %d of %d %s questions differ so, and our reading may be the wrong one; say which to use with {LabelsFrom} file or {LabelsFrom} exact",
			c.disputed.reason, c.disputed.n, c.questions, split)
	case c.tooLong.n > 0 && !job.SkipBad:
		return option.Errorf("%w. %d of %d %s questions are too long, and this is the longest; raise {MaxTokens} if the model has the positions, or leave them out with {SkipBad}",
			c.tooLong.reason, c.tooLong.n, c.questions, split)
	case c.skipped.n > 0 && c.skipped.n == c.questions:
		if l.supervised {
			return option.Errorf("%w; the sentence reader can use no other question either: try {Layout} context", c.skipped.reason)
		}
		return fmt.Errorf("%w; no other question can be used either", c.skipped.reason)
	case c.skipped.n > 0:
		job.warnf("%d of %d %s questions are left out; the first: %w", c.skipped.n, c.questions, split, c.skipped.reason)
	}
	if c.truncated > 0 {
		job.warnf("%d of %d %s questions are too long for {MaxTokens}, and lose the end of their context", c.truncated, c.questions, split)
	}
	if c.mislabelled > 0 {
		used := "the exact one is used"
		if l.from == "file" {
			used = "the file's is used, as asked"
		}
		job.warnf("%d of %d %s questions have a probability that their text does not give; %s", c.mislabelled, c.questions, split, used)
	}
	if c.withoutSteps > 0 && (l.constraints || l.labels == "steps") {
		job.warnf("%d of %d %s questions give no steps to learn from: the file has none, and the exact solver cannot answer them", c.withoutSteps, c.questions, split)
	}
	return nil
}
