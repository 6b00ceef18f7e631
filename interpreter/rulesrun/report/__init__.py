"""Results, rulebooks and diagrams as text, JSON and HTML."""
