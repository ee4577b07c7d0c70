"""The terminal: parse, call, show. No rules and no arithmetic."""
