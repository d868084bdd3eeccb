package device

// A Span is Len rows from Start on.
type Span struct{ Start, Len int }

// End returns the row after the last.
func (s Span) End() int { return s.Start + s.Len }

// A Sparse is a matrix that looks up, repeats or averages the rows of another.
// Its own row i takes Weight of each row in a span.
type Sparse struct{ Rows []SparseRow }

// A SparseRow is one row of a [Sparse].
type SparseRow struct {
	Span
	Weight float32
}

// Reset leaves no rows.
func (s *Sparse) Reset() { s.Rows = s.Rows[:0] }

// Pick appends a row that copies one row.
func (s *Sparse) Pick(row int) { s.Mean(Span{row, 1}) }

// Mean appends a row that averages some rows.
func (s *Sparse) Mean(rows Span) { s.Rows = append(s.Rows, SparseRow{rows, 1 / float32(rows.Len)}) }

// Groups says who attends to whom in a batch without padding. Every row must be in exactly one group.
type Groups struct {
	List   []Group
	Scores int // of one head, over all groups
}

// A Group is rows that attend to each other. Its scores are a block for each
// head: a row of Width for each query.
type Group struct {
	Span
	Width  int // Len, padded to a multiple of 16
	before int // the Scores of the groups before it
}

// Reset leaves no groups.
func (g *Groups) Reset() { *g = Groups{List: g.List[:0]} }

// Add appends a group.
func (g *Groups) Add(rows Span) {
	group := Group{Span: rows, Width: (rows.Len + 15) &^ 15, before: g.Scores}
	g.List = append(g.List, group)
	g.Scores += rows.Len * group.Width
}

// Longest returns the rows of the largest group.
func (g *Groups) Longest() (rows int) {
	for i := range g.List {
		rows = max(rows, g.List[i].Len)
	}
	return rows
}

// Block returns the place of one head's scores in a buffer of heads × Scores.
func (g *Group) Block(head, heads int) Span {
	size := g.Len * g.Width
	return Span{heads*g.before + head*size, size}
}

// A Match scores each pair of units (i, j) in a group by the words they share:
// Σ_w Q[i,w]·K[j,w], where Q[i,w] sums the query gates of the tokens of i that
// are the word w, and K the key gates. A bias for the kind of pair is added.
//
// The gates have a row for each token: the query gate of each head, then the
// key gates. The biases have a row of PairKinds for each head.
type Match struct {
	Groups *Groups
	Heads  int
	Units  []Unit // one for each row that the groups name
	Words  int    // more than the number of any word
}

// A Unit is a sentence in a [Match].
type Unit struct {
	Gates     int      // the row of its first token
	Words     []uint16 // the word of each token
	Candidate bool
}

// What the key of a pair is to its query. A query that is a candidate has biases of its own.
const (
	ContextKey = iota
	CandidateKey
	SelfKey // the query itself: added to its other kind
	KeyKinds

	PairKinds = 2 * KeyKinds
)

// A Diffusion is Σᵢ Orders[i]·Mⁱ⁺¹ for each group and head. M is symmetric, and 0
// but at its links. The scores have a column for each head, and a row of them
// serves one group only.
type Diffusion struct {
	Groups *Groups
	Orders []float32
	Slope  float32 // of LeakyReLU below 0

	Links []Link
	Of    []Span // each group's links
}

// A Link makes M[From,To] and M[To,From] the LeakyReLU of the mean of two rows of
// scores, which may be the same. No other link of its group joins the same pair.
type Link struct {
	From, To int // within the group
	Scores   [2]int
}

// Reset leaves no links.
func (d *Diffusion) Reset() { d.Links, d.Of = d.Links[:0], d.Of[:0] }

// Add appends the links of the next group.
func (d *Diffusion) Add(links ...Link) {
	d.Of = append(d.Of, Span{len(d.Links), len(links)})
	d.Links = append(d.Links, links...)
}
