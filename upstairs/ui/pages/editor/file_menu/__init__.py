"""The editor's File menu: new and other towers, saving, sharing and printing."""
