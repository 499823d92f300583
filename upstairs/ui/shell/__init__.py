"""What surrounds every page: navigation, start-up, and the link to the browser's store."""
