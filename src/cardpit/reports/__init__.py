"""The analysis as people and programs read it: words, tables, JSON, charts and the PAR sheet."""
