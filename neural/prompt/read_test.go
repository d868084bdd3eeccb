package prompt_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logictool/logictool/neural/prompt"
)

var options = []string{"It rains.", "The gate is open.", "It snows."}

func TestRepliesAsServersGiveThem(t *testing.T) {
	file, err := os.ReadFile("testdata/replies.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		var got any
		if reply := gjson.Get(line, "reply").Str; gjson.Get(line, "asked").Str == "choice" {
			if option, _, ok := prompt.ReadOption(reply, options); ok {
				got = prompt.Letter(option)
			}
		} else if p, ok := prompt.ReadProbability(reply); ok {
			got = p
		}
		if got != gjson.Get(line, "read").Value() {
			t.Errorf("got %v for %s", got, line)
		}
	}
}

func TestReadProbability(t *testing.T) {
	for text, want := range map[string]float64{"0": 0, "1.": 1, "1/2": 0.5, "1e-3": 0.001} {
		if got, ok := prompt.ReadProbability(text); !ok || got != want {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{
		"0.72", " .72\n", "72%", "**0.72**", "```\n0.72\n```", `$\boxed{0.72}$`, `\boxed{\frac{18}{25}}`, `\boxed{72\%}`,
		"Answer: 0.72", "**Final Answer:** 0.72", "Final answer:\n0.72", "The answer is 0.72 because both rules must work.",
		"The probability that Dave is round is 0.72.", "The chance is about 72 percent.", "The probability is 0.72 (72%).",
		"0.72\nThe first rule gives 0.9.", "0.72\nSince 0.9 × 0.8 = 0.72.", "<think><answer>0.9</answer></think>\n0.72",
		"The probability of green is 0.9.\nSo the probability is 0.9 × 0.8 = 0.72", "P(round) = 0.9 × 0.8 = 0.72",
		"It holds with a probability of 0.72.", "The probability that Dave is not round is 0.72. I hope this helps!",
		"If both rules hold, the probability is 0.72.", "#### Step 1\nGreen has 0.9.\n#### 0.72",
		"I must put it between <answer> and </answer>.\n<answer>\n0.72\n</answer>", `<answer>\boxed{0.72}</answer>`, "<answer>0.72",
		"The answer is 0.9. Wait, there is a second rule.\n<answer>0.72</answer>\n\nLet me know if you need more.",
		"```json\n{\"answer\": 0.72, \"why\": \"so 0.9 and 0.8\"}\n```", "Dave is round or green or not.\n<answer>0.72</answer>",
		"<ANSWER>0.72</ANSWER>", "0.72<|endoftext|>", "The answer is 0.72.</s>\n", "<answer>The probability is 0.72.</answer>",
		"<answer>0.9 × 0.8 = 0.72</answer>", `\boxed{P(round) = 1 - (1 - 0.9) \times 0.8 - 0.2 = 0.72}`, "Both rules must work.\n0.9 * 0.8 = 0.72",
		"I must use <answer> tags, and 0.9 × 0.8 = 0.72.\n<answer>0.72</answer>",
	} {
		if got, ok := prompt.ReadProbability(text); !ok || got != 0.72 {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{
		"", "I cannot say.", "False", "72", "1.5", "-0.2", "NaN", "0,72", "0/0", "3/2", "0.9\n0.72", "0.2 or 0.4", "<think>\n0.9",
		"The probability is between 0.2 and 0.4.", "The probability is not 0.5.", "The probability is less than 0.5.", "The probability is -0.5",
		"Usually means 0.9, but I cannot tell.", "1. Dave is big.", "The probability of green is 0.9.\nI do not know the rest.",
		"The probability is 0.72 (out of 1.00).", "The probability is 50% of 0.8.", "The probability cannot be 1.", "The probability is >= 0.5",
		"I do not think the probability is 0.5.", "0.9\nThere is a second rule, so it comes to 0.72.", "1.\nAnn is big.",
		"<answer>0.7 or 0.8</answer>", "<answer>0.7-0.8</answer>", "<answer>0.72</answer> or maybe 0.28", "0.28 or <answer>0.72</answer>",
		`\boxed{0.28} <answer>0.72</answer>`, "<answer>0.72</answer>\nThe answer is 0.28.", "<answer>0.28<answer>0.72</answer>",
		"<answer>0.9</answer>\nWait, I missed a rule.", "The answer is 0.9.\nThe answer is 0.72.",
		`{"answer": [0.72, 0.5]}`, `{"answer": 0.72 or 0.5}`, "<answer>1/2 = 0.72</answer>", "<answer>0.9 × 0.8 = 0.72 or 0.5</answer>",
		"<answer>The probability is not 0.72</answer>", "<ANSWER>0.5</ANSWER><answer>0.72</answer>", "<THINK>\n0.9",
	} {
		if got, ok := prompt.ReadProbability(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestReadOption(t *testing.T) {
	const none = -1
	for text, want := range map[string]int{
		"B": 1, "b": 1, " (C) ": 2, "**A.**": 0, "Option B": 1, "Answer: C": 2, "B. The gate is open.": 1, "B) the gate is open, as it says": 1,
		"A good look shows that the answer is (C).": 2, "The answer is B. The gate is open.": 1, "A. This cannot follow.\nAnswer: B": 1,
		"If it rains the gate is open, so the answer is B.": 1, "The answer is B because A cannot follow.": 1, `\boxed{\text{B}}`: 1,
		"Answer: B\nExplanation: A is wrong, and C is not said.": 1, "<answer>(B) The gate is open.</answer>": 1, "The best option is **C**.": 2,
		"A. It rains.\nB. The gate is open.\nThe answer is B.": 1, "<answer>The answer is B</answer>": 1,
		"Answer: B\nExplanation: option A is wrong, and so is C.": 1, "Answer: B\nThe gate opens, so A and C are incorrect.": 1,

		"B\n\nOn reflection, C fits.": none, "B\nBut C is better.": none, "Answer: B\nA is wrong, and so is B.": none, `{"answer": ["A", "B"]}`: none,
		"": none, "D": none, "A or B": none, "A dog barks.": none, "I": none, "A\nB": none, "The answer is not A.": none, "True": none,
		"The answer is a guess.": none, "A. It rains.\nB. The gate is open.\nC. It snows.": none, "A. The gate is open.": none,
		"I can't tell if the correct answer is B.": none, "<answer>A, B</answer>": none, "The answer is A. Or B.": none,
		"What follows?\nA. It rains.\nB. The gate is open.": none, "A. It rains.\nB. The gate is open.\nWhich one?": none,
		"A\nThe gate must be open, so it is B": none, "<answer>A. It rains. B. The gate is open.</answer>": none,
	} {
		got, at, ok := prompt.ReadOption(text, options)
		if ok != (want != none) || ok && (got != want || !strings.EqualFold(text[at:at+1], prompt.Letter(want))) {
			t.Errorf("%q: got %d at %d, %v; want %d", text, got, at, ok, want)
		}
	}
	for text, want := range map[string]int{"<answer>unknown</answer>": 2, "The answer is False.": 1, "<answer>True or False</answer>": none} {
		if got, _, ok := prompt.ReadOption(text, []string{"True", "False", "Unknown"}); ok != (want != none) || ok && got != want {
			t.Errorf("%q: got %d, %v; want %d", text, got, ok, want)
		}
	}
}

func TestAVerdictThatIsOnlyMentionedIsNotRead(t *testing.T) {
	for text, want := range map[string]bool{
		"So the statement is true.": true, "Anne is not kind, so the statement is false.": true, "<answer>False</answer>": true, "A": false,
		"I cannot determine whether the statement is true.": false, "It is not the case that the statement is true.": false,
	} {
		if verdict, _, ok := prompt.ReadVerdict(text); ok != want || ok && verdict != strings.Contains(text, "true") {
			t.Errorf("%q: got %v, %v", text, verdict, ok)
		}
	}
}
