package connectives

import (
	"math/rand/v2"
	"strings"
)

// Any person goes with any verb, and any thing with any adjective. Every verb takes a plain -s.
const (
	people = `baker farmer doctor teacher lawyer driver painter singer plumber sailor pilot grocer
		student waiter dancer writer actor artist banker barber butcher captain clerk chef
		dentist editor engineer gardener hunter king reader manager mayor miner builder neighbor
		officer owner poet preacher prince professor reporter scientist secretary senator carpenter trader
		tailor tourist uncle aunt visitor widow author boy girl child cousin inspector
		director governor grandmother lecturer merchant monk passenger photographer president princess stranger worker`
	verbs = `sing breathe swim smile laugh wait work read write run walk jump
		travel speak listen agree arrive leave stay win eat participate pray complain
		shout whisper dance paint cook knit hesitate recover apologize argue attend celebrate
		cheer climb cough drive frown grin kneel nod obey resign pay play
		refuse rest retire return shiver sigh sneeze snore succeed vote wander yawn`
	things = `gate door window table chair floor roof wall box bag bottle basket
		bench bucket car truck boat wagon cart lamp mirror shelf desk bed
		sofa carpet curtain blanket pillow towel coat hat shirt jacket boot glove
		cup bowl plate spoon knife kettle oven stove fence ladder barrel bicycle
		bridge tent statue piano drum bell clock helmet hammer rope trunk cabinet`
	adjectives = `clean dirty wet dry hot cold warm cool heavy new old red
		blue green yellow black white brown gray purple large small cheap expensive
		dusty muddy shiny smooth rough sticky damp broken visible safe ready useful
		ugly beautiful sturdy valuable available dark bright wide narrow plain pink fragile`
)

// A claim is a short statement, in both polarities.
type claim struct{ affirmed, denied string }

// A topic gives the words of each variable of a question.
type topic []claim

func (t topic) say(l literal) string {
	if l < 0 {
		return t[-l-1].denied
	}
	return t[l-1].affirmed
}

// A vocabulary is the subjects and predicates of one split.
type vocabulary struct{ people, verbs, things, adjectives []string }

// vocabularyOf deals out the words: of every four, two to train and one each to dev and test.
func vocabularyOf(s split) vocabulary {
	deal := func(list string) (words []string) {
		for i, word := range strings.Fields(list) {
			if s == [...]split{train, dev, train, test}[i%4] {
				words = append(words, word)
			}
		}
		return words
	}
	return vocabulary{deal(people), deal(verbs), deal(things), deal(adjectives)}
}

// topic draws n claims. They share no subject or predicate, so none bears on another.
func (v vocabulary) topic(rng *rand.Rand, n int) topic {
	used := map[string]bool{}
	fresh := func(words []string) string {
		for {
			if word := pick(rng, words); !used[word] {
				used[word] = true
				return word
			}
		}
	}
	t := make(topic, n)
	for i := range t {
		if rng.IntN(2) == 0 {
			t[i] = action(fresh(v.people), fresh(v.verbs))
		} else {
			t[i] = state(fresh(v.things), fresh(v.adjectives))
		}
	}
	return t
}

func action(person, verb string) claim {
	return claim{"the " + person + " " + verb + "s", "the " + person + " does not " + verb}
}

func state(thing, adjective string) claim {
	return claim{"the " + thing + " is " + adjective, "the " + thing + " is not " + adjective}
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }
