"""From typed answers to a report. No input or output."""
