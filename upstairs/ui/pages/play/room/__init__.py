"""Playing in a room, with friends on other devices."""
