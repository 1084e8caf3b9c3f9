"""The graph of regression formulas, and what evaluates and prints it. No input or output."""
