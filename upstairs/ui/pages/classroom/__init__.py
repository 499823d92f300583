"""The class page, for pupils and for their teacher."""
