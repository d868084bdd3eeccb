package phrase

import (
	"github.com/logictool/logictool/extract/english/word"
)

// A wordSet is a set of lower-case words.
type wordSet map[string]bool

func words(list string) wordSet { return wordSet(word.NewSet(list)) }

var (
	comma = words(",")
	to    = words("to")
	and   = words("and")

	conjunctions = words("and or")

	places = words("here there abroad nearby alone today tomorrow yesterday away back home")

	formsOfBe   = words("am is are was were")
	formsOfHave = words("have has had")
	formsOfDo   = words("do does did")

	negatives = words("not no never none nobody nothing nowhere neither nor")

	// nearNegatives have no plain denial: "she does not seldom go".
	nearNegatives = words("seldom rarely hardly scarcely barely few little only merely solely just almost nearly but")

	// adverbials open a clause that a denial may or may not reach.
	adverbials = words("if unless because although though while whereas since whenever lest")

	adverse = words("fail fails failed unlikely unable impossible lack lacks refuse refuses without seldom rarely hardly")

	imminence = words("soon shortly now immediately eventually ever")

	additives = words("also even")

	// continuations cannot begin a statement of its own.
	continuations = words("as and or but which who whether than")

	comparing = words("than as")

	// comments stay outside a denial: "it probably does not rain" does not deny "it probably rains".
	comments = words(`probably perhaps maybe possibly presumably apparently evidently obviously clearly surely certainly
		definitely undoubtedly arguably supposedly allegedly reportedly usually generally typically normally ordinarily
		therefore thus hence consequently however nevertheless nonetheless moreover furthermore indeed thereby
		unfortunately fortunately surprisingly instead otherwise anyway`)

	linkers = words("therefore thus hence consequently however nevertheless nonetheless moreover furthermore for so since because whereas while although though as instead")

	pledges  = words("vow promise say claim predict expect warn threaten swear estimate")
	opinions = words("believe think suppose guess suspect doubt bet say hope expect assume")

	likelihoods = words("likely unlikely probable tend tends tended apt often sometimes frequently commonly almost")

	// aspects change under a denial, or presuppose what it would leave standing.
	aspects = words("already still until sometimes occasionally somewhat somehow")

	polarityItems = words("any anyone anybody anything anywhere ever anymore")

	// weakModals are not denied by "not": "must not" forbids, where the denial of "must" only releases.
	weakModals = words("must should ought may might")

	// quantifiers make a subject whose denial is not that of its verb.
	quantifiers = words(`all every each both some any no none neither either most many much few fewer little less least more several
		only even almost nearly virtually about approximately roughly over under half majority minority percent % lots
		numerous various certain enough not one another others everyone everybody everything someone somebody something
		anyone anybody anything nobody nothing whoever whatever whichever at two three four five six seven eight nine ten`)

	// states are the verbs that speak of the present even after "if".
	states = words(`be have know believe want need like love hate prefer own possess contain consist belong depend lack mean
		seem appear exist understand think wish desire involve require include resemble deserve matter intend suspect
		fit match suit apply hold remain care live cost weigh represent concern interest base locate relate associate suppose look consider`)

	// attitudes take an infinitive that can have a condition of its own: "she promised to go if it rains".
	attitudes = words(`promise plan intend agree decide threaten want hope expect offer refuse propose ask tell urge advise warn
		order instruct vow pledge prefer choose require allow permit encourage willing prepared ready rational wrong right
		important necessary best better wise unwise reasonable obligation duty`)
)
