"""Speed and memory targets, measured as ratios in one run: `python -m benchmarks.NAME`."""
