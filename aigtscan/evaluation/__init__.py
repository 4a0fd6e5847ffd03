"""How well the scanner does on texts whose authors are known."""
