"""Exercises and sets: loading them, and dealing them to students."""
