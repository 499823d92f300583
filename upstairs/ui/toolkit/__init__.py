"""What all widgets are built from: commands, controls, panels, the style sheet, and slow work."""
