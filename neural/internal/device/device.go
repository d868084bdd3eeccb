// Package device says what a processor must do to run our models. The graph
// and everything above it see only this interface and its opaque buffers.
package device

// A Buffer is Len numbers in a device's memory.
type Buffer struct {
	Memory      any // the device's own handle, or nil for no buffer
	Offset, Len int
}

// Slice returns n numbers from start on.
func (b Buffer) Slice(start, n int) Buffer { return Buffer{b.Memory, b.Offset + start, n} }

// Exists reports whether b is a buffer, and not the zero value.
func (b Buffer) Exists() bool { return b.Memory != nil }

// A Matrix is a buffer of rows that follow each other.
type Matrix struct {
	Buffer
	Rows, Cols int
}

// A Device runs kernels, for one goroutine at a time. Every method whose name
// ends in Back adds to the gradients that it is given, unless it says otherwise.
type Device interface {
	// String describes the device to a user.
	String() string
	// Supports reports whether products in e are native, and so worth using.
	Supports(e Element) bool
	// Split returns up to n devices that share this one's memory and divide its cores.
	Split(n int) []Device
	// Err returns the device's first failure. After one its methods do nothing, so
	// ask before trusting what Read or SumSquares gave.
	Err() error

	// Alloc returns n zeros. They are freed when nothing refers to them.
	Alloc(n int) Buffer
	Write(dst Buffer, src []float32)
	Read(dst []float32, src Buffer)
	Zero(dst Buffer)
	Copy(dst, src Buffer)

	// Add sets dst to a + b. It may be a.
	Add(dst, a, b Buffer)
	// SumRows adds every row of src to dst.
	SumRows(dst Buffer, src Matrix)
	MatMul(p Product)

	// Mix sets dst to m·src.
	Mix(dst, src Matrix, m *Sparse)
	MixBack(dSrc, dDst Matrix, m *Sparse)

	// Paste sets the columns of dst from col on to src.
	Paste(dst, src Matrix, col int)
	PasteBack(dSrc, dDst Matrix, col int)

	// Norm normalises each row of src, and leaves two numbers a row in stats.
	Norm(dst, src Matrix, gain, bias, stats Buffer, epsilon float32)
	NormBack(dSrc, dDst, src Matrix, gain, stats, dGain, dBias Buffer)

	// Activate sets dst, which may be src, to f(src).
	Activate(dst, src Buffer, f Activation)
	// ActivateBack multiplies d by the slope of f at src.
	ActivateBack(d, src Buffer, f Activation)
	// GeGLU sets dst to the GELU of the left half of src, times its right half.
	GeGLU(dst, src Matrix)
	GeGLUBack(dSrc, dDst, src Matrix)
	// Gate sets each row of dst to that of src, times the sigmoid of its number in gates.
	Gate(dst, src Matrix, gates Buffer)
	GateBack(dSrc Matrix, dGates Buffer, dDst, src Matrix, gates Buffer)
	// Dropout sets dst, which may be src, to src under a mask.
	Dropout(dst, src Buffer, m Mask)

	// Kept returns how many numbers Attend leaves to AttendBack, for each head.
	Kept(g *Groups) int
	Attend(dst Matrix, a Attention)
	// AttendBack leaves out dBias if it does not exist. Dst is as Attend left it.
	AttendBack(dQKV, dDst, dst Matrix, dBias Buffer, a Attention)
	// Rotate turns the queries and the keys of qkv in place.
	Rotate(qkv Matrix, r Rotation)
	// RelativeBias sets bias to the scores that r describes, laid out by r.Groups.
	RelativeBias(bias Buffer, r Relative)
	RelativeBiasBack(dQKV, dPositions Matrix, dBias Buffer, r Relative)
	// Match sets bias to the scores of the word match, laid out by m.Groups.
	Match(bias Buffer, gates Matrix, pairs Buffer, m *Match)
	MatchBack(dGates Matrix, dPairs, dBias Buffer, gates Matrix, m *Match)
	// Diffuse sets bias to the sum of powers that d describes, laid out by d.Groups.
	Diffuse(bias Buffer, scores Matrix, d *Diffusion)
	DiffuseBack(dScores Matrix, dBias Buffer, scores Matrix, d *Diffusion)

	// Differentiate sets grad to the gradient of l at logits, and adds its terms to totals.
	Differentiate(grad, totals, logits Buffer, l *Loss)
	SumSquares(all ...Buffer) float64
	// Optimize takes one step of AdamW for each parameter.
	Optimize(all []Parameter, u Update)
}

// A Card is a device with memory of its own.
type Card interface {
	Device
	// Memory returns the bytes that are left for buffers, and those of the whole card.
	Memory() (free, total int64)
	// Footprint returns the most that weights or activations take, given their
	// bytes in Float32 and the factors of their products.
	Footprint(bytes int64, factors Element) int64
}

// A Product is C = A·B + Bias, or C += A·B.
type Product struct {
	C, A, B        Matrix
	TransA, TransB bool   // the matrix holds the transpose of the factor
	Bias           Buffer // a row, or none
	Accumulate     bool
	Factors        Element // what A and B are rounded to; sums are always in Float32
}

// An Activation is a function of one number.
type Activation uint8

// The activations. GELU is the exact one, x·Φ(x).
const (
	GELU Activation = iota
	Tanh
	ReLU
)

// A Mask drops a share Rate of a buffer's places, chosen by Key alone, and
// scales the others by 1/(1 − Rate).
type Mask struct {
	Key  uint32
	Rate float32
}

// A Parameter is weights with their gradient, and with the running averages of that and of its square.
type Parameter struct {
	Weight, Grad, Mean, Square Buffer
	Decay                      bool
}

// An Update is one step of AdamW, with g the gradient:
//
//	mean   = Keep1·mean + Take1·g
//	square = Keep2·square + Take2·g²
//	weight = Shrink·weight − Rate·mean/(√square + Epsilon)
type Update struct {
	Keep1, Take1, Keep2, Take2, Rate, Epsilon, Shrink float32
}

// For returns the update of p, whose weights shrink only if they decay.
func (u Update) For(p Parameter) Update {
	if !p.Decay {
		u.Shrink = 1
	}
	return u
}
