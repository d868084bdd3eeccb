package columnar

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// A codec turns the values of a column into JSON, and back into the same values.
type codec interface {
	toJSON(parquet.Value) string
	fromJSON(*jsontree.Value) (parquet.Value, error)
}

func logicalType(t parquet.Type) format.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

func codecFor(t parquet.Type) codec {
	switch logical := logicalType(t).(type) {
	case *format.StringType, *format.EnumType:
		return text{}
	case *format.JsonType:
		return embedded{}
	case *format.NullType:
		return nothing{}
	case *format.IntType:
		return integer{t.Kind(), int(logical.BitWidth), !logical.IsSigned}
	case *format.DecimalType:
		return decimal{t, int(logical.Scale)}
	case *format.DateType:
		return instant{t.Kind(), 24 * time.Hour, time.DateOnly}
	case *format.TimestampType:
		layout := "2006-01-02T15:04:05.999999999"
		if logical.IsAdjustedToUTC {
			layout = time.RFC3339Nano
		}
		return instant{t.Kind(), logical.Unit.Value.Duration(), layout}
	}
	switch kind := t.Kind(); kind {
	case parquet.Boolean:
		return boolean{}
	case parquet.Int32, parquet.Int64:
		return integer{kind, t.Length(), false}
	case parquet.Float, parquet.Double:
		return float{t.Length()}
	}
	return binary{t}
}

type text struct{}

func (text) toJSON(v parquet.Value) string { return jsontree.Quote(string(v.ByteArray())) }

func (text) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	return parquet.ByteArrayValue([]byte(v.String())), nil
}

// embedded is JSON within Parquet.
type embedded struct{}

func (embedded) toJSON(v parquet.Value) string {
	if !json.Valid(v.ByteArray()) {
		return text{}.toJSON(v)
	}
	return string(v.ByteArray())
}

func (embedded) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	return parquet.ByteArrayValue([]byte(v.Raw())), nil
}

// nothing is the type of a column that has only nulls.
type nothing struct{}

func (nothing) toJSON(parquet.Value) string                     { return "null" }
func (nothing) fromJSON(*jsontree.Value) (parquet.Value, error) { return parquet.Value{}, errMisfit }

type boolean struct{}

func (boolean) toJSON(v parquet.Value) string { return strconv.FormatBool(v.Boolean()) }

func (boolean) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	b, err := strconv.ParseBool(v.Raw())
	return parquet.BooleanValue(b), err
}

type integer struct {
	kind     parquet.Kind
	bits     int
	unsigned bool
}

func (c integer) toJSON(v parquet.Value) string {
	if c.unsigned {
		return strconv.FormatUint(v.Uint64()&(math.MaxUint64>>(64-c.bits)), 10)
	}
	return strconv.FormatInt(intOf(v), 10)
}

func (c integer) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	if c.unsigned {
		n, err := strconv.ParseUint(v.Raw(), 10, c.bits)
		return intValue(c.kind, int64(n)), err
	}
	n, err := strconv.ParseInt(v.Raw(), 10, c.bits)
	return intValue(c.kind, n), err
}

func intOf(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func intValue(kind parquet.Kind, n int64) parquet.Value {
	if kind == parquet.Int32 {
		return parquet.Int32Value(int32(n))
	}
	return parquet.Int64Value(n)
}

// A float that is not finite becomes null, as in pandas' JSON.
type float struct{ bits int }

func (c float) toJSON(v parquet.Value) string {
	f := v.Double()
	if c.bits == 32 {
		f = float64(v.Float())
	}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return "null"
	}
	return string(jsontree.Float(f, c.bits))
}

func (c float) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	f, err := strconv.ParseFloat(v.Raw(), c.bits)
	if c.bits == 32 {
		return parquet.FloatValue(float32(f)), err
	}
	return parquet.DoubleValue(f), err
}

// An instant is a date or a time, stored as the units since 1970, and shown in ISO 8601.
type instant struct {
	kind   parquet.Kind
	unit   time.Duration
	layout string
}

func (c instant) toJSON(v parquet.Value) string {
	n, perSecond := intOf(v), int64(time.Second/c.unit)
	t := time.Unix(n*int64(c.unit/time.Second), 0)
	if perSecond > 0 {
		t = time.Unix(n/perSecond, n%perSecond*int64(c.unit))
	}
	return jsontree.Quote(t.UTC().Format(c.layout))
}

func (c instant) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	t, err := time.Parse(c.layout, v.String())
	if c.unit > time.Second {
		return intValue(c.kind, t.Unix()/int64(c.unit/time.Second)), err
	}
	return intValue(c.kind, t.Unix()*int64(time.Second/c.unit)+int64(t.Nanosecond())/int64(c.unit)), err
}

// A decimal is stored times 10^scale, as an integer or in big-endian two's complement.
type decimal struct {
	parquet.Type
	scale int
}

func (c decimal) factor() *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(c.scale)), nil)
}

func (c decimal) toJSON(v parquet.Value) string {
	n := big.NewInt(intOf(v))
	if c.Kind() > parquet.Int64 {
		b := v.ByteArray()
		if n.SetBytes(b); n.BitLen() == 8*len(b) {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
		}
	}
	return new(big.Rat).SetFrac(n, c.factor()).FloatString(c.scale)
}

func (c decimal) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	x, ok := new(big.Rat).SetString(v.Raw())
	if !ok || !x.Mul(x, new(big.Rat).SetInt(c.factor())).IsInt() {
		return parquet.Value{}, errMisfit
	}
	if c.Kind() <= parquet.Int64 {
		return intValue(c.Kind(), x.Num().Int64()), nil
	}
	b := make([]byte, max(c.Length(), x.Num().BitLen()/8+1))
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(8*len(b)))
	return binary{c.Type}.value(new(big.Int).Mod(x.Num(), modulus).FillBytes(b))
}

// binary is any other bytes, such as an image, in base64.
type binary struct{ parquet.Type }

func (binary) toJSON(v parquet.Value) string {
	return `"` + base64.StdEncoding.EncodeToString(v.Bytes()) + `"`
}

func (c binary) fromJSON(v *jsontree.Value) (parquet.Value, error) {
	b, err := base64.StdEncoding.DecodeString(v.String())
	if err != nil {
		return parquet.Value{}, err
	}
	return c.value(b)
}

func (c binary) value(b []byte) (parquet.Value, error) {
	const int96Bytes = 12
	if size, isFixed := map[parquet.Kind]int{parquet.FixedLenByteArray: c.Length(), parquet.Int96: int96Bytes}[c.Kind()]; isFixed && len(b) != size {
		return parquet.Value{}, errMisfit
	}
	return c.Kind().Value(b), nil
}
