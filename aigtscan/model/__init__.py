"""A model on disk: its package, the files built from it, and the runtime that runs them."""
