package prompt

// Semantics tells a model all that it needs to compute the labels of rule data exactly.
const Semantics = `The context has facts and rules. An adverb in one gives its probability: ` +
	`always 1, usually 0.9, normally 0.8, often 0.65, sometimes 0.5, occasionally 0.3, seldom 0.15, never 0. ` +
	`One with no such adverb and no stated probability is certain.
A fact holds, and a rule works, by that chance and independently of everything else: a rule anew for each person, thing or group of them that it applies to. ` +
	`Where a rule works and its conditions hold, its conclusion holds.
Whatever cannot be derived is false. A condition with "not" holds when its fact cannot be derived, ` +
	`and a fact or conclusion with "not" derives nothing. A statement with "not" has 1 minus the probability of the statement without it. ` +
	`A statement with "given that" has the conditional probability. X, Y and Z stand for anyone or anything.`

// The names of the templates.
const (
	// Think states the semantics, and lets the model reason before it answers in tags.
	Think = "think"
	// Brief states the semantics, and asks for the answer alone.
	Brief = "brief"
	// Paper follows appendix A.9 of the PCT paper: it asks for the answer alone, and leaves the model to guess what the adverbs mean.
	Paper = "paper"
)

// Names lists the named templates, with the default first.
func Names() []string { return []string{Think, Brief, Paper} }

// Default returns the template [Think].
func Default() *Template { return Named(Think) }

// Named returns the template of a name, or nil if there is none.
func Named(name string) *Template {
	const (
		probability = "Work out the probability of the statement. "
		verdict     = "Decide whether the statement is more likely true than false. "
		choice      = "Read the passage, and choose the option that best answers the question. "
		belief      = "Read the context, and judge how likely it is that the statement follows from it. "
		entailment  = "Read the context, and decide whether the statement follows from it. "

		number = "Reply with nothing but a number from 0.00 to 1.00, with two decimals."
		word   = "Reply with one word: True or False."
		letter = "Reply with nothing but the letter of that option."

		vague = "The facts below are certain, and each rule holds only with some probability. "
		exact = Semantics + "\n\n"

		statement = "Context: {context}\nStatement: {question}\n"
	)
	reasoned := func(answer string) string {
		return "Think step by step, and end with " + answer + " between <answer> and </answer>."
	}
	t := &Template{bodies: [kinds]string{
		Probability: statement + "What is the probability that the statement is true?",
		Verdict:     statement + "Is the statement True or False?",
		Choice:      "Passage: {context}\nQuestion: {question}\n{options}\nWhich letter is the answer?",
		Belief:      statement + "What is the probability that the statement follows?",
		Entailment:  statement + "Is it True or False that the statement follows?",
	}}
	switch name {
	case Think:
		decimal := reasoned("the probability, as a decimal number,")
		t.tagged = true
		t.tasks = [kinds]string{
			Probability: exact + probability + decimal,
			Verdict:     exact + verdict + reasoned("True or False"),
			Choice:      choice + reasoned("the letter of that option"),
			Belief:      belief + decimal,
			Entailment:  entailment + reasoned("True or False"),
		}
	case Brief, Paper:
		if name == Paper {
			t.noQuestion = "Which option best follows the passage?"
		}
		rules := map[string]string{Brief: exact, Paper: vague}[name]
		t.tasks = [kinds]string{
			Probability: rules + probability + number,
			Verdict:     rules + verdict + word,
			Choice:      choice + letter,
			Belief:      belief + number,
			Entailment:  entailment + word,
		}
	default:
		return nil
	}
	return t
}
