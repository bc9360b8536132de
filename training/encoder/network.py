"""The base model with four heads, and their loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from classifier.encoder.outputs import ACTS, STANCES
from training.encoder.pieces import PackedPieces
from training.encoder.targets import TOPIC_COLUMNS
from training.encoder.vocabulary import BASE

# Beside 1 for the lean. The topics' loss is a sum over their columns.
_HEAD_WEIGHTS = (1.0, 0.6, 0.3, 0.35)
_RARE = -4.0  # The log-odds at which a topic starts.
_RULED_OUT = -1e4


class Network(nn.Module):  # type: ignore[misc]
    """Token ids in; the logits of the lean, the stances, the acts and the topics out."""

    def __init__(self, pieces: list[int]) -> None:
        super().__init__()
        # On a CPU, eager attention trains half as fast again as the fused kind, and dropout is
        # dear; few rows are seen twice, so it is not missed.
        self.body = AutoModel.from_pretrained(
            BASE,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        vectors = self.body.get_input_embeddings().weight.detach()[pieces]
        self.body.set_input_embeddings(nn.Embedding.from_pretrained(vectors, False, sparse=True))
        width = vectors.shape[1]
        self.whole = nn.Linear(width, 1 + len(STANCES) + len(ACTS))
        self.topic_focus = nn.Linear(width, len(TOPIC_COLUMNS))
        self.topic_value = nn.Linear(width, len(TOPIC_COLUMNS))
        nn.init.constant_(self.topic_value.bias, _RARE)

    def freeze_below(self, layer: int) -> None:
        """Round the pieces' vectors to what the file will hold, and train from `layer` up."""
        vectors = self.body.get_input_embeddings().weight.detach()
        self.body.set_input_embeddings(PackedPieces(vectors))
        for part in self.body.embeddings, *self.body.encoder.layer[:layer]:
            part.requires_grad_(False)

    def forward(self, ids: Tensor) -> tuple[Tensor, ...]:
        """Answer for texts of one length."""
        return self.heads(self.body(input_ids=ids).last_hidden_state)

    def heads(self, states: Tensor) -> tuple[Tensor, ...]:
        """Answer from the tokens' states. Each topic attends to its own few tokens."""
        lean, stances, acts = self.whole(states.mean(1)).split([1, len(STANCES), len(ACTS)], 1)
        topics = (self.topic_focus(states).softmax(1) * self.topic_value(states)).sum(1)
        return lean[:, 0], stances, acts, topics


def _any_of(logits: Tensor, allowed: Tensor) -> Tensor:
    """The negative log-probability that the class is among those allowed."""
    return logits.logsumexp(1) - logits.masked_fill(allowed == 0, _RULED_OUT).logsumexp(1)


def losses(answers: tuple[Tensor, ...], wanted: list[Tensor], weights: Tensor) -> Tensor:
    """Each head's weighted loss, summed over a batch."""
    lean, stances, acts, topics = (answer.float() for answer in answers)
    cross_entropy = functional.binary_cross_entropy_with_logits
    said = ~wanted[3].isnan()
    by_row = [
        cross_entropy(lean, wanted[0], reduction="none"),
        _any_of(stances, wanted[1]),
        _any_of(acts, wanted[2]),
        (cross_entropy(topics, wanted[3].nan_to_num(), reduction="none") * said).sum(1),
    ]
    return (torch.stack(by_row, 1) * weights).sum(0) * torch.tensor(_HEAD_WEIGHTS)
