"""Crossfoot's speed and accuracy beside its peers'. Run `python -m tests.benchmarks --help`."""
