"""What can be read off a tower without playing it, and the making of new ones."""
