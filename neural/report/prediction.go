package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/logictool/logictool/internal/textfile"
	"github.com/logictool/logictool/neural/score"
)

// WritePrediction writes an answer as one line, with tabs between its fields.
func WritePrediction(w io.Writer, p score.Prediction) (err error) {
	switch id := idCell(p.ID); {
	case p.Err != nil:
		_, err = fmt.Fprintf(w, "%s\terror: %s\n", id, textfile.Printable(p.Err.Error()))
	case p.Scores != nil:
		_, err = fmt.Fprintf(w, "%s\t%s\t%.4f\n", id, optionName(p.Answer()), p.Scores)
	default:
		_, err = fmt.Fprintf(w, "%s\t%.8g\n", id, p.Probability)
	}
	return err
}

// idCell puts an apostrophe before an id that a spreadsheet would run as a formula, or take for an opening quote.
func idCell(id string) string {
	id = textfile.Printable(id)
	text := strings.TrimSpace(id)
	if _, notNumber := strconv.ParseFloat(text, 64); notNumber != nil && strings.IndexAny(text, `=+-@"`) == 0 {
		return "'" + id
	}
	return id
}

// WritePredictionJSON writes an answer as a line of JSON.
func WritePredictionJSON(w io.Writer, p score.Prediction) error {
	line := struct {
		ID          string    `json:"id"`
		Probability *float64  `json:"probability,omitempty"`
		Answer      *int      `json:"answer,omitempty"`
		Scores      []float64 `json:"scores,omitempty"`
		Truncated   bool      `json:"truncated,omitempty"`
		Error       string    `json:"error,omitempty"`
	}{ID: p.ID, Truncated: p.Truncated}
	switch {
	case p.Err != nil:
		line.Error = p.Err.Error()
	case p.Scores != nil:
		line.Answer, line.Scores = new(p.Answer()), p.Scores
	default:
		line.Probability = &p.Probability
	}
	return json.NewEncoder(w).Encode(line)
}
