"""Cards, chips, odds and pay tables, and how people spell them."""
