package train

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"strings"

	"github.com/logictool/logictool/dataset"
)

// A holdout chooses the records to validate on.
type holdout struct {
	share    float64
	theories map[string]bool // whether each original of rule data is held out, by its id; or nil
}

// has goes by the id of a question, or by the text of a theory. A variant follows its original.
func (h holdout) has(rec *dataset.Record) bool {
	switch {
	case h.share == 0:
		return false
	case len(rec.Rows) == 0:
		return heldOut(cmp.Or(rec.Source, rec.ID), h.share)
	}
	if held, ok := h.theories[rec.Source]; ok {
		return held
	}
	held := heldOut(rec.Rows[0].Context, h.share)
	if h.theories != nil && rec.Source == "" {
		h.theories[strings.Clone(rec.ID)] = held
	}
	return held
}

// heldOut decides by the key alone, so every seed and every file with more variants validates on the same questions.
func heldOut(key string, share float64) bool {
	sum := sha256.Sum256([]byte(key))
	return float64(binary.BigEndian.Uint64(sum[:])) < share*(1<<64)
}
