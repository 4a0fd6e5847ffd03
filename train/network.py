"""PIFE-ModernBERT: the encoder's pooled output and the discrepancy vector, through a small head."""

from collections.abc import Sequence
from dataclasses import astuple

import torch
import transformers
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, PretrainedConfig

from aigtscan.discrepancy import Discrepancy
from aigtscan.errors import ModelError
from aigtscan.windows import Window
from train.recipe import Recipe

LORA_SCALE = 2


class Network(nn.Module):
    """The lower layers of the base model, frozen, with LoRA adapters and a head to train."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()  # It would list every layer left out.
        try:
            encoder = AutoModel.from_pretrained(
                recipe.base,
                revision=recipe.revision,
                num_hidden_layers=recipe.layers,
                attn_implementation="eager",  # On a CPU it beats SDPA at these lengths.
                reference_compile=False,
            )
        except OSError as error:
            raise ModelError(f"cannot load the base model {recipe.base}: {error}") from error
        adapters = LoraConfig(
            r=recipe.lora_rank,
            lora_alpha=LORA_SCALE * recipe.lora_rank,
            target_modules=["Wqkv", "Wo", "Wi"],
            layers_to_transform=list(range(recipe.frozen_layers, recipe.layers)),
            layers_pattern="layers",
        )
        self.encoder = inject_adapter_in_model(adapters, encoder)
        self.config: PretrainedConfig = encoder.config
        self.pad_id: int = encoder.config.pad_token_id
        width = encoder.config.hidden_size
        identical = torch.tensor(astuple(Discrepancy()))
        self.identical: Tensor
        self.register_buffer("identical", identical, persistent=False)
        self.norm = nn.LayerNorm(width)
        self.hidden = nn.Linear(width + len(identical), recipe.head_width)
        self.output = nn.Linear(recipe.head_width, 1)
        # The vector starts with no say, and gets only as much as the data earns it.
        nn.init.zeros_(self.hidden.weight[:, width:])

    def forward(self, input_ids: Tensor, attention_mask: Tensor, discrepancy: Tensor) -> Tensor:
        """One logit for each window; higher is more like AI."""
        return self.judge(self.pool(input_ids, attention_mask), discrepancy)

    def pool(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        """The mean of the tokens' last hidden states."""
        states: Tensor = self.encoder(input_ids, attention_mask=attention_mask)[0].float()
        mask = attention_mask.unsqueeze(-1).float()
        return (states * (mask / mask.sum(dim=1, keepdim=True))).sum(dim=1)

    def judge(self, pooled: Tensor, discrepancy: Tensor) -> Tensor:
        """The head."""
        joined = torch.cat([self.norm(pooled), discrepancy - self.identical], dim=1)
        logits: Tensor = self.output(nn.functional.gelu(self.hidden(joined)))
        return logits[:, 0]

    def score(self, windows: Sequence[Window], *, bfloat16: bool = False) -> Tensor:
        """The logits of windows. Those with the same tokens share one pass of the encoder."""
        device = self.identical.device
        distinct = list(dict.fromkeys(window.token_ids for window in windows))
        rows = [torch.tensor(ids, device=device) for ids in distinct]
        input_ids = pad_sequence(rows, batch_first=True, padding_value=self.pad_id)
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
            pooled = self.pool(input_ids, mask)
        vectors = torch.tensor([astuple(window.discrepancy) for window in windows], device=device)
        return self.judge(pooled[[distinct.index(each.token_ids) for each in windows]], vectors)

    def trained(self) -> dict[str, nn.Parameter]:
        """The adapters and the head, by name."""
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def freeze_in_bfloat16(self) -> None:
        """Casts the frozen matrices once, where autocast would cast them at every step."""
        for module in self.encoder.modules():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.to(torch.bfloat16)
            if isinstance(module, LoraLayer):
                module.cast_input_dtype_enabled = False
