"""`preview`, which other addons import from here to describe what their tools would change."""
