package dataset

// A Row is a question about facts and rules: a row of RuleTaker-pro, a question
// of a RuleTaker theory, or a RuleBERT record.
type Row struct {
	ID       string
	Context  string // facts and rules, in English
	Question string // the statement whose truth is asked

	Label     bool    // Proba > 0.5
	Proba     float64 // the probability that Question holds
	Depth     int     // of the shallowest proof, or 0 if there is none
	Complex   bool    // the fact, or one under it, has several derivations
	Derivable bool    // the fact has a proof, whatever its probability
	Steps     []Step  // the proof, premises before conclusions

	// Missing is the labels that the file does not give, which are zero here.
	Missing Column

	// What RuleBERT's records add. Their text does not state the rules' probabilities.
	Facts   string    // the context without its rules
	Rules   []string  // the clauses, such as "child(A,B) :- parent(B,A)."
	Support []float64 // the probability of the rule at each step

	// The symbolic form of Facts and Question, as RuleBERT's own files have it.
	// A negative literal is a relation of its own, such as "negchild(Anne,Grace)".
	Atoms      []string // such as "child(William,Arthur)"
	Hypothesis string   // an atom, without the quotes that some have around their names
}

// A Step is one ground rule in a proof.
type Step struct {
	Fact      string    // the conclusion, as a positive sentence
	Proba     float64   // its probability, over all its derivations
	Rule      string    // the rule's sentence
	RuleProba float64   // the probability that the rule states
	Premises  []Premise // in the rule's order
	Exact     bool      // Proba is RuleProba times the product of the premises
}

// A Premise is a condition of a [Step].
type Premise struct {
	Fact    string  // a positive sentence
	Proba   float64 // of Fact; a negated premise holds with 1 - Proba
	Negated bool
}

// A Column is a set of the labels of a [Row].
type Column uint8

// The labels, named as the fields of [Row].
const (
	Label Column = 1 << iota
	Proba
	Depth
	Complex
	Derivable
	Steps
)

// Has reports whether r has all the labels in c.
func (r Row) Has(c Column) bool { return r.Missing&c == 0 }
