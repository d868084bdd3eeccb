package augment

import (
	"bytes"
	"encoding/json"

	"github.com/logictool/logictool/extract"
)

const traceVersion = 1

// A traceLine says how one variant came about.
type traceLine struct {
	ID       string       `json:"id"`
	Source   string       `json:"source"`
	Text     string       `json:"text"`
	Original extract.Path `json:"original"`
	Path     extract.Path `json:"path"`
	Steps    []string     `json:"steps"`
	Version  int          `json:"version"`
}

// Trace returns a line of JSON for each of the variants from [Augmenter.Record], with its atoms and steps.
func Trace(variants []Variant) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, v := range variants {
		steps := make([]string, len(v.Steps))
		for i, step := range v.Steps {
			steps[i] = step.String()
		}
		if err := encoder.Encode(traceLine{v.Record.ID, v.Record.Source, v.Text, v.Original, v.Path, steps, traceVersion}); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

// Counts sums up the variants of many records. The zero value is ready for use.
type Counts struct {
	Records        int
	ChangedRecords int // those that have a variant with a changed path
	Changed        int // variants with a changed path
	Reworded       int // the other variants
}

// Add counts the variants of one record.
func (c *Counts) Add(variants []Variant) {
	changed := 0
	for _, v := range variants {
		if v.Changed() {
			changed++
		}
	}
	c.Records++
	c.ChangedRecords += min(changed, 1)
	c.Changed += changed
	c.Reworded += len(variants) - changed
}
