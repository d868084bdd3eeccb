"""Reward functions for the records of `logictool export --for rl`.

verl loads this file by its path, so its imports are absolute.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from logictool._server import Error, call

Completion = str | Sequence[Mapping[str, Any]]


def trl_reward(
    prompts: object,
    completions: Sequence[Completion],
    *,
    tolerance: float | None = None,
    partial: bool = False,
    **columns: Any,  # noqa: ANN401
) -> list[float]:
    """The reward of each completion, for TRL's GRPOTrainer.

    The right answers come from the columns reward_model and extra_info, or from proba.
    """
    if "reward_model" in columns:
        truths = [model["ground_truth"] for model in columns["reward_model"]]
    elif "proba" in columns:
        truths = list(columns["proba"])
    else:
        raise Error("the data has no column reward_model or proba; make it with export --for rl")
    infos = columns.get("extra_info", [None] * len(truths))
    items = [item(*parts) for parts in zip(completions, truths, infos, strict=True)]
    return rewards(items, tolerance, partial)


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str | float,
    extra_info: Mapping[str, Any] | None = None,
    *,
    tolerance: float | None = None,
    partial: bool = False,
    **_: object,
) -> float:
    """The reward of one completion, for verl."""
    return rewards([item(solution_str, ground_truth, extra_info)], tolerance, partial)[0]


def item(completion: Completion, truth: str | float, info: Mapping[str, Any] | None) -> dict[str, object]:
    return {"completion": completion, "ground_truth": str(truth), "options": (info or {}).get("options")}


def rewards(items: list[dict[str, object]], tolerance: float | None, partial: bool) -> list[float]:
    return [float(reward) for reward in call("reward", items=items, tolerance=tolerance, partial=partial)]
