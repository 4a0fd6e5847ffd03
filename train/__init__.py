"""Fine-tuning and evaluation of PIFE-ModernBERT. Runs from a checkout, with the `train` extra."""

import warnings

# Optimum's exporter holds transformers at 4.57, which peft warns about on every import.
warnings.filterwarnings("ignore", "Support for Transformers", FutureWarning)
