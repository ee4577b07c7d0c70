"""Teaching from the exact analysis: hints, grades, luck apart from skill, and drills."""
