"""Work on a whole class: generating, marking and checking."""
