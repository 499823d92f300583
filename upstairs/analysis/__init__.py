"""What can be found out about towers, and the making of new ones."""
