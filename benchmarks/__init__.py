"""Measurements behind docs/results.md. Each runs from a checkout: `python -m benchmarks.NAME`."""
