package dataset

import (
	"bytes"
	"io"
	"os"

	"github.com/logictool/logictool/dataset/internal/columnar"
)

// parquetRows is a Parquet file. The line of a record is its row, from 1.
type parquetRows struct {
	*columnar.Reader
	limit, row int
}

const parquetMagic = "PAR1"

// openParquet reads file in place if it can. Otherwise it holds stream in memory, since Parquet is read from its end.
func openParquet(file, stream io.Reader, limit int) (*parquetRows, error) {
	in := inPlace(file)
	if in == nil {
		data, err := io.ReadAll(stream)
		if err != nil {
			return nil, err
		}
		in = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	}
	r, err := columnar.NewReader(in, in.Size())
	return &parquetRows{Reader: r, limit: limit}, err
}

// inPlace returns nil unless in is a file that is not compressed.
func inPlace(in io.Reader) *io.SectionReader {
	file, _ := in.(*os.File)
	info, err := file.Stat()
	magic := make([]byte, len(parquetMagic))
	if _, _ = file.ReadAt(magic, 0); err != nil || string(magic) != parquetMagic {
		return nil
	}
	return io.NewSectionReader(file, 0, info.Size())
}

func (p *parquetRows) next() (entry, bool) {
	record, err := p.Next()
	p.row++
	e := entry{value: record, line: p.row, err: err, fatal: err != nil}
	if len(record.Raw()) > p.limit {
		e.err = tooLarge(p.limit)
	}
	return e, record != nil || err != nil
}

func (*parquetRows) format() Format        { return Parquet }
func (*parquetRows) style(...string) style { return lineStyle }
