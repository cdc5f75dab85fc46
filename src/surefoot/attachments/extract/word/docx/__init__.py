"""Office Open XML documents (ECMA-376, part 1, chapter 17)."""
