"""The server's database, whatever it holds: connecting to it, its versions, its days, and how it fails."""
