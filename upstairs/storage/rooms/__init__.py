"""A room as a value, and the database that keeps rooms."""
