"""What is kept in the browser: games, drafts and stars, and their export."""
