"""A class: its pupils' results, their hand-ins, the table that is made of them, and the database."""
