# Keeps the total on the maze and never sets it back.
# Diagnoses: run.cause.state
class Laby:
    def countEdges(self):
        count = getattr(self, "total", 0)
        for x in range(self.width):
            for y in range(self.height):
                if self.edge((x, y), 0):
                    count += 1
                if self.edge((x, y), 1):
                    count += 1
        self.total = count
        return count
