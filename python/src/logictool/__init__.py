"""Exact data and rewards for training language models on logical reasoning.

Every function asks one `logictool serve` process, which starts at the first call. A refusal raises
Error. The module logictool.torch has ProbLog programs as PyTorch modules.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict, cast

from logictool._server import Error, ServerError, call
from logictool.rewards import Completion, compute_score, trl_reward

__all__ = [
    "Answer",
    "Error",
    "Grade",
    "ServerError",
    "augment",
    "compute_score",
    "export",
    "extract",
    "generate",
    "grade",
    "probability",
    "solve",
    "trl_reward",
]

Record = dict[str, Any]
LabelsFrom = Literal["exact", "file"]
AnswerForm = Literal["letter", "from0", "from1", "text"]


class _Answer(TypedDict):
    question: str
    probability: float


class Answer(_Answer, total=False):
    proof: str  # for a question that was asked
    verdict: str  # in an open world: True, False or Unknown


class _Grade(TypedDict):
    id: str
    reward: float
    answer: float | str | None
    first_wrong_step: int | None


class Grade(_Grade, total=False):
    reason: str  # what is wrong with that step, or why there is no answer


def generate(theories: int = 100, *, depth: int = 5, seed: int = 1, split: str = "train", **options: object) -> list[Record]:
    """Returns rule data with exact labels, about ten rows a theory.

    The splits train, dev and test share no theory, whatever their seeds. Further options are those
    of gen-ruletaker-pro, such as wording="number".
    """
    return cast(list[Record], call("generate", theories=theories, depth=depth, seed=seed, split=split, **options))


def solve(theory: str, *questions: str, adverbs: dict[str, float] | None = None, world: Literal["closed", "open"] = "closed") -> list[Answer]:
    """Answers questions about a theory in English, each with its proof. With no question, lists all that follows."""
    return cast(list[Answer], call("solve", theory=theory, questions=questions, adverbs=adverbs, world=world))


def probability(theory: str, question: str, *, adverbs: dict[str, float] | None = None) -> float:
    """Returns the exact probability of a statement."""
    return float(solve(theory, question, adverbs=adverbs)[0]["probability"])


def extract(text: str) -> list[Record]:
    """Returns the logical atom of each sentence."""
    return cast(list[Record], call("extract", texts=[text])[0])


def augment(text: str, *, limit: int | None = None, seed: int = 1, logic: Literal["sound", "paper"] = "sound") -> list[str]:
    """Returns up to limit texts that have the same logical consequences."""
    return cast(list[str], call("augment", text=text, max=limit, seed=seed, logic=logic))


def export(
    rows: Iterable[Mapping[str, Any]],
    purpose: Literal["sft", "rl", "program"],
    *,
    prompt: str | None = None,
    answers: AnswerForm | None = None,
    labels_from: LabelsFrom | None = None,
    **options: object,
) -> list[Record]:
    """Returns the records that `logictool export --for PURPOSE` writes, for rule data or questions.

    The prompt is the name of a template, or its text. Further options are answer_only, max_lines and skip_bad.
    """
    options["for"] = purpose
    return cast(list[Record], call("export", rows=[dict(row) for row in rows], prompt=prompt, answers=answers, labels_from=labels_from, **options))


def grade(
    rows: Iterable[Mapping[str, Any]],
    completions: Iterable[Completion | None] | None = None,
    *,
    tolerance: float | None = None,
    partial: bool = False,
    answers: AnswerForm | None = None,
    labels_from: LabelsFrom | None = None,
) -> list[Grade]:
    """Grades a completion for each row of rule data or question, and names its first wrong step.

    Without completions, each row has its own in the field "completion".
    """
    records = [dict(row) for row in rows]
    if completions is not None:
        given = list(completions)
        if len(given) != len(records):
            raise Error(f"there are {len(records)} rows and {len(given)} completions; give one for each row")
        records = [{**row, "completion": completion} for row, completion in zip(records, given, strict=True)]
    return cast(list[Grade], call("grade", rows=records, tolerance=tolerance, partial=partial, answers=answers, labels_from=labels_from))
