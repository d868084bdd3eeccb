package device

// A Tally is a device that computes nothing and counts what is allocated on
// it. Running a graph on one tells how much memory the real run will take.
type Tally struct {
	Bytes int64
	For   Device // that the real run will use; needed only for training
}

// Alloc counts n numbers.
func (t *Tally) Alloc(n int) Buffer {
	t.Bytes += 4 * int64(n)
	return Buffer{Memory: t, Len: n}
}

func (*Tally) String() string                                      { return "tally" }
func (*Tally) Supports(Element) bool                               { return true }
func (t *Tally) Split(int) []Device                                { return []Device{t} }
func (*Tally) Err() error                                          { return nil }
func (t *Tally) Kept(g *Groups) int                                { return t.For.Kept(g) }
func (*Tally) Write(Buffer, []float32)                             {}
func (*Tally) Read([]float32, Buffer)                              {}
func (*Tally) Zero(Buffer)                                         {}
func (*Tally) Copy(_, _ Buffer)                                    {}
func (*Tally) Add(_, _, _ Buffer)                                  {}
func (*Tally) SumRows(Buffer, Matrix)                              {}
func (*Tally) MatMul(Product)                                      {}
func (*Tally) Mix(_, _ Matrix, _ *Sparse)                          {}
func (*Tally) MixBack(_, _ Matrix, _ *Sparse)                      {}
func (*Tally) Norm(_, _ Matrix, _, _, _ Buffer, _ float32)         {}
func (*Tally) NormBack(_, _, _ Matrix, _, _, _, _ Buffer)          {}
func (*Tally) Activate(_, _ Buffer, _ Activation)                  {}
func (*Tally) ActivateBack(_, _ Buffer, _ Activation)              {}
func (*Tally) GeGLU(_, _ Matrix)                                   {}
func (*Tally) GeGLUBack(_, _, _ Matrix)                            {}
func (*Tally) Rotate(Matrix, Rotation)                             {}
func (*Tally) RelativeBias(Buffer, Relative)                       {}
func (*Tally) RelativeBiasBack(_, _ Matrix, _ Buffer, _ Relative)  {}
func (*Tally) Optimize([]Parameter, Update)                        {}
func (*Tally) Gate(_, _ Matrix, _ Buffer)                          {}
func (*Tally) GateBack(_ Matrix, _ Buffer, _, _ Matrix, _ Buffer)  {}
func (*Tally) Dropout(_, _ Buffer, _ Mask)                         {}
func (*Tally) Attend(Matrix, Attention)                            {}
func (*Tally) AttendBack(_, _, _ Matrix, _ Buffer, _ Attention)    {}
func (*Tally) Match(Buffer, Matrix, Buffer, *Match)                {}
func (*Tally) MatchBack(_ Matrix, _, _ Buffer, _ Matrix, _ *Match) {}
func (*Tally) Paste(_, _ Matrix, _ int)                            {}
func (*Tally) PasteBack(_, _ Matrix, _ int)                        {}
func (*Tally) Diffuse(Buffer, Matrix, *Diffusion)                  {}
func (*Tally) DiffuseBack(Matrix, Buffer, Matrix, *Diffusion)      {}
func (*Tally) Differentiate(_, _, _ Buffer, _ *Loss)               {}
func (*Tally) SumSquares(...Buffer) float64                        { return 0 }
