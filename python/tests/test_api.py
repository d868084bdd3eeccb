"""These tests need LOGICTOOL_BINARY, or the package installed with its binary."""

import pickle
import runpy

import logictool
import pytest

THEORY = "Dave is big. Usually, if someone is big then they are green. Normally, green people are round."
QUESTION = {"context": "The gate opens only if the bell rings. It opens.", "question": "What follows?", "answer": "B"}
OPTIONS = {"options": ["It rains.", "The bell rings."]}


def test_probability_is_a_float() -> None:
    assert logictool.probability(THEORY, "Dave is round.") == 0.72
    assert isinstance(logictool.probability(THEORY, "Dave is big."), float)


def test_solve_gives_proofs() -> None:
    green, not_round = logictool.solve(THEORY, "Dave is green.", "Dave is not round.")
    assert (green["probability"], not_round["probability"]) == (0.9, 0.28)
    assert "Usually" in green["proof"]


def test_the_options_of_solve() -> None:
    assert logictool.probability(THEORY, "Dave is green.", adverbs={"usually": 0.7}) == 0.7
    assert [answer["probability"] for answer in logictool.solve(THEORY)] == [1, 0.9, 0.72]
    assert logictool.solve("Dave is big.", "Dave is red.", world="open")[0]["verdict"] == "Unknown"


def test_a_refusal_quotes_its_cause_and_the_next_call_works() -> None:
    with pytest.raises(logictool.Error, match="Some people"):
        logictool.probability("Some people are big or red.", "Dave is big.")
    with pytest.raises(logictool.Error, match='unknown field "wordng"'):
        logictool.generate(1, wordng="number")
    assert logictool.probability(THEORY, "Dave is green.") == 0.9


def test_generate_repeats_and_keeps_splits_apart() -> None:
    train = logictool.generate(20, depth=1)
    assert train == logictool.generate(20, depth=1) != logictool.generate(20, depth=1, seed=2)
    assert not {row["context"] for row in train} & {row["context"] for row in logictool.generate(20, depth=1, split="test")}
    assert all(logictool.probability(row["context"], row["question"]) == row["proba"] for row in train)


def test_extract_and_augment() -> None:
    assert [atom["symbol"] for atom in logictool.extract("Zoë walks unless it rains. It rains.")] == ["Unless", "Fact"]
    assert logictool.extract("") == []
    text = "Paula visits the dentist only if Bill goes golfing."
    variants = logictool.augment(text, limit=2)
    assert len(set(variants) - {text}) == 2


def test_worked_solutions_and_programs_earn_their_reward() -> None:
    rows = logictool.generate(5)
    for records in (logictool.export(rows, "sft"), logictool.export(rows, "program")):
        grades = logictool.grade(rows, [record["messages"] for record in records])
        assert [(g["id"], g["reward"], g["first_wrong_step"]) for g in grades] == [(row["id"], 1, None) for row in rows]


def test_grade_names_the_wrong_step() -> None:
    row = {"context": THEORY, "question": "Dave is round.", "completion": "Dave is big.\n0.9 * 0.8 = 0.27\n<answer>0.27</answer>"}
    (grade,) = logictool.grade([row])
    assert (grade["reward"], grade["answer"], grade["first_wrong_step"]) == (0, 0.27, 2)
    assert logictool.grade([]) == []


@pytest.mark.parametrize(
    ("row", "right", "wrong"),
    [({"context": THEORY, "question": "Dave is round.", "proba": 0.72}, "0.72", "0.5"), ({**QUESTION, **OPTIONS}, "B", "A")],
)
def test_the_rewards_of_trl_and_verl(row: dict[str, object], right: str, wrong: str) -> None:
    (record,) = logictool.export([row], "rl")
    texts = [f"<answer>{answer}</answer>" for answer in (right, wrong, f"{wrong} or {right}")]
    columns = {name: [value] * 3 for name, value in record.items() if name != "prompt"}
    messages = [[{"role": "assistant", "content": text}] for text in texts]
    for completions in (texts, messages):
        reward = pickle.loads(pickle.dumps(logictool.trl_reward))
        assert reward(prompts=[record["prompt"]] * 3, completions=completions, trainer_state=object(), **columns) == [1, 0, 0]

    compute_score = runpy.run_path(logictool.rewards.__file__)["compute_score"]  # as verl loads it
    truth = record["reward_model"]["ground_truth"]
    assert [compute_score(record["data_source"], text, truth, record["extra_info"]) for text in texts] == [1, 0, 0]


def test_the_options_of_a_reward() -> None:
    assert logictool.trl_reward(None, ["0.7"], proba=[0.72], tolerance=0.05) == [1]
    assert logictool.compute_score("", "0.7", 0.72, partial=True) == 0.96
    with pytest.raises(logictool.Error, match="no column"):
        logictool.trl_reward(None, ["0.7"])
