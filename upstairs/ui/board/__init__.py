"""The board, the dice and the stepper, alone and with a panel beside them."""
