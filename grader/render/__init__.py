"""Displays of papers and reports: terminal, pages and print."""
