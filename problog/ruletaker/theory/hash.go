package theory

import "slices"

// Hash identifies a theory by its facts and rules, whatever their order, their
// wording and their probabilities. It decides the split, so it can never change.
func (t *Theory) Hash() uint64 {
	sentences := make([]uint64, 0, 32)
	for i := range t.Sentences {
		s := &t.Sentences[i]
		h := Scramble(s.Conclusion.hash() + 1)
		for _, l := range s.Premises {
			h += l.hash()
		}
		sentences = append(sentences, Scramble(h))
	}
	slices.Sort(sentences)
	var h uint64
	for _, sentence := range slices.Compact(sentences) {
		h += sentence
	}
	return Scramble(h)
}

// hash is FNV-1a over the words, then scrambled so that it can be summed.
func (l *Literal) hash() uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	h := uint64(offset)
	for _, text := range [...]string{l.Subject, l.Verb, l.Object + l.Target} {
		for i := range len(text) {
			h = (h ^ uint64(text[i])) * prime
		}
		h *= prime
	}
	if l.Negated {
		h = ^h
	}
	return Scramble(h)
}

// Scramble is the finaliser of SplitMix64.
func Scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
