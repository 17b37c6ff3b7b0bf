"""Everything that a browser gets: pages, styles and modules."""
