"""A student's working folder."""
