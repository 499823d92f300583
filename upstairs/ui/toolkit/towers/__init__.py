"""The chooser of towers, which Play, rooms, the referee and the final check share."""
