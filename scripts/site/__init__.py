"""Building the standalone edition: `python -m scripts.site FOLDER`, or `make site`."""
