"""ProbLog programs as differentiable functions."""

from typing import Any

import torch

from logictool._server import call


class Program(torch.nn.Module):  # type: ignore[misc]
    """Maps the probabilities of a program's facts to the exact probabilities of its queries.

    The inputs are the ground heads that are marked `t(_)::` or `nn(...)::`, or every probabilistic
    head if none is. The server compiles the program once, and keeps it.

    Attributes:
        weights: the name of each input, such as "digit(a,3)".
        queries: the name of each output.
        initial: the inputs as the program gives them.
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        compiled = call("compile", program=text)
        self.text = text
        self.weights: list[str] = compiled["weights"]
        self.queries: list[str] = compiled["queries"]
        self.initial = torch.tensor(compiled["initial"])
        self._choices = torch.tensor(compiled["choices"], dtype=torch.long).unique(return_inverse=True)[1]

    def forward(self, weights: torch.Tensor) -> torch.Tensor:
        """Takes [..., len(self.weights)], and returns [..., len(self.queries)]."""
        if weights.shape[-1:] != (len(self.weights),) or not weights.is_floating_point():
            got = f"{weights.dtype} of shape {list(weights.shape)}"
            raise ValueError(f"the program takes {len(self.weights)} probabilities in the last dimension, and got {got}")
        if not weights.isfinite().all():
            raise ValueError("a weight is NaN or infinite")
        batch = weights.reshape(weights.shape[:-1].numel(), len(self.weights))
        if batch.dtype in (torch.bfloat16, torch.float16):
            batch = self._widened(batch)
        probabilities: torch.Tensor = _Evaluate.apply(batch, self.text)  # type: ignore[no-untyped-call]
        return probabilities.reshape(*weights.shape[:-1], len(self.queries))

    def _widened(self, batch: torch.Tensor) -> torch.Tensor:
        """Returns float32, in which the values of a choice that passed 1 only by rounding sum to 1."""
        wide, choices = batch.float(), self._choices.to(batch.device)
        sums = torch.zeros_like(wide).index_add(1, choices, wide.detach())[:, choices]
        return wide / torch.where(sums <= 1 + 2 * torch.finfo(batch.dtype).eps, sums.clamp(min=1), 1)


class _Evaluate(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(ctx: Any, weights: torch.Tensor, text: str) -> torch.Tensor:  # noqa: ANN401
        ctx.save_for_backward(weights)
        ctx.text = text
        return weights.new_tensor(call("evaluate", program=text, weights=weights.tolist()))

    @staticmethod
    @torch.autograd.function.once_differentiable  # type: ignore[untyped-decorator]
    def backward(ctx: Any, upstream: torch.Tensor) -> tuple[torch.Tensor, None]:  # noqa: ANN401
        (weights,) = ctx.saved_tensors
        if not upstream.isfinite().all():  # JSON has no such numbers, and a loss scaler expects to get them back
            return torch.full_like(weights, torch.nan), None
        gradients = call("gradient", program=ctx.text, weights=weights.tolist(), upstream=upstream.tolist())
        return weights.new_tensor(gradients).reshape(weights.shape), None
