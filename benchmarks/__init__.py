"""Accuracy and speed, beside the peers. See docs/benchmarks.md."""
