"""From paths and standard input to documents."""
