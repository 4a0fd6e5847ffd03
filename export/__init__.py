"""From a training run to a model folder that the scanner can use."""
