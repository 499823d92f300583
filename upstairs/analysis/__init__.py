"""What can be found out about games and towers."""
