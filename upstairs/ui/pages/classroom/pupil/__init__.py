"""A pupil's part of the class page: who is learning, joining a class, and handing in."""
