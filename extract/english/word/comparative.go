package word

// comparatives maps an adjective to its comparative of one word, and positives is the inverse.
var comparatives, positives = pairs(`
	good:better bad:worse big:bigger small:smaller large:larger great:greater tall:taller short:shorter long:longer
	high:higher low:lower old:older young:younger new:newer fast:faster slow:slower quick:quicker heavy:heavier
	light:lighter strong:stronger weak:weaker rich:richer poor:poorer wealthy:wealthier hot:hotter cold:colder
	warm:warmer cool:cooler wide:wider narrow:narrower broad:broader deep:deeper shallow:shallower thick:thicker
	thin:thinner hard:harder soft:softer easy:easier cheap:cheaper safe:safer loud:louder quiet:quieter
	bright:brighter dark:darker wet:wetter dry:drier early:earlier late:later clean:cleaner dirty:dirtier
	healthy:healthier happy:happier smart:smarter simple:simpler dense:denser rare:rarer sweet:sweeter risky:riskier
	busy:busier tough:tougher strict:stricter steep:steeper sharp:sharper smooth:smoother rough:rougher`)

// opposites holds the comparatives that name the two ends of one scale, whatever is compared.
// "Shorter" and "lighter" have two opposites each, and "older" has "younger" only for what lives.
var opposites, _ = pairs(`
	better:worse worse:better bigger:smaller larger:smaller smaller:larger taller:shorter longer:shorter
	higher:lower lower:higher younger:older newer:older faster:slower quicker:slower slower:faster heavier:lighter
	stronger:weaker weaker:stronger richer:poorer poorer:richer wealthier:poorer hotter:colder colder:warmer
	warmer:cooler cooler:warmer wider:narrower narrower:wider broader:narrower deeper:shallower shallower:deeper
	thicker:thinner thinner:thicker softer:harder easier:harder louder:quieter quieter:louder wetter:drier
	drier:wetter earlier:later later:earlier smoother:rougher rougher:smoother more:less less:more`)

// ComparativeOf returns the comparative of one word that an adjective has, or "" if it knows none.
func ComparativeOf(adjective string) string { return comparatives[adjective] }

// Positive returns the adjective of which word is the comparative, "tall" of "taller", or "" if it knows none.
func Positive(word string) string { return positives[word] }

// Opposite returns the comparative that says the same of the other thing, or "" if it knows none:
// where A is "taller" than B, B is "shorter" than A.
func Opposite(comparative string) string { return opposites[comparative] }
