"""Fine-tuning and evaluation of PIFE-ModernBERT. Runs from a checkout, with the `train` extra."""
