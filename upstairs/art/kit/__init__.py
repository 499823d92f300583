"""What a print-and-play kit has beside its cards: the pieces and the rulebook."""
