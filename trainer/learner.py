"""Steps of learning: Muon (Jordan and others) for the kernels, and Adam for the rest."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layers import number_type

MOMENTUM = 0.9
ADAM_RATE = 0.003
# A value is one number where the priors are hundreds, so its loss counts for more.
VALUE_WEIGHT = 2.0


def orthogonalised(matrices: Tensor) -> Tensor:
    """Wide matrices with their singular values all brought near to one, by Newton and Schulz's iteration."""
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    matrices = matrices.to(number_type(matrices.device))
    for _ in range(5):
        gram = matrices @ matrices.mT
        matrices = torch.baddbmm(matrices, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrices,
                                 beta=3.4445)
    return matrices.float()


class Kernels:
    """Kernels of one shape, which move together. Each stays at a deviation of one, so a rate is a share of that."""

    def __init__(self, kernels: list[nn.Parameter]) -> None:
        self.kernels = kernels
        self.stacked = torch.stack([kernel.data for kernel in kernels]).flatten(2)
        for kernel, row in zip(kernels, self.stacked):
            kernel.data = row.view_as(kernel)
        self.momentum = torch.zeros_like(self.stacked)

    def step(self, rate: float) -> None:
        slopes = torch.stack([kernel.grad for kernel in self.kernels if kernel.grad is not None]).flatten(2)
        self.momentum.lerp_(slopes, 1 - MOMENTUM)
        direction = orthogonalised(slopes.lerp(self.momentum, MOMENTUM))
        self.stacked.sub_(direction, alpha=rate * max(direction.shape[1:]) ** 0.5)
        self.stacked.mul_(self.stacked.square().mean(2, keepdim=True).rsqrt())


class Learner:
    """Fits a network to priors and chances, and keeps the mean of its recent losses."""

    def __init__(self, network: nn.Module, kernel_rate: float) -> None:
        self.network, self.kernel_rate = network, kernel_rate
        kernels = [weights for weights in network.parameters() if weights.dim() == 3]
        shapes = dict.fromkeys(kernel.shape for kernel in kernels)
        self.kernels = [Kernels([kernel for kernel in kernels if kernel.shape == shape]) for shape in shapes]
        others = [weights for weights in network.parameters() if weights.dim() != 3]
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
        self.total = torch.zeros(2, device=others[0].device)
        self.weight = 0.0

    def learn(self, boards: Tensor, priors: Tensor, chances: Tensor, pace: float, move_kernels: bool = True) -> None:
        """One step, at the share `pace` of the full rate."""
        self.network.train()
        logits, odds = self.network(boards)
        losses = torch.stack([
            functional.cross_entropy(logits, priors),
            functional.binary_cross_entropy_with_logits(odds, chances),
        ])
        self.network.zero_grad()
        torch.autograd.backward(losses[0] + VALUE_WEIGHT * losses[1])
        for kernels in self.kernels if move_kernels else []:
            kernels.step(pace * self.kernel_rate)
        self.adam.param_groups[0]["lr"] = pace * ADAM_RATE
        self.adam.step()
        self.total.lerp_(losses.detach(), 0.01)
        self.weight += 0.01 * (1 - self.weight)

    def losses(self) -> tuple[float, float]:
        """The cross-entropies of the priors and of the value, in nats."""
        priors, value = (self.total / max(self.weight, 1e-9)).tolist()
        return priors, value
