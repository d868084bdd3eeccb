package device

// Padded is the score that leaves a key no weight.
const Padded = -1e30

// An Attention is dropout(softmax(Scale·Q·Kᵀ + Bias))·V for each group and head.
type Attention struct {
	QKV     Matrix // Q, K and V side by side, each with its heads side by side
	Heads   int
	Groups  *Groups
	Scale   float32
	Window  int     // how far from a query its keys may lie, or 0 for any distance
	Bias    Buffer  // has Padded for each padded key; or none
	Weights Buffer  // gets the softmax, or none
	Kept    Buffer  // in training, in place of Weights: Heads × [Device.Kept] numbers for AttendBack
	Factors Element // unless this is Float32, the products may round their factors to TF32
	Mask    Mask
}

// A Rotation is rotary position embedding (Su et al. 2021). In a head of d columns, it turns
// the pair of columns c and c + d/2 by an angle that depends on c and on the row's place in its group.
type Rotation struct {
	Groups *Groups
	Angles Matrix // a row for each place: d/2 cosines, and then d/2 sines
	Back   bool   // turn the other way, as a gradient does
}

// A Relative is the bias of DeBERTa's disentangled attention (He et al. 2021). The score of
// query i and key j is Scale·(Q[i]·Kp[j − i] + Qp[j − i]·K[j]), where Qp and Kp are the
// queries and keys of the distances.
type Relative struct {
	QKV       Matrix // as in an [Attention]
	Positions Matrix // has the columns of QKV, and a row for each distance, with 0 in the middle
	Heads     int
	Groups    *Groups
	Scale     float32
}
