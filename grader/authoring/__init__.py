"""Writing exercises and trying them out."""
