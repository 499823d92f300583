"""“Copy my cards”: the editor leads through the nine cards of a box, with a photo to trace if one likes."""
