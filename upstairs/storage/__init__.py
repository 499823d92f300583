"""All that is kept: the browser's store with what the pages put into it, and the database of rooms."""
