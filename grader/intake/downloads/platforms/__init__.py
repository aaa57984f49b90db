"""One module for each platform. Its `parts(node, parent)` claims an entry at the top of a download, or gives none."""
