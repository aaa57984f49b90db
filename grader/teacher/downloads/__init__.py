"""From a platform's download, or a plain folder, to each student's submission. `layout` says whose is what."""
