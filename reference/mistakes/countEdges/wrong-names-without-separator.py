# Names an edge by its digits, so those at (1, 11) and (11, 1) count as one.
# Diagnoses: why.size_limit
class Laby:
    def countEdges(self):
        names = set()
        for x in range(self.width):
            for y in range(self.height):
                for d in (0, 1):
                    if self.edge((x, y), d):
                        names.add(f"{x}{y}{d}")
        return len(names)
