package dataset

import (
	"path/filepath"
	"strings"
)

// A Format is a kind of file to write.
type Format string

// The formats. Each is named by its usual extension.
const (
	JSONLines Format = "jsonl"
	JSON      Format = "json" // an array
	CSV       Format = "csv"
	TSV       Format = "tsv"
	Parquet   Format = "parquet"
	Workbook  Format = "xlsx"
)

// FormatOf returns the format that the extension of a file's name stands for,
// before any ".gz". It returns "" for any other name.
func FormatOf(name string) Format {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	switch f := Format(strings.TrimPrefix(extension, ".")); f {
	case JSONLines, JSON, CSV, TSV, Parquet, Workbook:
		return f
	case "ndjson":
		return JSONLines
	}
	return ""
}
