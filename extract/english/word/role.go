package word

import "strings"

// A Role is a set of the ways in which a word bears on the logic of its sentence. Most words have none.
type Role uint32

// The roles.
const (
	Negative    Role = 1 << iota // not, nobody
	Adverse                      // negative in sense alone: fails, without
	Quantifier                   // all, most
	Indefinite                   // some, someone
	Polarity                     // depends on a "not" or an "if": any, ever
	Hedge                        // holds as a rule or as a guess: usually, probably
	Linker                       // ties a statement to the one before: however
	Focus                        // picks out one part: only, even
	Additive                     // says that something else is so too: also
	Aspect                       // presupposes an earlier state: still, already
	Adverbial                    // opens a clause that a denial may or may not reach: because
	Pronoun                      // of the third person
	Pointer                      // any other word that looks back: such, former
	Comparative                  // more, than
	Coordinator                  // and, or
	Comma
	Mark     // any other punctuation, a blank, or a symbol of code
	Attitude // takes words that can have a condition of their own: promise, ask
)

var roles = func() map[string]Role {
	m := map[string]Role{}
	for role, words := range map[Role]string{
		Negative: "not no never none nobody nothing nowhere neither nor",
		Adverse: `seldom rarely hardly scarcely barely few little without unlikely unable impossible fail fails failed failing
			lack lacks lacked lacking refuse refuses refused neglect neglects neglected cease ceases ceased
			avoid avoids distrust distrusts dislike dislikes disagree disagrees illegal imperfect improper inaccurate inadequate inappropriate incapable
			incompatible incomplete inconsistent incorrect ineffective ineligible insignificant insufficient invalid irrelevant dishonest
			false improbable implausible impermissible impractical inadmissible incoherent indirect inefficient inexpensive invisible irrational`,
		Quantifier: `all every each both either most many much several half enough numerous various
			everyone everybody everything everywhere whoever whatever whichever`,
		Indefinite: "some someone somebody something somewhere",
		Polarity:   "any anyone anybody anything anywhere ever anymore yet whatsoever necessarily bother budge dare",
		Hedge: `probably perhaps maybe possibly presumably apparently evidently obviously clearly surely certainly definitely
			undoubtedly arguably supposedly allegedly reportedly usually generally typically normally ordinarily inevitably invariably
			likely probable tend tends tended apt prone often sometimes occasionally frequently commonly somewhat somehow eventually
			unfortunately fortunately surprisingly really actually simply mainly mostly largely primarily partly essentially`,
		Linker: `therefore thus hence consequently accordingly however nevertheless nonetheless moreover furthermore additionally
			indeed thereby instead otherwise anyway but then`,
		Focus:       "only even merely solely just almost nearly virtually especially particularly except least",
		Additive:    "also too",
		Aspect:      "still already soon immediately",
		Adverbial:   "if unless because although though while whereas since when whenever until lest whether provided",
		Pronoun:     "he she it they him her them his hers its their theirs himself herself itself themselves",
		Pointer:     "this these those such same other others another former latter likewise similarly similar else again so ones additional further comparable corresponding",
		Comparative: "more less fewer better worse than",
		Coordinator: "and or",
		Comma:       ",",
		Mark:        `; : -- ... ( ) [ ] " ' . ? !`,
	} {
		for word := range strings.FieldsSeq(words) {
			m[word] |= role
		}
	}
	return m
}()

// attitudes are verbs, and adjectives that take an infinitive.
var attitudes = NewSet(`promise plan intend agree decide threaten want wish hope expect offer refuse propose ask tell urge advise warn
	order instruct vow pledge prefer choose encourage recommend suggest know think believe say claim predict doubt wonder
	check verify test determine see find learn show confirm detect indicate remember assess willing ready`)

// RoleOf returns the roles of word, or 0.
func RoleOf(word string) Role {
	if attitudes[word] || attitudes[verbs().forms[word].base] {
		return roles[word] | Attitude
	}
	return roles[word]
}
