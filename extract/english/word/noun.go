package word

import (
	"slices"
	"strings"
)

// irregularPlurals and irregularSingulars hold the nouns whose two forms do not follow from their spelling.
var irregularPlurals, irregularSingulars = pairs(`
	person:people child:children man:men woman:women foot:feet tooth:teeth goose:geese mouse:mice louse:lice ox:oxen
	calf:calves elf:elves half:halves knife:knives leaf:leaves life:lives loaf:loaves self:selves shelf:shelves
	thief:thieves wife:wives wolf:wolves hero:heroes potato:potatoes tomato:tomatoes echo:echoes mosquito:mosquitoes
	volcano:volcanoes analysis:analyses crisis:crises diagnosis:diagnoses hypothesis:hypotheses thesis:theses
	criterion:criteria phenomenon:phenomena bacterium:bacteria alga:algae larva:larvae cactus:cacti fungus:fungi
	nucleus:nuclei stimulus:stimuli alumnus:alumni quiz:quizzes gas:gases lens:lenses bias:biases atlas:atlases
	monarch:monarchs stomach:stomachs epoch:epochs movie:movies cookie:cookies calorie:calories zombie:zombies
	rookie:rookies prairie:prairies ache:aches headache:headaches niche:niches cache:caches avalanche:avalanches
	abuse:abuses excuse:excuses fuse:fuses muse:muses recluse:recluses use:uses menu:menus guru:gurus emu:emus
	taxi:taxis ski:skis kiwi:kiwis human:humans german:germans roman:romans shaman:shamans
	specimen:specimens omen:omens abdomen:abdomens regimen:regimens
	sheep:sheep deer:deer fish:fish moose:moose salmon:salmon trout:trout bison:bison aircraft:aircraft
	offspring:offspring series:series species:species`)

// pairs reads a list of words in the form a:b, and returns the map from a to b and its inverse.
func pairs(list string) (forward, backward map[string]string) {
	forward, backward = map[string]string{}, map[string]string{}
	for pair := range strings.FieldsSeq(list) {
		a, b, _ := strings.Cut(pair, ":")
		forward[a], backward[b] = b, a
	}
	return forward, backward
}

// Plural returns the plural of a noun. One that it does not know is taken to be regular.
func Plural(noun string) string {
	n := len(noun)
	switch {
	case irregularPlurals[noun] != "":
		return irregularPlurals[noun]
	case strings.HasSuffix(noun, "man"):
		return noun[:n-len("man")] + "men"
	case n > 1 && noun[n-1] == 'y' && !isVowel(noun[n-2]):
		return noun[:n-1] + "ies"
	case hasSuffix(noun, "s", "sh", "ch", "x", "z"):
		return noun + "es"
	}
	return noun + "s"
}

// Singular returns the singular of a noun, and whether the noun is spelt as a plural.
// Any other comes back as it is: "glass", "wumpus", "physics".
func Singular(noun string) (singular string, plural bool) {
	n := len(noun)
	switch {
	case irregularSingulars[noun] != "":
		return irregularSingulars[noun], true
	case irregularPlurals[noun] != "" || n < 3:
		return noun, false
	case strings.HasSuffix(noun, "people"):
		return noun[:n-len("people")] + "person", true
	case strings.HasSuffix(noun, "men"):
		return noun[:n-len("men")] + "man", true
	case noun[n-1] != 's' || hasSuffix(noun, "ss", "us", "is") || massNouns[noun]:
		return noun, false
	case n > 4 && strings.HasSuffix(noun, "ies"):
		return noun[:n-len("ies")] + "y", true
	case hasSuffix(noun, "sses", "shes", "ches", "xes", "zzes"), strings.HasSuffix(noun, "uses") && !isVowel(noun[n-5]): // viruses, but houses
		return noun[:n-len("es")], true
	}
	return noun[:n-1], true
}

// massNouns end in "s" and have no plural.
var massNouns = NewSet("news physics economics mathematics politics ethics genetics linguistics diabetes measles chaos")

// IsMass reports whether a singular noun is known to be used without "a", as "advice" is.
func IsMass(noun string) bool {
	return massNouns[noun] || uncounted[noun] || hasSuffix(noun, "ness", "ism", "ware", "ing", "ery", "ence") && !counted[noun]
}

var (
	uncounted = NewSet(`advice air art behavior behaviour blood bread cash coal coffee conduct damage data education energy equipment food fuel furniture
		gold grain harm help income information knowledge land legislation literature luggage mail material matter meat milk money music oil paper
		poetry pollution power progress property research rice salt soil speech tea time traffic trash waste water wealth weather wine wood work`)
	counted = NewSet("business witness illness organism mechanism building painting meeting being thing king ring discovery battery bakery gallery sentence")
)

// Article returns the "a" or "an" that goes before word.
func Article(word string) string {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
	}
	switch {
	case starts("hour", "honest", "honor", "honour", "heir", "unin", "unim", "unid"):
		return "an"
	case word == "" || !isVowel(word[0]) || starts("uni", "unan", "use", "usu", "uti", "ura", "uri", "ubi", "eu", "ewe", "one"):
		return "a"
	}
	return "an"
}

// IsPerson reports whether a singular noun is known to name a person.
func IsPerson(noun string) bool {
	return people[noun] || len(noun) > 5 && hasSuffix(noun, "ist", "ian", "man") && !things[noun]
}

// MayBePerson reports whether a singular noun names a person, or is spelt like one that does: "baker", but also "printer".
func MayBePerson(noun string) bool {
	return IsPerson(noun) || hasSuffix(noun, "er", "or", "eur", "ant", "ent", "ee", "ive", "ic") && !hasSuffix(noun, "ment") && !things[noun]
}

var (
	people = NewSet(`person man woman child boy girl baby individual adult parent mother father friend member citizen resident student
		teacher professor scholar researcher doctor nurse patient lawyer attorney judge juror witness suspect felon criminal officer official
		soldier mayor senator president candidate voter leader manager director executive employer employee worker engineer farmer driver
		pilot passenger customer consumer client owner investor author writer poet editor reporter critic philosopher painter singer
		dancer actor composer player athlete chef baker guest visitor applicant participant graduate teenager expert architect smoker`)
	things = NewSet(`checklist playlist meridian median water paper matter number order computer river power weather event plant
		factor color door floor error tree fee coffee committee topic music fabric plastic`)
)
