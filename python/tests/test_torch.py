import copy

import pytest

pytest.importorskip("torch")

import logictool
import torch
from logictool._server import client
from logictool.torch import Program

ADDITION = """
nn(net, [X], Y, [0, 1, 2]) :: digit(X, Y).
sum(S) :- digit(a, A), digit(b, B), S is A + B.
query(sum(S)) :- between(0, 4, S).
"""


def test_probabilities_are_those_of_the_convolution() -> None:
    program = Program(ADDITION)
    assert program.weights == [f"digit({image},{digit})" for image in "ab" for digit in range(3)]
    assert program.queries == [f"sum({s})" for s in range(5)]
    digits = torch.randn(4, 7, 2, 3, generator=torch.Generator().manual_seed(1)).softmax(-1)
    want = torch.zeros(4, 7, 5)
    for a in range(3):
        want[..., a : a + 3] += digits[..., 0, a, None] * digits[..., 1, :]
    torch.testing.assert_close(program(digits.flatten(-2)), want)
    assert program(torch.zeros(0, 6)).shape == (0, 5)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_a_softmax_in_half_precision(dtype: torch.dtype) -> None:
    logits = (3 * torch.randn(64, 2, 3, generator=torch.Generator().manual_seed(1))).requires_grad_()
    program = Program(ADDITION)
    sums = program(logits.to(dtype).softmax(-1).flatten(1))
    torch.testing.assert_close(sums, program(logits.softmax(-1).flatten(1)), atol=0.02, rtol=0)
    assert torch.autograd.grad(sums[:, 0].sum(), logits)[0].abs().sum() > 0


def test_gradients_match_finite_differences() -> None:
    program = Program("0.3::rain. 0.5::hose. 0.9::wet :- rain. 0.8::wet :- hose. evidence(wet). query(rain). query(hose).")
    weights = torch.stack([program.initial, 1 - program.initial]).double().requires_grad_()
    assert torch.autograd.gradcheck(program, weights)


def test_a_program_outlives_its_server() -> None:
    program = copy.deepcopy(Program("0.5::a. query(a)."))
    client.stop()
    assert program(torch.tensor([0.25])).tolist() == [0.25]


def test_weights_that_do_not_fit() -> None:
    program = Program(ADDITION)
    with pytest.raises(ValueError, match="takes 6 probabilities"):
        program(torch.rand(2, 3))
    with pytest.raises(ValueError, match="NaN"):
        program(torch.full([6], torch.nan))
    with pytest.raises(logictool.Error):
        program(torch.ones(6))
