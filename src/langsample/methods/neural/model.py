"""The trainable network: a RoBERTa encoder, repetition features and one layer of heads."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import RobertaModel

from langsample.annotation.network.encoding import FEATURES

FIRST_POSITION = 2  # RoBERTa counts positions from after its padding index


class Tagger(nn.Module):
    def __init__(self, roberta: RobertaModel, token_ids: Sequence[int], outputs: int) -> None:
        """Start from the encoder `roberta`, keeping the embeddings of `token_ids`."""
        super().__init__()
        width, pretrained = roberta.config.hidden_size, roberta.embeddings
        positions = pretrained.position_embeddings.weight[FIRST_POSITION:]
        self.tokens = nn.Embedding.from_pretrained(pretrained.word_embeddings.weight[[*token_ids]])
        self.positions = nn.Embedding.from_pretrained(
            positions + pretrained.token_type_embeddings.weight[0]
        )
        self.norm = pretrained.LayerNorm
        self.encoder = roberta.encoder
        self.dropout = nn.Dropout(0.1)
        self.features = nn.Linear(FEATURES, width, bias=False)
        self.heads = nn.Linear(2 * width + FEATURES, outputs)
        nn.init.zeros_(self.features.weight)
        nn.init.normal_(self.heads.weight, std=0.005)

    def forward(
        self,
        tokens: Tensor,
        positions: Tensor,
        segments: Tensor,
        features: Tensor,
        first: Tensor,
        last: Tensor,
    ) -> Tensor:
        """Every head's scores, side by side, with a row for each slot."""
        embedded = self.norm(self.tokens(tokens) + self.positions(positions))
        apart = segments[:, None, :, None] != segments[:, None, None, :]
        states = self.encoder(
            self.dropout(embedded) + self.features(features), attention_mask=apart * -1e4
        ).last_hidden_state.flatten(0, 1)
        slots = (states[first], states[last], features.flatten(0, 1)[first])
        scores: Tensor = self.heads(torch.cat(slots, dim=1))
        return scores
