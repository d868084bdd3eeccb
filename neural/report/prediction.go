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
	switch id := textCell(p.ID); {
	case p.Err != nil:
		_, err = fmt.Fprintf(w, "%s\terror: %s\n", id, textfile.Printable(p.Err.Error()))
	case p.Scores != nil:
		_, err = fmt.Fprintf(w, "%s\t%s\t%.4f\n", id, optionName(p.Answer()), p.Scores)
	default:
		_, err = fmt.Fprintf(w, "%s\t%.8g\n", id, p.Probability)
	}
	return err
}

// textCell puts an apostrophe before a text that a spreadsheet would run as a formula, or take for an opening quote.
func textCell(text string) string {
	text = textfile.Printable(text)
	trimmed := strings.TrimSpace(text)
	if _, notNumber := strconv.ParseFloat(trimmed, 64); notNumber != nil && strings.IndexAny(trimmed, `=+-@"`) == 0 {
		return "'" + text
	}
	return text
}

type jsonResult struct {
	Probability *float64     `json:"probability,omitempty"`
	Answer      *int         `json:"answer,omitempty"`
	Scores      []float64    `json:"scores,omitempty"`
	Bare        bool         `json:"bare,omitempty"`
	Truncated   bool         `json:"truncated,omitempty"`
	Error       string       `json:"error,omitempty"`
	Samples     []jsonResult `json:"samples,omitempty"`
}

func jsonOf(r score.Result) jsonResult {
	j := jsonResult{Bare: r.Bare, Truncated: r.Truncated}
	switch {
	case r.Err != nil:
		j.Error = r.Err.Error()
	case r.Scores != nil:
		j.Answer, j.Scores = new(r.Answer()), r.Scores
	default:
		j.Probability = &r.Probability
	}
	for _, sample := range r.Samples {
		j.Samples = append(j.Samples, jsonOf(sample))
	}
	return j
}

// WritePredictionJSON writes an answer as a line of JSON.
func WritePredictionJSON(w io.Writer, p score.Prediction) error {
	return json.NewEncoder(w).Encode(struct {
		ID string `json:"id"`
		jsonResult
	}{p.ID, jsonOf(p.Result)})
}
