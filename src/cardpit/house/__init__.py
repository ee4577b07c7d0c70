"""Players, tables, the ledger and fair shuffles. It is the only code that moves chips."""
