package columnar

import (
	"cmp"
	"encoding/json"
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

	groups   []parquet.RowGroup // that follow the one being read
	cursors  []*cursor
	rowsLeft int64
}

// NewReader reads the schema of a file.
func NewReader(in io.ReaderAt, size int64) (r *Reader, err error) {
	defer explain(&err)
	file, err := parquet.OpenFile(in, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, err
	}
	r = &Reader{schema: file.Schema(), groups: file.RowGroups()}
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
	for ; r.rowsLeft == 0; r.groups = r.groups[1:] {
		if len(r.groups) == 0 {
			return nil, nil
		}
		r.rowsLeft, r.cursors = r.groups[0].NumRows(), nil
		for _, chunk := range r.groups[0].ColumnChunks() {
			r.cursors = append(r.cursors, &cursor{pages: chunk.Pages(), unread: chunk.NumValues()})
		}
	}
	r.rowsLeft--
	c := make(columns, len(r.cursors))
	for i, cursor := range r.cursors {
		if c[i], err = cursor.nextRow(); err != nil {
			return nil, err
		}
	}
	return jsontree.Of(string(r.root.assembleOne(nil, c))), nil
}

// A cursor reads one column of a group of rows.
type cursor struct {
	pages  parquet.Pages
	unread int64
	values []parquet.Value
}

func (c *cursor) nextRow() (row []parquet.Value, err error) {
	for n := 1; ; n++ {
		for n >= len(c.values) && c.unread > 0 {
			if err := c.readPage(); err != nil {
				return nil, err
			}
		}
		if n == len(c.values) || c.values[n].RepetitionLevel() == 0 {
			row, c.values = c.values[:n], c.values[n:]
			return row, nil
		}
	}
}

// nextPage passes over the empty page that Arrow may write before the last row of a list, on which
// parquet-go panics. If a page with values is lost that way, the column ends early, which is an error.
func (c *cursor) nextPage() (page parquet.Page, err error) {
	defer func() {
		if recover() != nil {
			page, err = c.pages.ReadPage()
		}
	}()
	return c.pages.ReadPage()
}

func (c *cursor) readPage() error {
	page, err := c.nextPage()
	if err != nil {
		return err
	}
	values := make([]parquet.Value, page.NumValues())
	if n, err := page.Values().ReadValues(values); n < len(values) {
		return cmp.Or(err, io.ErrUnexpectedEOF)
	}
	c.values, c.unread = append(c.values, values...), c.unread-page.NumValues()
	return nil
}
