"""Games that several devices share, and their database."""
