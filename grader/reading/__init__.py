"""Readers of users' files and typed text."""
