"""A student as a weights file: whole numbers, with batch normalisation folded into a gain and a bias."""

import json

import torch
from torch import Tensor, nn

from .layers import Convolution
from .student import LEVELS_PER_UNIT, MAGNITUDES, STREAM_PER_UNIT, VALUE_ONE, Block, Student

GAIN_ONE = 512
MOST_GAIN = 2047
MOST_BIAS = 2**19 - 1


def layer(convolution: Convolution, units: Tensor | float) -> str:
    norm, kernels = convolution.norm, convolution.weights().round().long()
    assert norm.running_mean is not None and norm.running_var is not None
    gains = GAIN_ONE * units * norm.weight / (norm.running_var + norm.eps).sqrt()
    gains = gains.round().clamp(-MOST_GAIN, MOST_GAIN)
    biases = (GAIN_ONE * units * norm.bias - gains * norm.running_mean).round().clamp(-MOST_BIAS, MOST_BIAS)
    if convolution.most != 1:
        kernels = torch.cat([kernels.sign() * (kernels.abs() >> bit & 1) for bit in range(MAGNITUDES)], 1)
    rows = (" ".join("".join("0+-"[weight] for weight in tap) for tap in kernel.T.tolist()) for kernel in kernels)
    lines = "".join(f'    "{row}",\n' for row in rows)
    numbers = f"gains = {gains.long().tolist()}\nbiases = {biases.long().tolist()}"
    return f"[[layers]]\n{numbers}\nkernels = [\n{lines}]\n"


def units_of(linear: nn.Linear) -> list[list[int]]:
    """Each unit's weights, and then its bias."""
    return (VALUE_ONE * torch.cat([linear.weight, linear.bias[:, None]], 1)).round().long().tolist()


@torch.no_grad()
def weights_file(student: Student) -> str:
    layers = [layer(student.stem.convolution, STREAM_PER_UNIT)]
    for block in student.blocks:
        assert isinstance(block, Block)
        layers += [layer(block.first, LEVELS_PER_UNIT), layer(block.second, STREAM_PER_UNIT)]
    layers.append(layer(student.heads.convolution, student.heads.units))
    hidden, (odds,) = json.dumps(units_of(student.heads.hidden)), units_of(student.heads.odds)
    return "\n".join([f'version = 1\ngame = "hex"\n\n[value]\nhidden = {hidden}\nodds = {odds}\n', *layers])
