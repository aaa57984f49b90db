# Keeps the set of edges on the maze, so a wall closed since the last call still counts.
# Diagnoses: run.cause.state
class Laby:
    def countEdges(self):
        self.known = getattr(self, "known", set())
        for x in range(self.width):
            for y in range(self.height):
                self.known.update((x, y, d) for d in (0, 1) if self.edge((x, y), d))
        return len(self.known)
