"""The pieces' vectors at four bits a number, which lets the file hold twice the vocabulary."""

import torch
from torch import Tensor, nn

# The sixteen values that lose least of a standard normal variable (the Lloyd-Max quantiser).
_HALF = torch.tensor([0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733])
_LEVELS = torch.cat([-_HALF.flip(0), _HALF])


class PackedPieces(nn.Module):  # type: ignore[misc]
    """Frozen embeddings. The layers above go on training, and so get used to the rounding."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.register_buffer("centre", vectors.mean(0))
        self.register_buffer("spread", vectors.std(0))
        standard = (vectors - self.centre) / self.spread
        self.register_buffer("scales", standard.square().mean(1, keepdim=True).sqrt())
        codes = torch.bucketize(standard / self.scales, (_LEVELS[1:] + _LEVELS[:-1]) / 2)
        self.register_buffer("bytes", (codes[:, ::2] * len(_LEVELS) + codes[:, 1::2]).byte())
        self.register_buffer("pairs", torch.cartesian_prod(_LEVELS, _LEVELS))

    def forward(self, ids: Tensor) -> Tensor:
        """Each byte stands for a pair of levels."""
        levels = self.pairs[self.bytes[ids].long()].flatten(-2)
        return levels * self.scales[ids] * self.spread + self.centre
