package columnar

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// featuresKey names the metadata in which Hugging Face describes the columns.
const featuresKey = "huggingface"

type metadata struct {
	Info struct {
		Features map[string]json.RawMessage `json:"features"`
	} `json:"info"`
}

// A classLabel is the feature of a column whose numbers stand for names.
type classLabel struct {
	Names []string `json:"names"`
	Type  string   `json:"_type"`
}

// A Reader streams the rows of a file.
type Reader struct {
	schema   *parquet.Schema
	root     *field
	metadata metadata
	rows     *parquet.Reader
	row      [1]parquet.Row
}

// NewReader reads the schema of a file.
func NewReader(in io.ReaderAt, size int64) (r *Reader, err error) {
	defer explain(&err)
	file, err := parquet.OpenFile(in, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, err
	}
	r = &Reader{schema: file.Schema(), rows: parquet.NewReader(file)}
	r.root = newRoot(r.schema.Fields())
	if text, ok := file.Lookup(featuresKey); ok {
		_ = json.Unmarshal([]byte(text), &r.metadata) // without it, the user is asked for the names of labels
	}
	return r, nil
}

// explain words an error for the user. It also stops the panics with which parquet-go meets some damage.
func explain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
	if *err != nil {
		*err = fmt.Errorf("the Parquet file is cut short or damaged (%w); fetch it again", *err)
	}
}

// LabelNames returns what the numbers stand for, in each column whose metadata says so.
func (r *Reader) LabelNames() map[string][]string {
	names := map[string][]string{}
	for column, feature := range r.metadata.Info.Features {
		var label classLabel
		if json.Unmarshal(feature, &label) == nil && label.Names != nil {
			names[column] = label.Names
		}
	}
	return names
}

// Next returns the next row as an object, or nil at the end.
func (r *Reader) Next() (row *jsontree.Value, err error) {
	defer explain(&err)
	if n, err := r.rows.ReadRows(r.row[:]); n == 0 {
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return nil, err
	}
	c := make(columns, r.root.end)
	for column, values := range r.row[0].Range {
		c[column] = values
	}
	return jsontree.Of(string(r.root.assembleOne(nil, c))), nil
}
