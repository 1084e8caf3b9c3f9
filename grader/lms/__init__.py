"""Thin adapters between reports and learning management systems."""
