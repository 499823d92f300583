"""What every widget is made with: its script, its style, its HTML and its controls."""
