"""The sheets of a print-and-play kit: the cards, the pieces and the rulebook."""
